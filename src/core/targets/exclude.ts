import ignore from 'ignore';
import { memoByObject } from '../base/memo.ts';
import { needsOf, KUSTOMIZATION_NAME } from '../files/classify.ts';
import { folderOf, isWithin, relativePath } from '../render/paths.ts';
import type { Target } from '../render/renderer.ts';
import type { SourceFile } from '../render/tree.ts';

/** What to leave out of a folder, written as in a `.gitignore` there. */
export interface Exclusion {
  folder: string;
  patterns: readonly string[];
}

/** Takes the name of a file, or that of a folder with a slash at its end. */
export const matcherOf = memoByObject(({ folder, patterns }: Exclusion) => {
  const anchored = patterns.map((pattern) => pattern.replace(/^(!?)\.\//, '$1/'));
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(anchored);
  return (name: string): boolean => {
    const below = relativePath(folder, name);
    if (below === '.' || !isWithin(name, folder)) return false;
    return rules.ignores(name.endsWith('/') ? `${below}/` : below);
  };
});

/** An excluded file stays if a target that is not excluded is made from it. */
export function withoutExcluded(
  all: readonly SourceFile[],
  chosen: readonly Target[] = [],
  exclusion: Exclusion,
) {
  const isExcluded = matcherOf(exclusion);
  const targets = chosen.filter(({ folder }) => !isExcluded(`${folder}/`));
  const values = new Set(targets.flatMap((target) => target.values ?? []));
  const out = new Set(all.filter(({ name }) => isExcluded(name) && !values.has(name)));
  for (;;) {
    const files = all.filter((file) => !out.has(file));
    const needs = out.size > 0 ? needsOf(files) : [];
    const named = new Set(needs.map(({ name }) => name));
    const charts = needs.filter(({ name, folder }) => name === folder);
    const needed = [...out].filter(
      ({ name }) =>
        named.has(name) ||
        (KUSTOMIZATION_NAME.test(name) && named.has(folderOf(name))) ||
        charts.some(({ folder }) => isWithin(name, folder)),
    );
    if (needed.length === 0) return { files, targets };
    for (const file of needed) out.delete(file);
  }
}
