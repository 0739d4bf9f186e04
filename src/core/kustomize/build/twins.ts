import { valueAt } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import { compareText } from '../../base/text.ts';
import { descend, setAt, type Traced } from '../trace/traced.ts';

/**
 * Where kustomize adds one label or annotation to several maps of an object, it adds the very same
 * node. Whatever later changes it in one of them changes it in all, the selector included.
 */
export interface Twins {
  text: Traced;
  paths: readonly Path[];
}

const replaces = (field: Traced | undefined, old: Traced): boolean =>
  field?.over !== undefined && (field.over.by === old.by || replaces(field.over, old));

/** Passes a change to one twin on to the others. One that was removed is a twin no longer. */
export function reconcile(
  start: Traced,
  all: readonly Twins[],
): { body: Traced; twins: readonly Twins[] } {
  let body = start;
  const twins = all.map((group) => {
    const { text, paths } = group;
    const isSame = (path: Path) => valueAt(body.value, path) === text.value;
    if (paths.every(isSame)) return group;
    const left = paths.filter((path) => {
      const field = descend(body, path);
      return isSame(path) || (field.value !== undefined && replaces(field, text));
    });
    // A patch is merged in the order of its keys, so the last of them wins.
    const changed = left
      .filter((path) => !isSame(path))
      .sort((a, b) => compareText(a.join(), b.join()))
      .at(-1);
    if (!changed) return { text, paths: left };
    const next = descend(body, changed);
    for (const path of left) body = setAt(body, path, next);
    return { text: next, paths: left };
  });
  return { body, twins };
}
