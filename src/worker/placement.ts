import { remembered } from '../core/base/memo.ts';
import type { Analysis } from '../core/pipeline/analysis.ts';
import type { Reason } from '../core/scheduling/explain.ts';
import { type Moment, place, type Placement } from '../core/scheduling/place.ts';
import { DEFAULT_CLUSTER } from '../core/scheduling/samples.ts';
import { type ObjectRef, sameRef } from '../persist/workspace.ts';
import type { Analyzed } from './queries.ts';

export { readCluster } from '../core/scheduling/paste.ts';

/** The form asks about the healthy cluster, and the panel perhaps about one with nodes down. */
interface Placements {
  healthy?: Placement;
  outage?: { key: string; placement: Placement };
}

const known = new WeakMap<Analysis, Placements>();

function placementOf({ workspace, analysis }: Analyzed, down: readonly string[]): Placement {
  const compute = () =>
    place(analysis.documents, workspace.settings.cluster ?? DEFAULT_CLUSTER, down);
  const cache = remembered(known, analysis, (): Placements => ({}));
  if (down.length === 0) return (cache.healthy ??= compute());
  const key = JSON.stringify(down);
  if (cache.outage?.key !== key) cache.outage = { key, placement: compute() };
  return cache.outage.placement;
}

export function overview(analyzed: Analyzed, down: readonly string[]) {
  const { nodes, workloads } = placementOf(analyzed, down);
  return {
    nodes,
    workloads: workloads.map((workload) => ({
      ...workload,
      ref: analyzed.refAt(workload.document),
    })),
  };
}

export interface VerdictsRequest {
  down: readonly string[];
  workload: number;
  moment: Moment;
}

export function verdicts(analyzed: Analyzed, request: VerdictsRequest | undefined) {
  if (!request) return undefined;
  const { down, workload, moment } = request;
  const locate = ({ rule, ...reason }: Reason) => {
    const ref = rule && analyzed.refAt(rule.document);
    return { ...reason, rule: ref && { ref, path: rule.path } };
  };
  const nodes = placementOf(analyzed, down)
    .explain(workload, moment)
    .map((verdict) => ({ ...verdict, reasons: verdict.reasons.map(locate) }));
  return { workload, moment, nodes };
}

/** How one object's pods fare: several entries for a UnitedDeployment. */
export function outcome(analyzed: Analyzed, ref: ObjectRef | undefined) {
  const placement = placementOf(analyzed, []);
  const isAsked = ({ document }: { document: number }) => sameRef(analyzed.refAt(document), ref);
  return {
    ref,
    workloads: placement.workloads.filter(isAsked),
    podRules: placement.ruleMatches(placement.workloads.findIndex(isAsked)),
  };
}
