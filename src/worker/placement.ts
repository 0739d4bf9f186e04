import { remembered } from '../core/base/memo.ts';
import type { ObjectId } from '../core/render/object.ts';
import type { Reason } from '../core/scheduling/explain.ts';
import { type Moment, place, type Placement } from '../core/scheduling/place.ts';
import { DEFAULT_CLUSTER } from '../core/scheduling/samples.ts';
import type { QueryContext } from './queries.ts';

export { readCluster } from '../core/scheduling/paste.ts';

const known = new WeakMap<object, Map<string, Placement>>();

/** The current target's pods, and the id of the object behind each of its `document`s. */
async function placementOf({ workspace, target, analyzed }: QueryContext, down: readonly string[]) {
  const analysis = await analyzed();
  const documents = analysis.documents.filter((one) => one.target === target);
  const cache = remembered(known, analysis, () => new Map<string, Placement>());
  // The form asks about the healthy cluster, and the panel perhaps about one with nodes down.
  if (cache.size > 2) cache.clear();
  const placement = remembered(cache, JSON.stringify([target, down]), () =>
    place(documents, workspace.settings.cluster ?? DEFAULT_CLUSTER, down),
  );
  return { placement, idAt: (document: number) => documents[document]?.id };
}

export async function overview(context: QueryContext, down: readonly string[]) {
  const { placement, idAt } = await placementOf(context, down);
  return {
    nodes: placement.nodes,
    workloads: placement.workloads.map((one) => ({ ...one, id: idAt(one.document) })),
  };
}

export interface VerdictsRequest {
  down: readonly string[];
  workload: number;
  moment: Moment;
}

export async function verdicts(context: QueryContext, request: VerdictsRequest | undefined) {
  if (!request) return undefined;
  const { down, workload, moment } = request;
  const { placement, idAt } = await placementOf(context, down);
  const locate = ({ rule, ...reason }: Reason) => {
    const id = rule && idAt(rule.document);
    return { ...reason, rule: id && { id, path: rule.path } };
  };
  const nodes = placement
    .explain(workload, moment)
    .map((verdict) => ({ ...verdict, reasons: verdict.reasons.map(locate) }));
  return { workload, moment, nodes };
}

/** How one object's pods fare: several entries for a UnitedDeployment. */
export async function outcome(context: QueryContext, id: ObjectId | undefined) {
  const { placement, idAt } = await placementOf(context, []);
  const isAsked = ({ document }: { document: number }) => idAt(document) === id;
  return {
    id,
    workloads: placement.workloads.filter(isAsked),
    podRules: placement.ruleMatches(placement.workloads.findIndex(isAsked)),
  };
}
