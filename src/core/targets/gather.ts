import { checkFileSize, checkWorkspaceSize, decodeFile } from '../base/bytes.ts';
import { isSettingsName, settingsFileIn } from '../files/settings-file.ts';
import { snapshotFileIn, valuesFilesIn } from './listed-values.ts';
import { LimitError, LIMITS } from '../base/limits.ts';
import { memoByObject } from '../base/memo.ts';
import { fileOf, isBinary } from '../render/file-bytes.ts';
import { baseNameOf, folderOf } from '../render/paths.ts';
import type { SourceFile } from '../render/tree.ts';
import {
  CHART_NAME,
  classify,
  type FileClass,
  holdsObjects,
  needsOf,
  parentChartOf,
  startsTarget,
} from '../files/classify.ts';
import { inflatedChartsOf } from '../files/inflated-charts.ts';
import { createIgnoredFinder } from './ignored.ts';
import { DATA_NAME, isManifest, TYPE_KEY } from '../files/recognise.ts';

/** A file that has not been read yet. */
export interface Incoming {
  name: string;
  /** In bytes. A pipe has none. */
  size?: number;
  /** It came along in a folder or a zip, where much else may be: its path below that. */
  foundAt?: string;
  /** Whether git ignores it, where more is known than the `.gitignore` files that came along. */
  isIgnored?: boolean;
  /** With `most`, it may stop after that many bytes. */
  read: (most?: number) => Promise<Uint8Array>;
}

export interface Gathered {
  /** In the order given. */
  files: SourceFile[];
  /** The names of found files that are ignored or no manifests, and that no kustomization or chart needs. */
  leftOut: string[];
  /** The names of the `files` that git ignores, and that a kustomization or chart needs all the same. */
  ignored: string[];
  /** Why a file could not be read, for each that could not. */
  failures: string[];
}

export interface GatherOptions {
  /** What else there is at a path that the kustomization or chart in `folder` needs. */
  lookUp?: (path: string, folder: string) => Incoming[] | Promise<Incoming[]>;
  onProgress?: (done: number) => void;
}

/** What tools leave in a folder, and nobody wrote. */
export const isClutter = (path: string) =>
  /(^|\/)(\.git|node_modules|__MACOSX|\.DS_Store)(\/|$)/.test(path);

export const isHidden = (path: string) =>
  /(^|\/)\.[^./]/.test(isSettingsName(path) ? folderOf(path) : path);

/** Other people's modules, as Go and jsonnet-bundler keep them: `vendor/k8s.io/…`. */
export const isVendored = (path: string) => /(^|\/)vendor\/[\w-]+(\.[\w-]+)+\//.test(path);

/** A browser answers each read from another process, so one at a time is mostly waiting. */
const READS_AT_ONCE = 32;
const HEAD_BYTES = 65_536;
const OBJECT_HEADS = [/\bapiVersion["']? *: *["']?[a-z]/, /\bkind["']? *: *["']?[A-Z]/];

export const lossyText = (bytes: Uint8Array) => new TextDecoder().decode(bytes);

/** Generators and charts take bytes as they are. Whatever is read as YAML may also be UTF-16. */
function toFile(name: string, bytes: Uint8Array, role: FileClass['role'] | undefined): SourceFile {
  const file = fileOf(name, bytes);
  const takesBytes = role === 'source' || role === 'chart-file' || role === 'subchart';
  if (takesBytes || !isBinary(file)) return file;
  return { name, text: decodeFile(name, bytes) };
}

async function readNeeded({ name, size = 0, read }: Incoming, role?: FileClass['role']) {
  checkFileSize(name, size);
  return toFile(name, await read(), role);
}

/** A file that nothing asks for. Only one that seems to be a manifest is refused for its size or encoding. */
async function readIfWanted(incoming: Incoming): Promise<SourceFile | undefined> {
  const { name, size = 0, foundAt, read } = incoming;
  if (size > LIMITS.fileBytes && foundAt !== undefined) {
    const head = lossyText(await read(HEAD_BYTES));
    if (!OBJECT_HEADS.every((pattern) => pattern.test(head))) return undefined;
  }
  checkFileSize(name, size);
  const bytes = await read();
  try {
    return toFile(name, bytes, undefined);
  } catch (error) {
    const text = lossyText(bytes);
    if (TYPE_KEY.test(text) && isManifest({ name, text })) throw error;
    return foundAt === undefined ? fileOf(name, bytes) : undefined;
  }
}

/** What is needed follows from a name alone, so an empty file can stand for an unread one. */
const standInFor = memoByObject(({ name }: Incoming): SourceFile => ({ name, text: '' }));

function isWorthKeeping(file: SourceFile): boolean {
  const role = classify([file]).get(file.name)?.role;
  return holdsObjects(role) ? TYPE_KEY.test(file.text) : role !== 'other';
}

/** An archive that is named stands for the chart in it, unless it is a subchart of one that is given. */
async function unpacked(incoming: Incoming, given: readonly Incoming[]): Promise<Incoming[]> {
  const { name, foundAt } = incoming;
  if (foundAt !== undefined || !name.endsWith('.tgz')) return [incoming];
  const parent = name.replace(/charts\/[^/]+$/, 'Chart.yaml');
  if (parent !== name && given.some((one) => one.name === parent)) return [incoming];
  return (await import('./archives.ts')).unpackChart(incoming);
}

/**
 * Reads the files that were named, the manifests among those found, and all that a kustomization or
 * chart among them needs. Throws a `LimitError` as soon as what it keeps passes a limit.
 */
export async function gather(
  given: readonly Incoming[],
  { lookUp, onProgress }: GatherOptions = {},
): Promise<Gathered> {
  const all = new Map<string, Incoming>();
  const tried = new Map<string, SourceFile | undefined>();
  const asked = new Set<string>();
  const bulk = new Set<string>();
  const failures = new Map<string, string>();
  const { readRules, isIgnored } = createIgnoredFinder();
  const isInSight = (one: Incoming) =>
    !isHidden(one.foundAt ?? '') && !isVendored(one.foundAt ?? '') && !isIgnored(one);
  let bytes = 0;

  function offer(incoming: Incoming): void {
    const { name, foundAt } = incoming;
    if (foundAt === undefined || !(all.has(name) || isClutter(foundAt))) all.set(name, incoming);
  }

  function take(incoming: Incoming, outcome?: PromiseSettledResult<SourceFile | undefined>) {
    if (outcome?.status === 'rejected') {
      const error: unknown = outcome.reason;
      if (error instanceof LimitError || !(error instanceof Error)) throw error;
      failures.set(incoming.name, error.message);
    }
    const file = outcome?.status === 'fulfilled' ? outcome.value : undefined;
    tried.set(incoming.name, file);
    if (file) checkWorkspaceSize((bytes += incoming.size ?? file.text.length));
    onProgress?.(tried.size / all.size);
  }

  async function takeAll<T extends { incoming: Incoming }>(
    wanted: readonly T[],
    read: (one: T) => Promise<SourceFile | undefined>,
  ) {
    for (let start = 0; start < wanted.length; start += READS_AT_ONCE) {
      const batch = wanted.slice(start, start + READS_AT_ONCE);
      const outcomes = await Promise.allSettled(batch.map(read));
      for (const [index, { incoming }] of batch.entries()) take(incoming, outcomes[index]);
    }
  }

  const untried = () => [...all.values()].filter(({ name }) => !tried.has(name));
  const kept = () => [...all.keys()].flatMap((name) => tried.get(name) ?? []);

  /** What the files so far need. A kustomization or transformer among those may need more. */
  async function needed(): Promise<{ incoming: Incoming; role?: FileClass['role'] }[]> {
    const files = kept();
    const inflated = files.flatMap(inflatedChartsOf).map((name) => ({ name, folder: name }));
    for (const { name, folder } of [...needsOf(files), ...inflated]) {
      if (!asked.has(name) && !all.has(name)) (await lookUp?.(name, folder))?.forEach(offer);
      asked.add(name);
    }
    await readRules(all.values());
    const isAskedFor = ({ name }: Incoming) =>
      [folderOf(name), parentChartOf(name)].some(
        (folder) => folder !== undefined && asked.has(folder),
      );
    const waiting = untried();
    const starts = waiting.filter(
      (one) => startsTarget(one.name) && (isInSight(one) || isAskedFor(one)),
    );
    if (starts.length > 0) return starts.map((incoming) => ({ incoming }));
    const unread = waiting.filter(({ name }) => !startsTarget(name)).map(standInFor);
    const classes = classify([...files, ...unread]);
    const wanted = waiting.flatMap((incoming) => {
      const { role, folder } = classes.get(incoming.name) ?? {};
      const isStray = role === 'chart-file' && isHidden(folderOf(incoming.foundAt ?? ''));
      return folder === undefined || isStray ? [] : { incoming, role };
    });
    const rules = wanted.filter(({ incoming }) => baseNameOf(incoming.name) === '.helmignore');
    if (rules.length > 0) return rules;
    if (!files.some(({ name }) => CHART_NAME.test(name))) return wanted;
    const { bulkFinder } = await import('./chart-bulk.ts');
    const isBulk = bulkFinder(
      files,
      classes,
      (name) => !asked.has(name) && isIgnored(all.get(name)),
    );
    bulk.clear();
    for (const { name, foundAt } of waiting) if (foundAt && isBulk(name)) bulk.add(name);
    return wanted.filter(({ incoming }) => !bulk.has(incoming.name));
  }

  /** A values file that the settings list is wanted whatever it is called. */
  async function offerListed(): Promise<void> {
    const found = settingsFileIn([...all.values()]);
    const settings = found && (await readIfWanted(found));
    for (const name of settings ? valuesFilesIn(settings) : []) {
      const incoming = all.get(name);
      if (incoming) offer({ ...incoming, foundAt: undefined });
    }
    // A larger one is no file of a workspace, and is read by itself.
    const snapshot = settings && all.get(snapshotFileIn(settings));
    if (snapshot && (snapshot.size ?? 0) <= LIMITS.fileBytes)
      offer({ ...snapshot, foundAt: undefined });
  }

  for (const incoming of given) (await unpacked(incoming, given)).forEach(offer);
  await offerListed();
  for (let next = await needed(); next.length > 0; next = await needed()) {
    await takeAll(next, ({ incoming, role }) => readNeeded(incoming, role));
  }
  const others = untried().filter(
    (one) =>
      one.foundAt === undefined ||
      (DATA_NAME.test(one.name) && isInSight(one) && !bulk.has(one.name)),
  );
  await takeAll(
    others.map((incoming) => ({ incoming })),
    async ({ incoming }) => {
      const file = await readIfWanted(incoming);
      return file && (incoming.foundAt === undefined || isWorthKeeping(file)) ? file : undefined;
    },
  );
  const ignored = kept().flatMap(({ name }) => (isIgnored(all.get(name)) ? name : []));
  const leftOut = [...all.keys()].filter((name) => !tried.get(name) && !failures.has(name));
  return { files: kept(), leftOut, ignored, failures: [...failures.values()] };
}
