import { ENGINE_POLICIES, isEnginePolicy } from '../admission/cel-policies/extension.ts';
import { append, NOTHING, sameItems } from '../base/collections.ts';
import type { JsonObject } from '../base/json.ts';
import { remembered } from '../base/memo.ts';
import type { TargetObject } from '../render/object.ts';
import type { Index, ObjectsByKind, Remark, Surroundings } from '../rules/surroundings.ts';
import { aside, type Cluster, type Server } from './server/cluster.ts';
import { review } from './server/review.ts';

/** A kind's list is the same array for as long as its objects are the same. */
export function byKind(objects: readonly TargetObject[], last?: ObjectsByKind): ObjectsByKind {
  const lists = new Map<string, JsonObject[]>();
  for (const { identity, value } of objects)
    if (value) append(lists, isEnginePolicy(identity) ? ENGINE_POLICIES : identity.kind, value);
  const kept = new Map<string, readonly JsonObject[]>(lists);
  for (const [kind, list] of last ?? []) if (sameItems(lists.get(kind), list)) kept.set(kind, list);
  return kept;
}

/** The cluster as one target sees it. */
export interface ClusterView {
  server: Server;
  /** What serves all targets. */
  shared: ObjectsByKind;
  own: ObjectsByKind;
}

/** Says whether a look-up would find the same in a view. */
export type Dependency = (view: ClusterView) => boolean;

type Lists = readonly (readonly JsonObject[] | undefined)[];

function listsIn({ server: { live }, shared, own }: ClusterView, kind: string): Lists {
  const written = own.get(kind);
  if (!live) return written || shared.has(kind) ? [shared.get(kind), written] : NOTHING;
  return [live.beside(kind, written), shared.get(kind), live.applied(kind, written)];
}

function ask<Q, T>(lists: Lists, index: Index<Q, T>, question: Q): readonly T[] {
  let found: readonly T[] = NOTHING;
  for (const list of lists) {
    const more = list && index(list)(question);
    if (more?.length) found = found.length > 0 ? found.concat(more) : more;
  }
  return found;
}

function dependencyOn<Q, T>(
  kind: string,
  index: Index<Q, T>,
  question: Q,
  asked: Lists,
  found: readonly T[],
): Dependency {
  return (view) => {
    const lists = listsIn(view, kind);
    const holds = sameItems(lists, asked) || sameItems(ask(lists, index, question), found);
    if (holds) asked = lists;
    return holds;
  };
}

/** The cluster for one answer, and what its reviews look up and remark there. */
export function inquire(view: ClusterView, dependencies: Dependency[] = []) {
  const { live } = view.server;
  const remarks: Remark[] = [];
  let kept: Map<JsonObject, JsonObject> | undefined;
  const surroundings: Surroundings = {
    find(kind, index, question) {
      const lists = listsIn(view, kind);
      const found = ask(lists, index, question);
      dependencies.push(dependencyOn(kind, index, question, lists, found));
      return found;
    },
    inCluster(kind, index, question) {
      const list = live?.beside(kind, undefined);
      return list ? index(list)(question) : NOTHING;
    },
    hasAll: (kind, part) => live?.hasAll(kind, part) ?? false,
    stored: (written) =>
      remembered((kept ??= new Map()), written, () => {
        // What that object refers to in turn counts as written, so that references cannot go in circles.
        const inner = aside(cluster, { stored: (other) => other });
        return review({ written }, inner).stored ?? written;
      }),
    remark: (remark) => remarks.push(remark),
  };
  // Field by field, as this runs for every object and spreading is slow.
  const { version, gates, schema, serviceRanges, plugins, update, applier, serverSideApply } =
    view.server;
  const cluster: Cluster = {
    version,
    gates,
    schema,
    serviceRanges,
    blameAuthors: view.server.blameAuthors,
    withPod: view.server.withPod,
    plugins,
    update,
    applier,
    serverSideApply,
    live,
    surroundings,
  };
  return { cluster, dependencies, remarks };
}
