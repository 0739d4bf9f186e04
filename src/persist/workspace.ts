import type { AnalyzeOptions, SourceFile } from '../core/pipeline/analysis.ts';
import type { ClusterModel } from '../core/scheduling/cluster.ts';

export interface Settings extends AnalyzeOptions {
  /** The nodes that placement assumes. No verdict depends on it. */
  cluster?: ClusterModel;
}

/** Everything that undo covers. It is never changed in place, so identity tells what changed. */
export interface Workspace {
  /** Names are unique. Text is exactly as it was opened, byte-order mark and line ends included. */
  files: readonly SourceFile[];
  settings: Settings;
}

/** Names one object. It stays the same while that object's document is edited. */
export interface ObjectRef {
  file: string;
  /** Its index in `splitDocuments` of the file. */
  document: number;
  /** 0, unless the document is a `List`. */
  item: number;
}

/** What is saved, shared and restored. */
export interface Snapshot {
  name: string;
  workspace: Workspace;
  selection?: ObjectRef;
}

export const EMPTY_WORKSPACE: Workspace = { files: [], settings: {} };

export function fileNamed(workspace: Workspace, name: string | undefined): SourceFile | undefined {
  return workspace.files.find((candidate) => candidate.name === name);
}

export function sameRef(a: ObjectRef | undefined, b: ObjectRef | undefined): boolean {
  return a?.file === b?.file && a?.document === b?.document && a?.item === b?.item;
}

export function refKey({ file, document, item }: ObjectRef): string {
  return `${document}:${item}:${file}`;
}
