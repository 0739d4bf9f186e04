import { append, NOTHING, sameItems } from '../base/collections.ts';
import type { JsonObject } from '../base/json.ts';
import { remembered } from '../base/memo.ts';
import type { TargetObject } from '../render/object.ts';
import type { Choose, ObjectsByKind, Remark, Surroundings } from '../rules/surroundings.ts';
import { aside, type Cluster, type Server } from './cluster.ts';
import { review } from './review.ts';

type Objects = readonly JsonObject[] | undefined;

/** A kind's list is the same array for as long as its objects are the same. */
export function byKind(objects: readonly TargetObject[], last?: ObjectsByKind): ObjectsByKind {
  const lists = new Map<string, JsonObject[]>();
  for (const { identity, value } of objects) if (value) append(lists, identity.kind, value);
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

function lookUp<T>(
  kind: string,
  choose: Choose<T>,
  isSame: (a: T[], b: T[]) => boolean,
  shared: Objects,
  own: Objects,
) {
  const ask = () => [...(shared ? choose(shared) : NOTHING), ...(own ? choose(own) : NOTHING)];
  const found = ask();
  const holdsIn: Dependency = (view) => {
    if (view.shared.get(kind) === shared && view.own.get(kind) === own) return true;
    const before = [shared, own];
    [shared, own] = [view.shared.get(kind), view.own.get(kind)];
    if (isSame(ask(), found)) return true;
    [shared, own] = before;
    return false;
  };
  return { found, holdsIn };
}

/** The cluster for one answer, and what its reviews look up and remark there. */
export function inquire({ server, shared, own }: ClusterView) {
  const dependencies: Dependency[] = [];
  const remarks: Remark[] = [];
  let kept: Map<JsonObject, JsonObject> | undefined;
  const surroundings: Surroundings = {
    find(kind, choose, isSame = sameItems) {
      const { found, holdsIn } = lookUp(kind, choose, isSame, shared.get(kind), own.get(kind));
      dependencies.push(holdsIn);
      return found;
    },
    stored: (written) =>
      remembered((kept ??= new Map()), written, () => {
        // What that object refers to in turn counts as written, so that references cannot go in circles.
        const inner = aside(cluster, { stored: (other) => other });
        return review({ written }, inner).stored ?? written;
      }),
    remark: (remark) => remarks.push(remark),
  };
  const cluster: Cluster = { ...server, surroundings };
  return { cluster, dependencies, remarks };
}
