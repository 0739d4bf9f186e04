import { count } from '../../core/base/wording.ts';
import type { Tile } from './layout.ts';
import styles from './Picture.module.css';
import { PodChip } from './PodChip.tsx';
import { selectPod, useView, workloadKey } from './view.ts';

const MOST_WORKLOADS = 8;
/** More replicas of one workload than this share a chip. */
const MOST_APART = 3;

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
