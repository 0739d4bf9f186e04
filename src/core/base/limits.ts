const MIB = 1024 * 1024;

/** Past one of these we refuse quickly; below it, time and memory grow linearly. */
export const LIMITS = {
  /** A file, or a link once unpacked. */
  fileBytes: 10 * MIB,
  workspaceBytes: 50 * MIB,
  workspaceObjects: 20_000,
  nesting: 500,
  /** Nodes in one document once its aliases are expanded. */
  aliasNodes: 1_000_000,
} as const;

/** Input past one of the limits. The message names the limit. */
export class LimitError extends Error {
  override name = 'LimitError';
}
