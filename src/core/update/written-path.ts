import { childOf, itemsOf, type Json, type JsonObject } from '../base/json.ts';
import { type Pairing, pairItems } from '../base/pairing.ts';
import type { Key, Path } from '../base/path.ts';
import { childShape, type Field, fieldOf, type Shape } from '../schema/shape.ts';
import { idOf } from './patch.ts';

/** For each item of a merged or stored list, its index in the manifest, if it is there. */
export const writtenIndexes = (merged: Json[], written: Json[], mergeKey: string | undefined) =>
  pairItems(merged, written, [(item) => idOf(item, mergeKey) ?? null]);

/**
 * Turns paths in a merged object into paths in the manifest, whose lists may be shorter and in
 * another order. A path into an item that the manifest lacks ends at the list.
 */
export function writtenPaths(merged: JsonObject, written: JsonObject, root: Shape | undefined) {
  const indexesByList = new Map<Json, Pairing>();
  return (path: Path): Path => {
    const result: Key[] = [];
    let from: Json | undefined = merged;
    let to: Json | undefined = written;
    let shape = root;
    let field: Field | undefined;
    for (const key of path) {
      let step: Key | undefined = key;
      if (field?.merge && Array.isArray(from) && typeof key === 'number' && key < from.length) {
        const indexes: Pairing =
          indexesByList.get(from) ?? writtenIndexes(from, itemsOf(to), field.mergeKey);
        indexesByList.set(from, indexes);
        step = indexes[key];
      }
      if (step === undefined) break;
      result.push(step);
      from = childOf(from, key);
      to = childOf(to, step);
      field = fieldOf(shape, key);
      shape = childShape(shape, key);
    }
    return result;
  };
}
