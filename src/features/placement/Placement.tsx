import { ServerOff } from 'lucide-react';
import { useMemo } from 'react';
import { deepEqual } from '../../core/base/json.ts';
import { count, grouped } from '../../core/base/wording.ts';
import { useHighlight } from '../../state/cluster.ts';
import { useQuery } from '../../state/query.ts';
import { useSelectedId } from '../../state/store.ts';
import { Callout } from '../../ui/feedback/Callout.tsx';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';
import type { Scene } from '../../worker/placement.ts';
import { Details, PodSearch } from './Details.tsx';
import { Picture } from './Picture.tsx';
import styles from './Placement.module.css';
import { HasPods } from './PodChip.tsx';
import { Toolbar } from './Toolbar.tsx';
import { Trays } from './Trays.tsx';
import { type Explanation, type Overview, useView, type Workload } from './view.ts';

/** Of the selected pod. Where only a node is selected, of the next pod of the object being edited. */
function useExplanation(workloads: readonly Workload[], hasNode: boolean): Explanation | undefined {
  const [scene, chosen] = [useView((view) => view.scene), useView((view) => view.subject)];
  const selection = useSelectedId();
  const open = workloads.filter(({ id }) => id);
  const edited = hasNode ? (open.find(({ id }) => id === selection) ?? open[0])?.key : undefined;
  const request = useMemo(() => {
    const subject = chosen ?? (edited ? { workload: edited } : undefined);
    return subject && { scene, subject };
  }, [scene, chosen, edited]);
  const { data } = useQuery('placementVerdicts', request);
  return request && deepEqual(data?.subject, request.subject) ? data : undefined;
}

function summaryOf({ totals: { placed, started, stopped }, hasPods }: Overview, scene: Scene) {
  if (!hasPods) return `${count(placed, 'pod')} placed.`;
  const running = `${count(placed, 'pod')} on nodes`;
  if (scene.down.length > 0) return `${running} that are up.`;
  if (scene.when === 'now') return `${running}, as the cluster was captured.`;
  return started + stopped === 0
    ? `${running}. Applying starts and stops none, unless it edits an environment, command or annotation.`
    : `${running}. Applying starts ${grouped(started)} and stops ${grouped(stopped)}.`;
}

function Footer({ overview }: { overview: Overview }) {
  const rule = useHighlight(({ hovered, focused }) => (hovered ?? focused)?.rule);
  const scene = useView((view) => view.scene);
  const text = rule ? `Ticked nodes match: ${rule}` : summaryOf(overview, scene);
  return (
    <p className={styles.footer} title={text}>
      {text}
    </p>
  );
}

function Cluster({ overview }: { overview: Overview }) {
  const { nodes, workloads, hasPods } = overview;
  const [selected, search] = [useView((view) => view.node), useView((view) => view.search)];
  const tile = nodes.find(({ name }) => name === selected);
  const explanation = useExplanation(workloads, tile !== undefined);
  const byNode = useMemo(
    () => new Map(explanation?.nodes.map((one) => [one.node, one])),
    [explanation],
  );
  return (
    <HasPods value={hasPods}>
      <Trays overview={overview} />
      {nodes.length === 0 ? (
        <EmptyState icon={ServerOff} title="This cluster has no nodes">
          Choose a sample cluster, or add a pool.
        </EmptyState>
      ) : (
        <div className={styles.main}>
          <Picture tiles={nodes} verdicts={byNode} />
          {(tile ?? explanation) ? (
            <Details explanation={explanation} tile={tile} />
          ) : (
            search !== undefined && <PodSearch search={search} />
          )}
        </div>
      )}
      <Footer overview={overview} />
    </HasPods>
  );
}

/** Where pods run in the assumed cluster, and where they would once the workspace is applied. */
export default function Placement() {
  const scene = useView((view) => view.scene);
  const { data, error, pending } = useQuery('placement', scene);
  return (
    <section aria-label="Placement" aria-busy={pending} className={styles.placement}>
      <Toolbar hasPods={data?.hasPods ?? false} />
      {error && <Callout tone="error">{error}</Callout>}
      {data && <Cluster overview={data} />}
    </section>
  );
}
