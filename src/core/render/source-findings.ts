import type { Source } from '../base/finding.ts';
import type { SourceFinding } from './renderer.ts';
import type { FileRange } from './tree.ts';

/** For what is about a file as a whole. */
export const startOf = (file: string): FileRange => ({ file, range: { start: 0, end: 0 } });

/** Without whatever else a place carries, such as a writer's role. */
export const placeOnly = ({ file, range }: FileRange): FileRange => ({ file, range });

export function findingIn(
  at: FileRange,
  source: Source,
  reason: string,
  message: string,
): SourceFinding {
  return { ...placeOnly(at), source, reason, message, field: '', path: [] };
}
