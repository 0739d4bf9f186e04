import type { AnalyzeOptions, SourceFile } from '../core/pipeline/analysis.ts';
import type { FormerNames } from '../core/references/former-names.ts';
import { treeOf } from '../core/render/memory-tree.ts';
import { declarationOf, type ObjectId } from '../core/render/object.ts';
import type { ClusterChoice } from '../core/scheduling/choice.ts';
import type { Original } from './original.ts';

export interface Settings
  extends Omit<AnalyzeOptions, 'defaultAdmission' | 'exclude'>, ClusterChoice {
  /** The files that git ignores, and that were opened as a render needs them. Links leave them out. */
  ignored?: readonly string[];
}

/** Everything that undo covers. It is never changed in place, so identity tells what changed. */
export interface Workspace {
  /** Names are unique. Text is exactly as it was opened, byte-order mark and line ends included. */
  files: readonly SourceFile[];
  settings: Settings;
}

export interface Selection {
  /** What the editor shows. */
  file: string;
  /** What the form shows, and so which target is the current one. There may be no such object yet. */
  object: ObjectId;
}

/** What is saved, shared and restored. */
export interface Snapshot {
  name: string;
  workspace: Workspace;
  selection?: Selection;
  /** It is judged against the text as it is, so undo leaves it alone. It is saved, and never shared. */
  formerNames?: FormerNames;
  original?: Original;
}

export const EMPTY_WORKSPACE: Workspace = { files: [], settings: {} };

export function fileNamed({ files }: Workspace, name: string | undefined): SourceFile | undefined {
  return name === undefined ? undefined : treeOf(files).read(name);
}

export function withIgnored(settings: Settings, names: readonly string[]): Settings {
  const ignored = [...new Set([...(settings.ignored ?? []), ...names])];
  return ignored.length > (settings.ignored?.length ?? 0) ? { ...settings, ignored } : settings;
}

/** A file stays ignored under its new name, and the charts that are rendered with it follow it. */
export function withFileRenamed(before: Settings, from: string, to = from): Settings {
  const settings = withIgnored(before, before.ignored?.includes(from) ? [to] : []);
  if (!settings.targets?.some(({ values }) => values?.includes(from))) return settings;
  const targets = settings.targets.map((target) => ({
    ...target,
    ...(target.values && { values: target.values.map((name) => (name === from ? to : name)) }),
  }));
  return { ...settings, targets };
}

/** An object, and the file that declares it. */
export const selectionOf = (object: ObjectId): Selection => ({
  file: declarationOf(object).file,
  object,
});
