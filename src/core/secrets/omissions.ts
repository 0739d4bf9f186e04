import { append, groupBy } from '../base/collections.ts';
import { memoByObject } from '../base/memo.ts';
import { classify, type FileClass } from '../files/classify.ts';
import { isBinary } from '../render/file-bytes.ts';
import type { FileRange, SourceFile } from '../render/tree.ts';
import { ChartFlows } from './chart.ts';
import { decide, examine, mayHoldSecret } from './in-file.ts';
import { LEFT_OUT_FILE } from './left-out.ts';
import { disjoint, omit, type Omission, trimmed } from './omission.ts';
import {
  configMapPatches,
  envFilesOf,
  isNamedLikeSecret,
  omissionsInSource,
  omitFile,
} from './sources.ts';
import { Template } from './template.ts';

const IGNORED = 'A file that git ignores';

/** What only a workspace's targets can tell. */
export interface SecretContext {
  /** What a renderer has seen flow into a Secret. Each is the text of a value, inside any quotes. */
  flows?: readonly FileRange[];
  /** Those that charts are rendered with, whatever they are called. */
  valuesFiles?: readonly string[];
  /** The templates in archives. They tell what feeds a Secret, and are not searched themselves. */
  packed?: readonly SourceFile[];
  /** The files that git ignores: whoever wrote them meant them to stay on one machine. */
  ignored?: readonly string[];
}

interface SearchOptions extends SecretContext {
  /** Passes over manifests that are plainly no Secret, and over files that have only those. */
  secretsOnly?: boolean;
}

/**
 * Makes the search for what stays out of a link or a log, in any one of `files`. A search yields
 * after each document, so that a caller can keep a page responsive.
 */
function createOmissionSearch(
  files: readonly SourceFile[],
  {
    flows = [],
    valuesFiles = [],
    packed = [],
    ignored = [],
    secretsOnly = false,
  }: SearchOptions = {},
) {
  const all = packed.length > 0 ? [...files, ...packed] : files;
  const classOf = ({ name }: SourceFile): FileClass => ({
    ...(classify(all).get(name) ?? { role: 'other' }),
    ...(valuesFiles.includes(name) && { role: 'values' }),
  });
  const [templates, charts] = [new Map<SourceFile, Template>(), new Map<string, Template[]>()];
  for (const file of all) {
    const { role, folder = '' } = classOf(file);
    if ((role !== 'template' && role !== 'helper') || !file.text.includes('{{')) continue;
    const template = new Template(file.text);
    templates.set(file, template);
    append(charts, folder, template);
  }
  const envFiles = envFilesOf(files);
  const chartFlows = new ChartFlows(charts);
  const [forConfigMaps, flowsIn] = [configMapPatches(files), groupBy(flows, ({ file }) => file)];

  function* search(file: SourceFile): Generator<undefined, Omission[] | undefined> {
    const { name, text } = file;
    const { role, folder, isSecret } = classOf(file);
    if (isBinary(file)) return omitFile(file, 'A file that is not text');
    const isLoose = role === 'other' || role === 'source' || role === 'chart-file';
    if (isSecret || chartFlows.readsFile(name) || (isLoose && isNamedLikeSecret(name)))
      return omissionsInSource(file, envFiles.has(name));
    if (ignored.includes(name))
      return envFiles.has(name)
        ? omissionsInSource(file, true, IGNORED)
        : omitFile(file, IGNORED, LEFT_OUT_FILE);
    const skipsOthers = secretsOnly && role !== 'values';
    if (skipsOthers && !mayHoldSecret(text)) return undefined;
    const template = templates.get(file);
    if (template) return template.omissions(chartFlows.defines);

    const mayHoldValues =
      role === 'values' || role === 'other' || /HelmRelease|valuesObject/.test(text);
    const background = {
      isSettings: role === 'values' || role === 'source' || role === 'chart-file',
      patchesConfigMap: forConfigMaps.has(name),
      feedsSecret: mayHoldValues && charts.size > 0 ? chartFlows.feedsSecret(folder) : undefined,
    };
    const pieces = [];
    for (const piece of examine(text, background, skipsOthers)) {
      pieces.push(piece);
      yield;
    }
    return decide(pieces);
  }

  return function* (file: SourceFile): Generator<undefined, Omission[] | undefined> {
    const seen = (flowsIn.get(file.name) ?? []).map(({ range }) =>
      omit(trimmed(file.text, range), 'A value that a Secret is made from'),
    );
    const found = yield* search(file);
    return found || seen.length > 0 ? disjoint([...(found ?? []), ...seen]) : undefined;
  };
}

/** The same search without pauses, made once for each file. */
export function createOmissionFinder(files: readonly SourceFile[], options?: SearchOptions) {
  const search = createOmissionSearch(files, options);
  return memoByObject((file: SourceFile): Omission[] => {
    const steps = search(file);
    let step = steps.next();
    while (!step.done) step = steps.next();
    return step.value ?? [];
  });
}

/** Searches file by file. It also yields nothing after each document. */
export function* findOmissions(
  files: readonly SourceFile[],
  options?: SearchOptions,
): Generator<{ file: SourceFile; omissions: Omission[] } | undefined> {
  const search = createOmissionSearch(files, options);
  for (const file of files) {
    const omissions = yield* search(file);
    if (omissions) yield { file, omissions };
  }
}
