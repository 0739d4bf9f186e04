import { applySplices, type Range, type Splice } from '../core/base/text.ts';
import type { Analysis } from '../core/pipeline/analysis.ts';
import { splicesFor } from '../core/pipeline/apply-fix.ts';
import { diffWorkspace } from '../persist/patch.ts';
import type { Workspace } from '../persist/workspace.ts';
import type { QueryContext } from './queries.ts';
import { safeFixOf } from './report.ts';

/** One fix can uncover another, and fixes that touch wait for the next round. */
const MOST_ROUNDS = 25;

const touch = (a: Range, b: Range) => a.start <= b.end && b.start <= a.end;

/** Applies as many safe fixes as keep clear of one another. */
function fixOnce(workspace: Workspace, { documents, diagnostics }: Analysis) {
  const files = new Map(
    workspace.files.map((file) => [file.name, { file, byDocument: new Map<number, Splice[]>() }]),
  );
  let applied = 0;
  for (const diagnostic of diagnostics) {
    const fix = safeFixOf(diagnostic);
    const object = documents[diagnostic.document];
    const edits = files.get(diagnostic.file);
    if (!fix || !object || !edits) continue;
    const { splices = [] } = splicesFor(edits.file.text, object, fix);
    const taken = edits.byDocument.get(object.range.start) ?? [];
    const collides = splices.some((splice) => taken.some((other) => touch(splice, other)));
    if (collides || splices.length === 0) continue;
    edits.byDocument.set(object.range.start, [...taken, ...splices]);
    applied++;
  }
  const fixed = [...files.values()].map(({ file, byDocument }) => {
    if (byDocument.size === 0) return file;
    return { ...file, text: applySplices(file.text, [...byDocument.values()].flat()) };
  });
  return { workspace: { ...workspace, files: fixed }, applied };
}

export async function fixAllSafely({ workspace, analyze }: QueryContext) {
  let fixed = workspace;
  let applied = 0;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const result = fixOnce(fixed, await analyze(fixed));
    if (result.applied === 0) break;
    fixed = result.workspace;
    applied += result.applied;
  }
  return { patch: diffWorkspace(workspace, fixed), applied };
}
