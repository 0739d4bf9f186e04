import { type Declaration, declarationOf, isWholeFile } from '../core/render/object.ts';
import type { Selection, Snapshot } from './workspace.ts';

/** The version of links, workspace files and saved workspaces. See docs/contributing/formats.md. */
export const FORMAT = 1;

/** How every workspace file begins. */
export const SIGNATURE = /^\s*\{\s*"manifestDesigner"\s*:/;

export function checkFormat(format: number, what: string): void {
  if (format <= FORMAT) return;
  throw new Error(
    `${what} was made by a newer Manifest Designer (format ${format}; this one reads ${FORMAT}). Reload the page to update it.`,
  );
}

export interface SavedSelection extends Declaration {
  target?: string;
  /** The file in the editor, if it is not the one that declares the object. */
  shown?: string;
  /** The form shows the file itself, as it does a kustomization. */
  whole?: boolean;
}

export function savedSelection(selection: Selection | undefined): SavedSelection | undefined {
  if (!selection) return undefined;
  const { target, ...declaration } = declarationOf(selection.object);
  const shown = selection.file === declaration.file ? undefined : selection.file;
  const whole = isWholeFile(selection.object) && { item: 0, whole: true };
  return { ...declaration, target: target || undefined, shown, ...whole };
}

export function serialize({ name, workspace, selection }: Snapshot): string {
  return JSON.stringify({
    manifestDesigner: FORMAT,
    name,
    workspace,
    selection: savedSelection(selection),
  });
}
