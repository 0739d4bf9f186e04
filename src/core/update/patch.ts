import { groupBy } from '../base/collections.ts';
import {
  childOf,
  deepEqual,
  isObject,
  itemsOf,
  type Json,
  type JsonObject,
  keysOf,
  mapOf,
  own,
} from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { childShape, type Field, fieldOf, type Shape } from '../schema/shape.ts';

/** What `kubectl apply` sends for one value. */
export type Patch = { op: 'set'; value: Json } | FieldsPatch | ItemsPatch;

export interface FieldsPatch {
  op: 'fields';
  /** Setting a field to null removes it. */
  fields: Map<string, Patch>;
  /** If present, every other field is removed. */
  retain?: ReadonlySet<string>;
}

/** The value of an item's merge key, or the item itself in a list of scalars. */
export type ItemId = Json | undefined;

export interface ItemsPatch {
  op: 'items';
  mergeKey: string | undefined;
  items: { id: ItemId; patch: Patch }[];
  deleted: ReadonlySet<ItemId>;
  order: readonly ItemId[];
  /** The list as written, which is taken as it is where there is nothing to merge it with. */
  whole: Json[];
}

/** A merged list that kubectl cannot patch as meant. The path is in the manifest. */
export interface MergeFault {
  /** With a `sharedKey`, the patch is accepted but may hit the wrong item. */
  type: 'missingKey' | 'repeatedKey' | 'sharedKey';
  path: Path;
  mergeKey: string;
}

/** One value in the last applied manifest, in the new one, and in the cluster. */
interface Versions<T = Json> {
  last: Json | undefined;
  next: T;
  live: Json | undefined;
}

export const idOf = (item: Json | undefined, mergeKey: string | undefined): ItemId =>
  mergeKey ? childOf(item, mergeKey) : item;

const set = (value: Json): Patch => ({ op: 'set', value });

function isSubsequence(part: readonly ItemId[], whole: readonly ItemId[]): boolean {
  let found = 0;
  for (const id of whole) if (part[found] === id) found++;
  return found >= part.length;
}

/** Matches CreateThreeWayMergePatch. With no shape it is the JSON merge patch of custom kinds. */
export class PatchMaker {
  readonly faults: MergeFault[] = [];
  /** Items of the manifest that share a key, so that a change to one may land on another. */
  readonly mistakable: Path[] = [];

  /** Gives nothing where nothing would change. */
  fields(
    { last, next, live }: Versions<JsonObject>,
    shape: Shape | undefined,
    path: Path,
    retainKeys = false,
  ): FieldsPatch | undefined {
    const fields = new Map<string, Patch>();
    for (const key in mapOf(last)) if (own(next, key) === undefined) fields.set(key, set(null));
    for (const [key, value] of Object.entries(next)) {
      if (value === undefined) continue;
      const versions = { last: childOf(last, key), next: value, live: childOf(live, key) };
      const patch = this.value(versions, childShape(shape, key), fieldOf(shape, key), [
        ...path,
        key,
      ]);
      if (patch) fields.set(key, patch);
    }
    const kept = retainKeys ? Object.keys(next).filter((key) => next[key] !== null) : [];
    const retain = kept.length > 0 ? new Set(kept) : undefined;
    const clears = retain && keysOf(live).some((key) => !retain.has(key));
    return fields.size > 0 || clears || !isObject(live)
      ? { op: 'fields', fields, retain }
      : undefined;
  }

  private value(
    { last, next, live }: Versions,
    shape: Shape | undefined,
    field: Field | undefined,
    path: Path,
  ): Patch | undefined {
    if (field?.replace) return set(next);
    if (isObject(next)) return this.fields({ last, next, live }, shape, path, field?.retainKeys);
    if (field?.merge && Array.isArray(next)) return this.items({ last, next, live }, field, path);
    return deepEqual(next, live) ? undefined : set(next);
  }

  private items(versions: Versions<Json[]>, field: Field, path: Path): Patch | undefined {
    const { mergeKey, retainKeys } = field;
    const [last, next, live] = [itemsOf(versions.last), versions.next, itemsOf(versions.live)];
    const id = (item: Json) => idOf(item, mergeKey);
    const order = next.map(id);
    const isKeyless = [...last, ...next, ...live].some((item) => id(item) === undefined);
    if (mergeKey && isKeyless && last.length + live.length > 0) {
      const index = order.indexOf(undefined);
      this.faults.push({ type: 'missingKey', path: index < 0 ? path : [...path, index], mergeKey });
    }
    if (isKeyless) return set(next);

    const [lastById, liveById] = [groupBy(last, id), groupBy(live, id)];
    const itemShape = childShape(field.shape, 0);
    const items: ItemsPatch['items'] = [];
    for (const [key, group] of groupBy([...next.entries()], ([, item]) => id(item))) {
      if (live.length > 0 && Math.max(group.length, liveById.get(key)?.length ?? 0) > 1)
        for (const [index] of group) this.mistakable.push([...path, index]);
      // Items that share a key are paired off from the end, and all patch the first of them.
      for (const [index, item] of group.reverse()) {
        const [before, stored] = [lastById.get(key)?.pop(), liveById.get(key)?.pop()];
        const pair = { last: before, live: stored };
        const patch = isObject(item)
          ? this.fields(
              { ...pair, next: item },
              itemShape,
              [...path, index],
              retainKeys && !!stored,
            )
          : stored === undefined && set(item);
        if (patch) items.push({ id: key, patch });
      }
    }
    const deleted = new Set([...lastById].flatMap(([key, left]) => (left.length > 0 ? [key] : [])));
    if (items.length + deleted.size === 0 && live.length > 0 && deepEqual(order, live.map(id)))
      return undefined;

    const patch: ItemsPatch = { op: 'items', mergeKey, items, deleted, order, whole: next };
    if (mergeKey && live.length > 0) this.checkRepeats(patch, live.map(id), mergeKey, path);
    return patch;
  }

  private checkRepeats(
    { items, deleted, order }: ItemsPatch,
    live: ItemId[],
    mergeKey: string,
    path: Path,
  ): void {
    const patched = items.map(({ id }) => id);
    const touched = new Set([...patched, ...deleted]);
    const [repeated] = [order, live]
      .flatMap((ids) => [...groupBy(ids, (id) => id)])
      .filter(([id, group]) => group.length > 1 && touched.has(id));
    if (!repeated) return;
    const index = order.lastIndexOf(repeated[0]);
    this.faults.push({
      // The server checks that the patched items come in the manifest's order.
      type: isSubsequence(patched, order) ? 'sharedKey' : 'repeatedKey',
      path: index < 0 ? path : [...path, index, mergeKey],
      mergeKey,
    });
  }
}
