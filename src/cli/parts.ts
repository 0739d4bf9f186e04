// A commit hook names single files, and a part of an overlay or chart says nothing by itself.
import { readdirSync } from 'node:fs';
import { memoByText } from '../core/base/memo.ts';
import { startsTarget, VALUES_NAME } from '../core/files/classify.ts';
import { joinPath } from '../core/render/paths.ts';
import type { Target } from '../core/render/renderer.ts';
import { ancestorsOf } from './ancestors.ts';
import { fullName, isFile } from './inputs.ts';

function startsIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter(startsTarget)
      .map((name) => joinPath(fullName(folder), name))
      .filter(isFile);
  } catch {
    return []; // A folder above the one that we were given may be closed to us.
  }
}

/** Finds the kustomizations and `Chart.yaml`s in the folders above a file, the nearest first. */
export function startFinder(): (name: string) => string[] {
  const startsOnce = memoByText(startsIn);
  return (name) => ancestorsOf(name).folders.slice(1).flatMap(startsOnce);
}

/** The files among the paths that a target may be made from. */
export function partsAmong(paths: readonly string[], listed: readonly Target[]): string[] {
  const startsAbove = startFinder();
  const values = new Set(listed.flatMap((target) => target.values ?? []));
  return paths.filter(
    (name) =>
      isFile(name) &&
      !name.endsWith('.tgz') &&
      (VALUES_NAME.test(name) || values.has(fullName(name)) || startsAbove(name).length > 0),
  );
}
