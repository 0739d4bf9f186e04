import { ServerOff } from 'lucide-react';
import { useMemo } from 'react';
import { sum } from '../../core/base/collections.ts';
import { count } from '../../core/base/wording.ts';
import { useHighlight } from '../../state/cluster.ts';
import { useQuery } from '../../state/query.ts';
import { useSelectedId } from '../../state/store.ts';
import { Callout } from '../../ui/feedback/Callout.tsx';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';
import { Details, type Subject } from './Details.tsx';
import { tilesOf } from './layout.ts';
import { Picture } from './Picture.tsx';
import styles from './Placement.module.css';
import { Toolbar } from './Toolbar.tsx';
import { Trays } from './Trays.tsx';
import { useView, workloadKey, type Overview, type Verdict, type Workload } from './view.ts';

const NO_VERDICTS: readonly Verdict[] = [];

/** The selected pod. Where only a node is selected, the next pod of the object being edited. */
function useSubject(workloads: readonly Workload[], hasNode: boolean): Subject | undefined {
  const pod = useView((view) => view.pod);
  const selection = useSelectedId();
  const chosen = workloads.find((workload) => workloadKey(workload) === pod?.workload);
  if (chosen && pod) {
    const isGone = typeof pod.moment === 'number' && pod.moment >= chosen.nodes.length;
    return { workload: chosen, moment: isGone ? 'next' : pod.moment };
  }
  const edited = workloads.find(({ id }) => id === selection) ?? workloads[0];
  return hasNode && edited ? { workload: edited, moment: 'next' } : undefined;
}

function useVerdicts(subject: Subject | undefined): readonly Verdict[] {
  const down = useView((view) => view.down);
  const [workload, moment] = [subject?.workload.index, subject?.moment];
  const request = useMemo(
    () => (workload === undefined || moment === undefined ? undefined : { down, workload, moment }),
    [down, workload, moment],
  );
  const { data } = useQuery('placementVerdicts', request);
  return data && data.workload === workload && data.moment === moment ? data.nodes : NO_VERDICTS;
}

function Footer({ workloads }: { workloads: readonly Workload[] }) {
  const rule = useHighlight(({ hovered, focused }) => (hovered ?? focused)?.rule);
  const placed = sum(workloads, ({ nodes }) => nodes.length);
  const text = rule
    ? `Ticked nodes match: ${rule}`
    : `${count(placed, 'pod')} placed. Volumes and preemption are not modelled.`;
  return (
    <p className={styles.footer} title={text}>
      {text}
    </p>
  );
}

function Cluster({ overview }: { overview: Overview }) {
  const workloads = useMemo(
    () => overview.workloads.map((workload, index) => ({ ...workload, index })),
    [overview],
  );
  const tiles = useMemo(() => tilesOf(overview.nodes, workloads), [overview, workloads]);
  const selected = useView((view) => view.node);
  const tile = tiles.find(({ node }) => node.name === selected);
  const subject = useSubject(workloads, tile !== undefined);
  const verdicts = useVerdicts(subject);
  const byNode = useMemo(() => new Map(verdicts.map((one) => [one.node, one])), [verdicts]);
  return (
    <>
      <Trays workloads={workloads} tiles={tiles} />
      {tiles.length === 0 ? (
        <EmptyState icon={ServerOff} title="This cluster has no nodes">
          Choose a sample cluster, or add a pool.
        </EmptyState>
      ) : (
        <div className={styles.main}>
          <Picture tiles={tiles} verdicts={byNode} />
          {(tile ?? subject) && <Details subject={subject} verdicts={verdicts} tile={tile} />}
        </div>
      )}
      <Footer workloads={workloads} />
    </>
  );
}

/** Where the workspace's pods would run in the assumed cluster. */
export default function Placement() {
  const down = useView((view) => view.down);
  const { data, error, pending } = useQuery('placement', down);
  return (
    <section aria-label="Placement" aria-busy={pending} className={styles.placement}>
      <Toolbar />
      {error && <Callout tone="error">{error}</Callout>}
      {data && <Cluster overview={data} />}
    </section>
  );
}
