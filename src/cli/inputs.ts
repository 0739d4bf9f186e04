import { createReadStream, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { checkFileSize, checkWorkspaceSize } from '../core/base/bytes.ts';
import { compareText } from '../core/base/text.ts';
import { CHART_NAME, KUSTOMIZATION_NAME } from '../core/files/classify.ts';
import { gather, type Incoming, isClutter, isHidden, isVendored } from '../core/targets/gather.ts';
import { DATA_NAME, GIT_IGNORE } from '../core/files/recognise.ts';
import { baseNameOf, isWithin, joinPath } from '../core/render/paths.ts';
import type { SourceFile } from '../core/render/tree.ts';
import { realPathOf, statsOf, withSlashes } from './disk-tree.ts';
import { withIgnored } from './ignored.ts';

export const STANDARD_INPUT = '-';

/** The name that a path on the command line has among the files. */
export const nameOf = (given: string) => joinPath('', withSlashes(given));

export const fullName = (given: string) => nameOf(path.resolve(given));

/** Takes the name of a file, or that of a folder with a slash at its end. */
export type IsExcluded = (name: string) => boolean;

export const isFile = (name: string) => name !== STANDARD_INPUT && statsOf(name)?.isFile() === true;
export const isFolder = (name: string) => statsOf(name)?.isDirectory() === true;

async function readStream(name: string, most?: number): Promise<Buffer> {
  const stream: Readable =
    name === STANDARD_INPUT ? process.stdin : createReadStream(name, { end: most });
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (name === STANDARD_INPUT) checkWorkspaceSize(size);
    else checkFileSize(name, size);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function incomingAt(name: string, foundAt?: string): Incoming[] {
  const stats = name === STANDARD_INPUT ? undefined : statsOf(name);
  if (!stats?.isFile()) return foundAt ? [] : [{ name, read: (most) => readStream(name, most) }];
  const read = async (most?: number) => (most ? readStream(name, most) : readFileSync(name));
  return [{ name, size: stats.size, foundAt, read }];
}

interface Walk {
  isExcluded?: IsExcluded;
  /** Nobody asked for these folders, so one that is closed to us is passed over. */
  isOptional?: boolean;
  /** Within a chart: the real paths of the folders that lead here. */
  inChart?: readonly string[];
}

function entriesOf(folder: string, { isExcluded, isOptional }: Walk) {
  try {
    return readdirSync(folder || '.', { withFileTypes: true }).filter(
      (entry) => !isExcluded?.(joinPath(folder, entry.name) + (entry.isDirectory() ? '/' : '')),
    );
  } catch (error) {
    if (isOptional) return [];
    throw error;
  }
}

/** All of a chart, and elsewhere what may be a manifest. A kustomization's other files are looked up. */
export function inFolder(folder: string, walk: Walk = {}, below = ''): Incoming[] {
  const entries = entriesOf(folder, walk);
  const takesAll = walk.inChart !== undefined || entries.some(({ name }) => CHART_NAME.test(name));
  const inChart = takesAll ? [...(walk.inChart ?? []), realPathOf(folder)] : undefined;
  // Helm follows a link to a folder. One that leads back would have no end.
  const isFollowed = (link: string) =>
    isFolder(link) && inChart?.every((above) => !isWithin(above, realPathOf(link)));
  return entries
    .filter(({ name }) => !isClutter(name))
    .sort((a, b) => compareText(a.name, b.name))
    .flatMap((entry) => {
      const [name, foundAt] = [joinPath(folder, entry.name), joinPath(below, entry.name)];
      if (entry.isDirectory() || (entry.isSymbolicLink() && isFollowed(name))) {
        const isPassed = isHidden(entry.name) || (!takesAll && isVendored(`${foundAt}/`));
        return isPassed ? [] : inFolder(name, { ...walk, inChart }, foundAt);
      }
      const isCandidate =
        takesAll ||
        entry.name === GIT_IGNORE ||
        DATA_NAME.test(name) ||
        KUSTOMIZATION_NAME.test(name);
      return isCandidate ? incomingAt(name, foundAt) : [];
    });
}

async function inputsAt(given: string, isExcluded?: IsExcluded): Promise<Incoming[]> {
  const name = nameOf(given);
  const stats = statsOf(name);
  if (given === STANDARD_INPUT) return incomingAt(given);
  if (!stats || !given) throw new Error(`There is no file or folder ${given}.`);
  if (stats.isDirectory()) return withIgnored(name, inFolder(name, { isExcluded }));
  return isExcluded?.(name) ? [] : incomingAt(name);
}

/** A kustomization may name any folder, but no file outside its own or those that were given. */
function lookUpIn(roots: readonly string[]) {
  return (name: string, folder: string): Incoming[] => {
    const stats = statsOf(name);
    if (!stats) return [];
    if (stats.isDirectory()) {
      if (name === folder) return inFolder(name);
      const starts = readdirSync(name || '.').filter((child) => KUSTOMIZATION_NAME.test(child));
      return starts.flatMap((child) => incomingAt(joinPath(name, child), child));
    }
    const isAllowed = [realPathOf(folder), ...roots].some((root) =>
      isWithin(realPathOf(name), root),
    );
    return isAllowed ? incomingAt(name, baseNameOf(name)) : [];
  };
}

interface InputOptions {
  isExcluded?: IsExcluded;
  /** Files that may bear on the paths. One of them that cannot be read is passed over. */
  around?: readonly Incoming[];
}

/** Each file once, however often the paths name it, with all that kustomizations and charts need. */
export async function readInputs(
  paths: readonly string[],
  { isExcluded, around = [] }: InputOptions = {},
): Promise<SourceFile[]> {
  const roots = paths.filter(isFolder).map(realPathOf);
  const given = (await Promise.all(paths.map((one) => inputsAt(one, isExcluded)))).flat();
  const { files, failures } = await gather([...given, ...around], { lookUp: lookUpIn(roots) });
  const own = failures.filter(
    (failure) => around.length === 0 || given.some(({ name }) => failure.includes(name)),
  );
  if (own.length > 0) throw new Error(own.join(' '));
  return files;
}
