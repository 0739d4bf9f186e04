import { sum } from '../../core/base/collections.ts';
import { count, grouped } from '../../core/base/wording.ts';
import type { PlacedWorkload } from '../../core/scheduling/placed.ts';
import { showPlacement, useCluster } from '../../state/cluster.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { SourceIcon } from '../../ui/feedback/SourceIcon.tsx';
import styles from './SchedulingPanel.module.css';

function describe(workloads: readonly PlacedWorkload[]) {
  const nodes = workloads.flatMap((workload) => workload.nodes);
  const pending = sum(workloads, (workload) => workload.pending);
  if (pending > 0) {
    const text = `${grouped(pending)} of ${count(nodes.length + pending, 'pod')} Pending`;
    return { tone: 'warning', text } as const;
  }
  const blocked = sum(workloads, (workload) => workload.blocked);
  if (blocked > 0) {
    return { tone: 'warning', text: `${count(blocked, 'pod')} cannot start` } as const;
  }
  if (workloads.some(({ skipped }) => skipped > 0)) {
    return { tone: 'unchecked', text: 'Too many pods to place' } as const;
  }
  if (workloads.some(({ deadlock, stuckWith }) => deadlock ?? stuckWith)) {
    return { tone: 'warning', text: 'An update would get stuck' } as const;
  }
  const text = `${count(nodes.length, 'pod')} on ${count(new Set(nodes).size, 'node')}`;
  return { tone: nodes.length > 0 ? 'success' : 'unchecked', text } as const;
}

/** What all the rules together come to, in the assumed cluster. */
export function Outcome({ workloads }: { workloads: readonly PlacedWorkload[] }) {
  const { name } = useCluster();
  if (workloads.length === 0) return null;
  const { tone, text } = describe(workloads);
  return (
    <output aria-label="Placement of this workload">
      <Button size="small" variant="ghost" title="Show in Placement" onClick={showPlacement}>
        <span aria-hidden className={styles.sign}>
          <SourceIcon source={tone} />
        </span>
        <span className="truncate">
          {text} in “{name}”
        </span>
      </Button>
    </output>
  );
}
