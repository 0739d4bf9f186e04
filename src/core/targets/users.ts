import { classify } from '../files/classify.ts';
import { treeOf } from '../render/memory-tree.ts';
import type { Build } from '../render/object.ts';
import { OWN_VALUES, valuesFilesOf } from '../render/own-values.ts';
import { baseNameOf, joinPath } from '../render/paths.ts';
import type { Target } from '../render/renderer.ts';
import type { SourceFile } from '../render/tree.ts';
import { defaultsFileOf, variantId, variantOf } from './pairings.ts';

/** The chart that holds a values file which counts only if it is asked for. */
function chartOfferingValues(name: string, files: readonly SourceFile[]): string | undefined {
  const { role, folder } = classify(files).get(name) ?? {};
  if (role !== 'values' || folder === undefined || name === defaultsFileOf(folder))
    return undefined;
  return classify(files).get(joinPath(folder, 'Chart.yaml'))?.role === 'chart' ? folder : undefined;
}

/** For each of the named values files that no chosen target has: its chart with that file. */
export function impliedTargets(
  names: readonly string[],
  files: readonly SourceFile[],
  chosen: readonly Target[],
): Target[] {
  const ids = new Set(chosen.map(({ id }) => id));
  return names.flatMap((name): Target[] => {
    const folder = chartOfferingValues(name, files);
    const isUsed = OWN_VALUES.test(name) || chosen.some(({ values }) => values?.includes(name));
    if (folder === undefined || isUsed) return [];
    const short = variantId({ folder }, variantOf(name));
    const id = ids.has(short) ? variantId({ folder }, name) : short;
    ids.add(id);
    return [{ id, renderer: 'helm', folder, values: [name] }];
  });
}

/** Only the targets that use a wanted file, and of the plain objects only those in one. */
export function usersOf(
  isWanted: (name: string) => boolean,
  builds: readonly Build[],
  files: readonly SourceFile[],
  implied: readonly Target[],
): Build[] {
  const tree = treeOf(files);
  // A chart reads all of its folder, whichever values it is given.
  function uses({ target }: Build, name: string): boolean {
    if (target.renderer !== 'helm' || chartOfferingValues(name, files) === undefined) return true;
    if (!target.definedBy) return valuesFilesOf(target, tree).includes(name);
    return tree.read(target.definedBy.file)?.text.includes(baseNameOf(name)) === true;
  }
  const isStandIn = ({ target: { id, folder, values = [] } }: Build) =>
    implied.some((one) => one.id === id) &&
    builds.some(
      (one) =>
        one.target.definedBy &&
        one.target.folder === folder &&
        values.every((name) => uses(one, name)),
    );
  return builds.flatMap((build) => {
    if (build.target.renderer === 'plain')
      return { ...build, objects: build.objects.filter(({ home }) => isWanted(home.file)) };
    const sources = [...build.reads, ...(build.watches ?? [])];
    return sources.some((name) => isWanted(name) && uses(build, name)) && !isStandIn(build)
      ? build
      : [];
  });
}
