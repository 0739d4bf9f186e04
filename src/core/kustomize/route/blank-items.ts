// A form adds a list's item blank. A merge cannot say that, so it starts out in a JSON patch.
import { childOf, type Json, valueAt } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import { descend } from '../trace/traced.ts';
import type { Scene } from './scene.ts';

/** The items along a path that this target's patches added without the key that `wanted` gives them. */
export function blankItemsNamed(scene: Scene, wanted: Json, path: Path): Path[] {
  const found: Path[] = [];
  let rules = scene.rulesFor(scene.value);
  for (const [index, step] of path.entries()) {
    const [key, item] = [rules?.keys?.[0], path.slice(0, index + 1)];
    rules = rules?.of(typeof step === 'number' ? '[]' : step);
    if (key === undefined) continue;
    const { by, value } = descend(scene.resource.body, item);
    const isNamed = value && !childOf(value, key) && childOf(valueAt(wanted, item), key);
    if (isNamed && by.role === 'patch' && scene.owns(by)) found.push(item);
  }
  return found;
}
