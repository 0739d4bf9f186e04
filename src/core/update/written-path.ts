import { childOf, itemsOf, type Json } from '../base/json.ts';
import { remembered } from '../base/memo.ts';
import { type Pairing, pairItems } from '../base/pairing.ts';
import type { Key, Path } from '../base/path.ts';

/** How a way of applying tells apart the items of each list. */
export interface ItemIds {
  /** Absent unless the value is a list that is merged. */
  idOf?: (item: Json) => unknown;
  child(key: Key): ItemIds;
}

/**
 * Turns paths in a merged object into paths in the manifest, whose lists may be shorter and in
 * another order. A path into an item that the manifest lacks ends at the list.
 */
export function writtenPaths(merged: Json, written: Json, root: ItemIds) {
  const pairings = new Map<Json[], Pairing>();
  return (path: Path): Path => {
    const result: Key[] = [];
    let from: Json | undefined = merged;
    let to: Json | undefined = written;
    let ids = root;
    for (const key of path) {
      const { idOf } = ids;
      let step: Key | undefined = key;
      if (idOf && Array.isArray(from) && typeof key === 'number' && key < from.length)
        step = remembered(pairings, from, (list) => pairItems(list, itemsOf(to), [idOf]))[key];
      if (step === undefined) break;
      result.push(step);
      [from, to, ids] = [childOf(from, key), childOf(to, step), ids.child(key)];
    }
    return result;
  };
}
