import { childOf } from '../core/base/json.ts';
import { checkLimits } from './limits.ts';
import { snapshotSchema, type Snapshot } from './workspace.ts';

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

/** The one way in for whatever was saved or shared. `what` names it in errors. */
export function restore(data: unknown, what: string): Snapshot {
  const format = childOf(data, 'manifestDesigner');
  if (typeof format === 'number') checkFormat(format, what);
  const parsed = snapshotSchema.safeParse(data);
  if (format === FORMAT && parsed.success) return parsed.data;
  const where = parsed.error?.issues[0]?.path.join('.');
  throw new Error(`${what} is damaged${where ? ` at ${where}` : ''}, and was not opened.`);
}

export function deserialize(text: string, what: string): Snapshot {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (cause) {
    throw new Error(`${what} is damaged or cut short, and was not opened.`, { cause });
  }
  const snapshot = restore(data, what);
  checkLimits(snapshot.workspace);
  return snapshot;
}
