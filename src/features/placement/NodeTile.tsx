import { Ban, Check, Power, ShieldAlert, X } from 'lucide-react';
import { count } from '../../core/base/wording.ts';
import { formatAmount } from '../../core/scheduling/amounts.ts';
import { formatTaint } from '../../core/scheduling/node-rules.ts';
import type { PlacedNode } from '../../core/scheduling/place.ts';
import { useHighlight } from '../../state/cluster.ts';
import { IconButton } from '../../ui/Button.tsx';
import type { Tile } from './layout.ts';
import styles from './Picture.module.css';
import { PodChip } from './PodChip.tsx';
import { selectNode, selectPod, setDown, useView, type Verdict, workloadKey } from './view.ts';

const MOST_WORKLOADS = 8;
/** More replicas of one workload than this share a chip. */
const MOST_APART = 3;

export const resourceName = (resource: string) => (resource === 'cpu' ? 'CPU' : resource);

export function describeUsage({ resource, requested, capacity }: PlacedNode['usage'][number]) {
  return `${formatAmount(resource, requested)} of ${formatAmount(resource, capacity)}`;
}

export function UsageBar({ usage }: { usage: PlacedNode['usage'][number] }) {
  const share = Math.min(usage.requested / usage.capacity, 1);
  return (
    <span
      className={styles.bar}
      title={`${resourceName(usage.resource)}: ${describeUsage(usage)} requested`}
    >
      <i style={{ width: `${share * 100}%` }} data-full={share > 0.9} />
    </span>
  );
}

function Bars({ usage }: Pick<PlacedNode, 'usage'>) {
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

interface PodsProps {
  tile: Tile;
  /** In full, and within reach of the Tab key. */
  detailed?: boolean;
}

export function Pods({ tile: { node, pods }, detailed }: PodsProps) {
  const selected = useView((view) => view.pod);
  const shown = detailed ? pods : pods.slice(0, MOST_WORKLOADS);
  const total = node.usage.find(({ resource }) => resource === 'pods')?.requested ?? 0;
  const others = shown.reduce((left, { replicas }) => left - replicas.length, total);
  return (
    <div className={styles.pods}>
      {shown.flatMap(({ workload, replicas }) => {
        const isShared = replicas.length > MOST_APART && !detailed;
        return replicas.slice(0, isShared ? 1 : undefined).map((replica) => (
          <PodChip
            key={`${workload.index}:${replica}`}
            workload={workload}
            state={replica >= workload.survivors ? 'moved' : undefined}
            tabIndex={detailed ? undefined : -1}
            title={`${workload.kind} ${workload.name}, replica ${replica + 1}`}
            aria-pressed={
              selected?.workload === workloadKey(workload) && selected.moment === replica
            }
            onClick={() => selectPod(workload, replica, node.name)}
          >
            {isShared && <b>×{replicas.length}</b>}
          </PodChip>
        ));
      })}
      {others > 0 && <small>+ {count(others, 'other pod')}</small>}
    </div>
  );
}

interface NodeTileProps {
  tile: Tile;
  verdict: Verdict | undefined;
  /** It is the one that the Tab key reaches. */
  isCurrent: boolean;
}

export function NodeTile({ tile, verdict, isCurrent }: NodeTileProps) {
  const { name, down, cordoned, taints, usage } = tile.node;
  const isSelected = useView((view) => view.node === name);
  const matches = useHighlight(({ hovered, focused }) => (hovered ?? focused)?.nodes.has(name));
  const tabIndex = isCurrent ? 0 : -1;
  const [reason] = verdict?.reasons ?? [];
  return (
    <fieldset
      className={styles.node}
      aria-label={`Node ${name}`}
      data-down={down}
      data-matches={matches}
    >
      <div className={styles.name}>
        {matches && <Check aria-label="Matches the rule" />}
        <button
          type="button"
          className="truncate"
          title={name}
          data-node={name}
          tabIndex={tabIndex}
          aria-pressed={isSelected}
          onClick={() => selectNode(name)}
        >
          {name}
        </button>
        {cordoned && <Ban aria-label="Cordoned" />}
        {taints.length > 0 && !down && (
          <span title={taints.map(formatTaint).join('\n')}>
            <ShieldAlert aria-label="Tainted" />
          </span>
        )}
        <IconButton
          size="small"
          icon={Power}
          label={down ? `Bring ${name} back` : `Take ${name} down`}
          className={styles.power}
          tabIndex={tabIndex}
          onClick={() => setDown([name], !down)}
        />
      </div>
      {down ? <small>Down</small> : <Pods tile={tile} />}
      {!down && <Bars usage={usage} />}
      {verdict && !down && (
        <div
          className={styles.verdict}
          data-tone={reason ? 'warning' : 'success'}
          title={reason?.message}
        >
          {reason && <X aria-label="Does not fit" />}
          {reason?.summary ?? `Fits, score ${verdict.total}`}
        </div>
      )}
    </fieldset>
  );
}
