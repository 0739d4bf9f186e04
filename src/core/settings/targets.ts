import { isObject, itemsOf, type Json, type JsonObject, stringAt, stringOf } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { didYouMean, quoted } from '../base/wording.ts';
import { CHART_NAME, KUSTOMIZATION_NAME } from '../files/classify.ts';
import { folderHas, hasFile, nearestSibling } from '../render/neighbours.ts';
import { folderOf, joinPath } from '../render/paths.ts';
import type { Target } from '../render/renderer.ts';
import type { FileTree } from '../render/tree.ts';
import { variantId, variantOf } from '../targets/pairings.ts';
import type { Fault } from './decode.ts';

/** A settings file, and the files around it. */
interface Reading {
  file: string;
  tree: FileTree;
  report: (fault: Fault) => undefined;
}

function missing({ tree, report }: Reading, path: Path, name: string, what: string): undefined {
  const help =
    didYouMean(nearestSibling(tree, name)) || ' Paths count from the folder of this file.';
  report({ path, message: `There is no ${what}.${help}` });
}

/** The file that a setting names, if there is one. */
export function fileAt(reading: Reading, path: Path, written: string): string | undefined {
  const name = joinPath(folderOf(reading.file), written);
  return hasFile(reading.tree, name)
    ? name
    : missing(reading, path, name, `file ${quoted(written)}`);
}

function readTarget(reading: Reading, entry: JsonObject, at: Path): Target | undefined {
  const { file, tree, report } = reading;
  const [path, name, release, namespace] = ['path', 'name', 'release', 'namespace'].map((key) =>
    stringAt(entry, [key]),
  );
  if (!path) return report({ path: at, message: 'A target needs a path.' });
  const folder = joinPath(folderOf(file), path);
  const has = (start: RegExp) => folderHas(tree, folder, start);
  const forChart = ['values', 'release', 'namespace'].find((key) => key in entry);
  if (!has(CHART_NAME) && !has(KUSTOMIZATION_NAME))
    return missing(reading, [...at, 'path'], folder, `chart or kustomization in ${quoted(path)}`);
  if (!has(CHART_NAME) && forChart) {
    const message = `${forChart} is for a chart, and ${quoted(path)} is a kustomization.`;
    return report({ path: [...at, forChart], message, key: {} });
  }
  if (has(KUSTOMIZATION_NAME) && !forChart)
    return { id: folder || '.', renderer: 'kustomize', folder, listedIn: file };

  const values = itemsOf(entry.values).map((one, index) =>
    fileAt(reading, [...at, 'values', index], stringOf(one)),
  );
  if (!values.every((one) => one !== undefined)) return undefined;
  const last = values.at(-1);
  const variant = name ?? (last === undefined ? (release ?? namespace) : variantOf(last));
  const id = variant ? variantId({ folder }, variant) : folder || '.';
  return { id, renderer: 'helm', folder, values, release, namespace, listedIn: file };
}

export function listedTargets(reading: Reading, entries: readonly Json[]): Target[] {
  const byId = new Map<string, Target>();
  for (const [index, entry] of entries.entries()) {
    const path = ['targets', index];
    const target = isObject(entry) && readTarget(reading, entry, path);
    if (!target) continue;
    const message = `${quoted(target.id)} is listed already. Remove this one, or give it a name of its own.`;
    if (byId.has(target.id)) reading.report({ path, message });
    else byId.set(target.id, target);
  }
  return [...byId.values()];
}
