import { append, NOTHING, sameItems } from '../base/collections.ts';
import type { JsonObject } from '../base/json.ts';
import { remembered } from '../base/memo.ts';
import type { Choose, Remark, Surroundings } from '../rules/surroundings.ts';
import { type Cluster, type ObjectsByKind } from './cluster.ts';
import type { TargetObject } from '../render/object.ts';

/** A kind's list is the same array for as long as its objects are the same. */
export function indexByKind(entries: readonly TargetObject[], last?: ObjectsByKind): ObjectsByKind {
  const lists = new Map<string, JsonObject[]>();
  for (const { identity, value } of entries) if (value) append(lists, identity.kind, value);
  return new Map(
    Array.from(lists, ([kind, list]) => {
      const known = last?.get(kind);
      return [kind, known && sameItems(known, list) ? known : list];
    }),
  );
}

interface LookUp {
  kind: string;
  choose: Choose;
  among: readonly JsonObject[];
  chosen: readonly JsonObject[];
}

/** Answers one review's questions about the workspace, and remembers them. */
export class Inquiry implements Surroundings {
  readonly remarks: Remark[] = [];
  private readonly lookUps: LookUp[] = [];
  private readonly kept = new Map<JsonObject, JsonObject>();
  private cluster: Cluster;
  private readonly store: (
    cluster: Cluster,
    written: JsonObject,
    surroundings: Surroundings,
  ) => JsonObject;

  constructor(cluster: Cluster, store: Inquiry['store']) {
    this.cluster = cluster;
    this.store = store;
  }

  find(kind: string, choose: Choose): readonly JsonObject[] {
    const among = this.cluster.objects?.get(kind) ?? NOTHING;
    const chosen = choose(among);
    this.lookUps.push({ kind, choose, among, chosen });
    return chosen;
  }

  stored(written: JsonObject): JsonObject {
    // What that object refers to in turn counts as written, so that references cannot go in circles.
    return remembered(this.kept, written, () =>
      this.store(
        this.cluster,
        written,
        this.aside((other) => other),
      ),
    );
  }

  remark(remark: Remark): void {
    this.remarks.push(remark);
  }

  aside(stored = (written: JsonObject) => this.stored(written)): Surroundings {
    const find = this.find.bind(this);
    const quiet: Surroundings = { find, stored, remark() {}, aside: () => quiet };
    return quiet;
  }

  /** Whether every question gets the same answer in this cluster. If so, it moves there. */
  holdsIn(cluster: Cluster): boolean {
    if (this.kept.size > 0 && !sameItems(this.cluster.plugins, cluster.plugins)) return false;
    for (const lookUp of this.lookUps) {
      const among = cluster.objects?.get(lookUp.kind) ?? NOTHING;
      if (among === lookUp.among) continue;
      if (!sameItems(lookUp.choose(among), lookUp.chosen)) return false;
      lookUp.among = among;
    }
    this.cluster = cluster;
    return true;
  }
}
