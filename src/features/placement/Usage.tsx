import { formatAmount } from '../../core/scheduling/amounts.ts';
import type { PlacedNode } from '../../core/scheduling/place.ts';
import styles from './Picture.module.css';

type Usage = PlacedNode['usage'][number];

const NEARLY_FULL = 0.9;

export const resourceName = (resource: string) => (resource === 'cpu' ? 'CPU' : resource);

export function describeUsage({ resource, requested, capacity }: Usage) {
  return `${formatAmount(resource, requested)} of ${formatAmount(resource, capacity)}`;
}

export function UsageBar({ usage }: { usage: Usage }) {
  const share = Math.min(usage.requested / usage.capacity, 1);
  return (
    <span
      className={styles.bar}
      title={`${resourceName(usage.resource)}: ${describeUsage(usage)} requested`}
    >
      <i style={{ width: `${share * 100}%` }} data-full={share > NEARLY_FULL} />
    </span>
  );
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
