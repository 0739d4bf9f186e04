import { lastOfEach } from '../base/collections.ts';
import { memoByObject } from '../base/memo.ts';
import type { FileClasses } from '../files/classify.ts';
import type { Target } from '../render/renderer.ts';

/** Every kustomization and chart, and whether it is applied on its own. */
export const possibleTargets = memoByObject((classes: FileClasses) => {
  const all = [...classes.values()];
  const kustomizations = new Map(
    all.filter(({ role }) => role === 'kustomization').map((one) => [one.folder ?? '', one]),
  );
  const named = new Set(all.flatMap(({ includes = [] }) => includes));
  const [roots, reached] = [new Set<string>(), new Set<string>()];
  const reach = (folder: string) => {
    if (reached.has(folder)) return;
    reached.add(folder);
    kustomizations.get(folder)?.includes?.forEach(reach);
  };
  // What only a circle of kustomizations includes must be built too, to be told so.
  for (const folder of [...[...kustomizations.keys()].filter((one) => !named.has(one)), ...named]) {
    if (!reached.has(folder) && !kustomizations.get(folder)?.isPart) roots.add(folder);
    reach(folder);
  }

  return all.flatMap(({ role, folder = '', isPart }): { target: Target; isRoot: boolean }[] => {
    const id = folder || '.';
    if (role === 'kustomization')
      return [{ target: { id, renderer: 'kustomize', folder }, isRoot: roots.has(folder) }];
    if (role !== 'chart' || isPart) return [];
    const name = kustomizations.has(folder) ? `${id} (chart)` : id;
    return [{ target: { id: name, renderer: 'helm', folder }, isRoot: true }];
  });
});

/** Those that are applied on their own, and the chosen ones. */
export function findTargets(classes: FileClasses, chosen: readonly Target[] = []): Target[] {
  const isListed = ({ folder, renderer }: Target) =>
    chosen.some((one) => one.listedIn && one.folder === folder && one.renderer === renderer);
  const found = possibleTargets(classes).flatMap(({ target, isRoot }) =>
    isRoot && !isListed(target) ? [target] : [],
  );
  return lastOfEach([...found, ...chosen], ({ id }) => id);
}
