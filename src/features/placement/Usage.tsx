import { formatAmount } from '../../core/scheduling/amounts.ts';
import type { PlacedNode } from '../../core/scheduling/placed.ts';
import { Meter } from '../../ui/feedback/Meter.tsx';
import styles from './Picture.module.css';

type Usage = PlacedNode['usage'][number];

export const resourceName = (resource: string) => (resource === 'cpu' ? 'CPU' : resource);

export function describeUsage({ resource, requested, capacity }: Usage) {
  return `${formatAmount(resource, requested)} of ${formatAmount(resource, capacity)}`;
}

export function UsageBar({ usage }: { usage: Usage }) {
  const title = `${resourceName(usage.resource)}: ${describeUsage(usage)} requested`;
  return <Meter share={usage.requested / usage.capacity} title={title} />;
}

export function UsageBars({ usage }: Pick<PlacedNode, 'usage'>) {
  const gpu = usage.find(({ resource }) => resource.endsWith('/gpu'))?.resource;
  const shown = Object.entries({ CPU: 'cpu', Mem: 'memory', GPU: gpu });
  return (
    <div className={styles.bars} aria-hidden>
      {shown.map(([label, name]) => {
        const found = usage.find(({ resource }) => resource === name);
        return (
          found && (
            <span key={label}>
              {label}
              <UsageBar usage={found} />
            </span>
          )
        );
      })}
    </div>
  );
}
