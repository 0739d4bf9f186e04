// One mistake that the server reports several times is shown once.
import { type Path, startsWith } from '../base/path.ts';
import type { Cursor } from '../rules/cursor.ts';

/** Makes echoes of the findings so far at or under `path`, for a mistake that is better shown at `origin`. */
export function echoFindings(at: Cursor<unknown>, path: Path, origin: Path): void {
  for (const finding of at.findings) {
    if (finding.source === 'error' && startsWith(finding.path, path)) finding.echoOf = origin;
  }
}

/** What the pod's own rules said about a field gives way to the narrower rule that is reported next. */
export function supersede(at: Cursor<unknown>, where: Path): void {
  echoFindings(at, at.pathTo(where), at.pathTo(where));
}
