import { deepEqual, stringAt } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import { baseNameOf, folderOf, joinPath } from '../render/paths.ts';
import type { SourceFile } from '../render/tree.ts';
import {
  type KustomizeRole,
  type Mention,
  mentionsInKustomization,
  mentionsInTransformers,
} from './kustomization-files.ts';
import { DATA_NAME, documentsIn, isManifest } from './recognise.ts';
import { isSettingsName } from './settings-file.ts';

type ChartRole =
  /** The `Chart.yaml` of a chart that is not in another's `charts/`. */
  | 'chart'
  /** The `Chart.yaml` of one that is, or its archive. */
  | 'subchart'
  | 'values'
  | 'template'
  /** In `templates/`, but it makes no object: `_helpers.tpl`, `NOTES.txt`. */
  | 'helper'
  /** In `crds/`, which Helm applies as it stands. */
  | 'chart-crd'
  | 'chart-file';

export type FileRole =
  | 'manifest'
  | 'kustomization'
  | KustomizeRole
  | ChartRole
  | 'settings'
  | 'other';

export interface FileClass {
  role: FileRole;
  /** That of the nearest chart around it, or of the first kustomization that names it. */
  folder?: string;
  /** A `secretGenerator` reads it, whatever else it is. */
  isSecret?: boolean;
  /** For a kustomization: all the files and folders that it names. */
  includes?: string[];
  /** A Component or a library chart, which is of use only within another. */
  isPart?: boolean;
}

export type FileClasses = ReadonlyMap<string, FileClass>;

export const KUSTOMIZATION_NAME = /(^|\/)(kustomization\.ya?ml|Kustomization)$/;
export const CHART_NAME = /(^|\/)Chart\.ya?ml$/;
export const VALUES_NAME = /(^|[/._-])values(?!\.schema\.json)([/._-][^/]*)?\.(ya?ml|json)$/i;
const ONLY_A_PART = /^\W?(kind\W+Component|type\W+library)\b/m;
const HELM_ACTION =
  /\{\{-?\s*(include|template|define) "|\{\{[^{}]{0,200}\.(Values|Release|Chart)\./;

/** Whether a file of this name makes its folder a kustomization or chart. */
export const startsTarget = (name: string) =>
  KUSTOMIZATION_NAME.test(name) || CHART_NAME.test(name);

/** The folder of the chart that would have this `Chart.yaml` in its `charts/`. */
export function parentChartOf(name: string): string | undefined {
  const found = /^(?:(.*)\/)?charts\/[^/]+\/Chart\.ya?ml$/.exec(name);
  return found ? (found[1] ?? '') : undefined;
}

/** Unset if it is no kustomization. Flux's Kustomization is a manifest, and often in a file of that name. */
function kustomizationMentions({ name, text }: SourceFile): Mention[] | undefined {
  if (!KUSTOMIZATION_NAME.test(name)) return undefined;
  const documents = [...documentsIn(text)];
  const isKustomization = documents.every((document) =>
    /^(kustomize\.config\.k8s\.io\/|$)/.test(stringAt(document, ['apiVersion']) ?? ''),
  );
  return isKustomization ? mentionsInKustomization(text, documents) : undefined;
}

function roleAlone(file: SourceFile): FileRole {
  const { name, text } = file;
  if (isSettingsName(name)) return 'settings';
  if (CHART_NAME.test(name) && !/^kind:/m.test(text)) return 'chart';
  if (/(^|\/)templates\//.test(name) && HELM_ACTION.test(text)) return 'template';
  if (!VALUES_NAME.test(name)) return isManifest(file) ? 'manifest' : 'other';
  return /^\uFEFF?apiVersion *:|"apiVersion"/m.test(text) && isManifest(file)
    ? 'manifest'
    : 'values';
}

/** All that classifying needs from a file's text, but for a transformer's. */
const inspect = memoByObject((file: SourceFile) => {
  const mentions = kustomizationMentions(file);
  const role = mentions ? 'kustomization' : roleAlone(file);
  const isPart = (role === 'kustomization' || role === 'chart') && ONLY_A_PART.test(file.text);
  return { name: file.name, role, mentions: mentions ?? [], isPart };
});

const transformerMentions = memoByObject(({ text }: SourceFile) => mentionsInTransformers(text));

function roleInChart(path: string): ChartRole {
  if (path.startsWith('templates/'))
    return /\/(_[^/]*|NOTES\.txt)$/.test(path) ? 'helper' : 'template';
  if (/^charts\/[^/]+\.tgz$/.test(path)) return 'subchart';
  if (path.startsWith('crds/') && DATA_NAME.test(path)) return 'chart-crd';
  return VALUES_NAME.test(path) || /^ci\/.*\.ya?ml$/.test(path) ? 'values' : 'chart-file';
}

/** The nearest of `folders` that a file is in. */
function folderAround(name: string, folders: ReadonlySet<string>): string | undefined {
  const folder = folderOf(name);
  if (folders.size === 0 || folder === name || baseNameOf(name) === '..') return undefined;
  return folders.has(folder) ? folder : folderAround(folder, folders);
}

/** Such as one that a kustomization has commented out, or one for kubeadm. */
function isUnlistedPatch(name: string, kustomizations: ReadonlySet<string>): boolean {
  return (
    /(^|\/)patches\/[^/]+$/.test(name) ||
    (/(^|[/._-])patch\.\w+$/.test(name) && folderAround(name, kustomizations) !== undefined)
  );
}

function classByPlace(
  file: SourceFile,
  charts: ReadonlySet<string>,
  kustomizations: ReadonlySet<string>,
): FileClass {
  const { name, role, mentions, isPart } = inspect(file);
  const own = folderOf(name);
  if (role === 'chart') {
    const parent = parentChartOf(name);
    return {
      role: parent !== undefined && charts.has(parent) ? 'subchart' : role,
      folder: own,
      isPart,
    };
  }
  const folder = folderAround(name, charts);
  const inChart = folder !== undefined && roleInChart(name.slice(folder ? folder.length + 1 : 0));
  if (role === 'kustomization' && inChart !== 'template')
    return { role, folder: own, isPart, includes: mentions.map(({ path }) => joinPath(own, path)) };
  if (inChart && role !== 'settings') return { role: inChart, folder };
  return { role: role === 'manifest' && isUnlistedPatch(name, kustomizations) ? 'patch' : role };
}

/** Gives the files that kustomizations name their roles, and returns all that they name. */
function claimMentioned(files: readonly SourceFile[], classes: Map<string, FileClass>) {
  const kustomizations = files.filter(({ name }) => classes.get(name)?.role === 'kustomization');
  if (kustomizations.length === 0) return [];
  const byName = new Map(files.map((file) => [file.name, file]));
  const byFolder = new Map(kustomizations.map((file) => [folderOf(file.name), file]));
  const claimed = new Set(kustomizations.map(({ name }) => name));
  const followed = new Set<string>();
  const pending = kustomizations.flatMap((file) =>
    inspect(file).mentions.map((mention) => resolved(folderOf(file.name), mention)),
  );

  for (const { name, folder, role, isSecret } of pending) {
    const [file, known] = [byName.get(name), classes.get(name)];
    if (known && isSecret) known.isSecret = true;
    // What a folder of transformers lists as its resources are transformers all the same.
    const outranks = role === 'transformer' || (role === 'resource' && known?.role === 'source');
    if (known && known.role !== 'kustomization' && (outranks || !claimed.has(name)))
      Object.assign(known, { role, folder });
    claimed.add(name);

    const visit = `${folder}\n${name}`;
    if (role !== 'transformer' || followed.has(visit)) continue;
    followed.add(visit);
    const inner = byFolder.get(name);
    for (const mention of file ? transformerMentions(file) : [])
      pending.push(resolved(folder, mention));
    for (const mention of inner ? inspect(inner).mentions : []) {
      if (mention.role === 'resource') pending.push({ ...resolved(name, mention), folder, role });
    }
  }
  return pending;
}

function resolved(folder: string, { path, role, isSecret }: Mention) {
  return { name: joinPath(folder, path), folder, role, isSecret };
}

function survey(files: readonly SourceFile[]) {
  const foldersOf = (role: FileRole) =>
    new Set(files.filter((file) => inspect(file).role === role).map(({ name }) => folderOf(name)));
  const [charts, kustomizations] = [foldersOf('chart'), foldersOf('kustomization')];
  const classes = new Map(
    files.map((file) => [file.name, classByPlace(file, charts, kustomizations)]),
  );
  return { classes, charts, mentioned: claimMentioned(files, classes) };
}

/** The files and folders that kustomizations name, and the folders of charts, with who needs each. */
export function needsOf(files: readonly SourceFile[]): { name: string; folder: string }[] {
  const { mentioned, charts } = survey(files);
  return [...mentioned, ...Array.from(charts, (folder) => ({ name: folder, folder }))];
}

/** All that an answer depends on. */
function inputsOf(files: readonly SourceFile[], classes: FileClasses): unknown[] {
  return files.map((file) =>
    classes.get(file.name)?.role === 'transformer'
      ? [inspect(file), transformerMentions(file)]
      : inspect(file),
  );
}

/** The last few answers, as the page asks about several lists in turn. */
let recent: { inputs: unknown[]; classes: FileClasses }[] = [];

/**
 * What each file is, by name. It reads only the files that it has not seen, and gives the very same
 * map for as long as edits change nothing that it depends on. The list must never change.
 */
export const classify = memoByObject((files: readonly SourceFile[]): FileClasses => {
  const same = recent.find(
    ({ inputs, classes }) =>
      inputs.length === files.length && deepEqual(inputs, inputsOf(files, classes)),
  );
  if (same) return same.classes;
  const { classes } = survey(files);
  recent = [{ inputs: inputsOf(files, classes), classes }, ...recent.slice(0, 2)];
  return classes;
});

/** Whether such a file holds whole objects, as plain YAML or JSON. */
export const holdsObjects = (role: FileRole | undefined) =>
  role === 'manifest' || role === 'resource' || role === 'chart-crd';

export function filesWithObjects(files: readonly SourceFile[]): SourceFile[] {
  const classes = classify(files);
  return files.filter(({ name }) => holdsObjects(classes.get(name)?.role));
}
