import type { Snapshot } from './workspace.ts';

/** The version of links, workspace files and saved workspaces. See docs/formats.md. */
export const FORMAT = 1;

/** How every workspace file begins. */
export const SIGNATURE = /^\s*\{\s*"manifestDesigner"\s*:/;

export function checkFormat(format: number, what: string): void {
  if (format <= FORMAT) return;
  throw new Error(
    `${what} was made by a newer Manifest Designer (format ${format}; this one reads ${FORMAT}). Reload the page to update it.`,
  );
}

export function serialize({ name, workspace, selection }: Snapshot): string {
  return JSON.stringify({ manifestDesigner: FORMAT, name, workspace, selection });
}
