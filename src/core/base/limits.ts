import { grouped } from './wording.ts';

const MIB = 1024 * 1024;

/** Past one of these we refuse quickly; below it, time and memory grow linearly. */
export const LIMITS = {
  /** A file, or a link once unpacked. */
  fileBytes: 10 * MIB,
  workspaceBytes: 50 * MIB,
  /** A cluster's snapshot, or what kubectl printed of it. */
  snapshotBytes: 200 * MIB,
  workspaceObjects: 20_000,
  /** YAML documents in one file, counting the empty ones. */
  fileDocuments: 100_000,
  /** Keys and values written in one document. The largest object that the server takes has fewer. */
  documentNodes: 1_600_000,
  nesting: 500,
  /** Findings of one source about one object. Those past it are left out. */
  findings: 1000,
  /** Nodes in one document once its aliases are expanded. */
  aliasNodes: 1_000_000,
} as const;

/** Input past one of the limits. The message names the limit. */
export class LimitError extends Error {
  override name = 'LimitError';
}

export function checkDocumentCount(documents: number): void {
  if (documents <= LIMITS.fileDocuments) return;
  throw new LimitError(`A file holds at most ${grouped(LIMITS.fileDocuments)} YAML documents.`);
}

export function checkObjectCount(objects: number): void {
  if (objects <= LIMITS.workspaceObjects) return;
  throw new LimitError(`A workspace holds at most ${grouped(LIMITS.workspaceObjects)} objects.`);
}
