// Finds the targets that use some files, and reads no more of their repository than it must.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { fileUnder } from '../core/base/collections.ts';
import { LimitError, LIMITS } from '../core/base/limits.ts';
import { classify, KUSTOMIZATION_NAME, startsTarget } from '../core/files/classify.ts';
import { DATA_NAME } from '../core/files/recognise.ts';
import { fileOf } from '../core/render/file-bytes.ts';
import { folderOf, isWithin, joinPath, relativePath } from '../core/render/paths.ts';
import type { SourceFile } from '../core/render/tree.ts';
import type { RepositorySettings } from '../core/settings/read.ts';
import type { Incoming } from '../core/targets/gather.ts';
import { ancestorsOf } from './ancestors.ts';
import { withIgnored } from './ignored.ts';
import {
  fullName,
  inFolder,
  type IsExcluded,
  nameOf,
  readInputs,
  STANDARD_INPUT,
} from './inputs.ts';
import { startFinder } from './parts.ts';

const DEFINER =
  /^apiVersion: *["']?((kustomize|helm)\.toolkit\.fluxcd\.io\/|argoproj\.io\/.*\s+kind: *Application\s)/m;

function rootOf(part: string, settings: RepositorySettings | undefined): string {
  const [here, { gitRoot }] = [fullName('.'), ancestorsOf(part)];
  const outermost = folderOf(startFinder()(part).at(-1) ?? fullName(part));
  const candidates = [gitRoot && fullName(gitRoot), settings && folderOf(settings.file), here];
  return candidates.find((one) => one && one !== '/' && isWithin(outermost, one)) ?? outermost;
}

function contentOf({ name, size = 0 }: Incoming): Buffer {
  try {
    return size > LIMITS.fileBytes ? Buffer.of() : readFileSync(name);
  } catch {
    return Buffer.of(); // If a user of the files needs it, that is said when it is read in earnest.
  }
}

/** What Flux or Argo CD applies, and with which patches, is known only once all is rendered. */
const hasDefiners = (found: readonly Incoming[]) =>
  found.some((one) => DATA_NAME.test(one.name) && DEFINER.test(contentOf(one).toString('latin1')));

/** The kustomizations that include one of these files or folders, however indirectly. */
function includersOf(names: readonly string[], found: readonly Incoming[]): string[] {
  const all = found.filter(({ name }) => KUSTOMIZATION_NAME.test(name));
  const classes = classify(all.map((one) => fileOf(one.name, contentOf(one))));
  const includers = fileUnder(classes.keys(), (name) => classes.get(name)?.includes ?? []);
  const reached = new Set(names);
  for (const name of reached) {
    const included = KUSTOMIZATION_NAME.test(name) ? folderOf(name) : name;
    for (const includer of includers.get(included) ?? []) reached.add(includer);
  }
  return [...reached];
}

/** From the root, so that a base has one name however it is reached. */
function namingIn(root: string, isAbsolute: boolean) {
  const rootName = isAbsolute ? root : nameOf(path.relative('.', root));
  const nameFor = (given: string) =>
    given !== STANDARD_INPUT && isWithin(fullName(given), root)
      ? joinPath(rootName, relativePath(root, fullName(given)))
      : nameOf(given);
  const here = isAbsolute ? '' : nameFor('.');
  /** Takes a file's name or a target's id, and drops the detour through the root. */
  function shorten(name: string): string {
    if (!here || !name.startsWith(here) || !/^($|[/ ])/.test(name.slice(here.length))) return name;
    return name
      .slice(here.length)
      .replace(/^(?!\/)/, '.')
      .replace(/^\//, '');
  }
  return { rootName, nameFor, shorten };
}

/** Reads `paths` with all that may use the `parts` among them. */
export async function readWithUsers(
  paths: readonly string[],
  parts: readonly string[],
  settings: RepositorySettings | undefined,
  isExcluded: IsExcluded | undefined,
) {
  const [first = '.'] = parts;
  const { rootName, nameFor, shorten } = namingIn(rootOf(first, settings), path.isAbsolute(first));
  const [given, found] = [paths.map(nameFor), inFolder(rootName, { isExcluded, isOptional: true })];
  const result = (files: SourceFile[]) => ({ files, nameFor, shorten });
  if (hasDefiners(found)) {
    try {
      return result(
        await readInputs(given, { isExcluded, around: await withIgnored(rootName, found) }),
      );
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
      console.error('The repository is too large to follow its Flux and Argo CD objects.');
    }
  }
  const named = new Set(parts.map(fullName));
  const charts = (settings?.targets ?? [])
    .filter(({ values }) => values?.some((name) => named.has(name)))
    .map(({ folder }) => joinPath(folder, 'Chart.yaml'));
  const own = [...parts.flatMap(startFinder()), ...charts].map(nameFor);
  const starts = includersOf([...parts.map(nameFor), ...own], found).filter(startsTarget);
  return result(await readInputs([...given, ...starts], { isExcluded }));
}
