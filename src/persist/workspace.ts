import * as z from 'zod/mini';
import type { AnalyzeOptions, SourceFile } from '../core/pipeline/analysis.ts';
import type { ClusterModel } from '../core/scheduling/cluster.ts';
import { clusterSchema } from './cluster.ts';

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

/** A schema for every key, so that a new one cannot be dropped from saves and links unnoticed. */
type Shape<T> = { [K in keyof Required<T>]: z.ZodMiniType<T[K]> };

const index = z.int().check(z.nonnegative());
const file = z.object({ name: z.string().check(z.minLength(1)), text: z.string() });
const namesAreUnique = (files: SourceFile[]) =>
  new Set(files.map(({ name }) => name)).size === files.length;

const settings = z.object({
  version: z.optional(z.string()),
  gates: z.optional(z.record(z.string(), z.boolean())),
  podSecurity: z.optional(z.enum(['privileged', 'baseline', 'restricted'])),
  kruise: z.optional(z.enum(['1.9', '0.7'])),
  policyScope: z.optional(z.enum(['labelled', 'all'])),
  kruiseGates: z.optional(z.record(z.string(), z.boolean())),
  update: z.optional(z.enum(['apply', 'replace'])),
  serviceRanges: z.optional(z.array(z.string())),
  silence: z.optional(z.array(z.string())),
  baselines: z.optional(z.array(z.string())),
  cluster: z.optional(clusterSchema),
} satisfies Shape<Settings>);

const workspace = z.object({
  files: z.array(file).check(z.refine(namesAreUnique)),
  settings,
} satisfies Shape<Workspace>);

export const snapshotSchema = z.object({
  name: z.string(),
  workspace,
  selection: z.optional(z.object({ file: z.string(), document: index, item: index })),
} satisfies Shape<Snapshot>);

export function fileNamed(workspace: Workspace, name: string | undefined): SourceFile | undefined {
  return workspace.files.find((candidate) => candidate.name === name);
}

export function sameRef(a: ObjectRef | undefined, b: ObjectRef | undefined): boolean {
  return a?.file === b?.file && a?.document === b?.document && a?.item === b?.item;
}

export function refKey({ file, document, item }: ObjectRef): string {
  return `${document}:${item}:${file}`;
}
