import type { Range, Splice } from '../core/base/text.ts';
import { supportedVersion } from '../core/base/versions.ts';
import { keyOrder } from '../core/compose/key-order.ts';
import type { Inspection } from '../core/pipeline/findings/diagnostics.ts';
import { withEdits } from '../core/render/memory-tree.ts';
import type { FileEdit } from '../core/render/tree.ts';
import { routeFix } from '../core/targets/route-fix.ts';
import type { EditScope } from '../core/targets/route.ts';
import { diffWorkspace } from '../persist/patch.ts';
import type { QueryContext } from './queries.ts';
import { safeFixOf } from './report.ts';

/** One fix can uncover another, and fixes that touch wait for the next round. */
const MOST_ROUNDS = 25;

const touch = (a: Range, b: Range) => a.start <= b.end && b.start <= a.end;

function* safeEdits(scope: EditScope, inspection: Inspection): Generator<readonly FileEdit[]> {
  for (const diagnostic of inspection.diagnostics) {
    const fix = inspection.repeats.has(diagnostic) ? undefined : safeFixOf(diagnostic);
    const object = inspection.objects[diagnostic.document];
    if (fix?.splices) yield [{ file: diagnostic.file, splices: fix.splices }];
    else if (fix && object)
      yield routeFix(scope, object, diagnostic, fix, { order: keyOrder }).edits ?? [];
  }
}

/** Applies as many safe fixes as keep clear of one another. */
function fixOnce(scope: EditScope, inspection: Inspection) {
  const taken = new Map<string, Splice[]>();
  const collides = (edit: FileEdit) =>
    'removed' in edit
      ? taken.size > 0
      : edit.splices.some((splice) => taken.get(edit.file)?.some((one) => touch(splice, one)));
  let applied = 0;
  for (const edits of safeEdits(scope, inspection)) {
    const made = edits.filter((edit) => 'removed' in edit || edit.splices.length > 0);
    if (made.length === 0 || made.some(collides)) continue;
    if (made.some((edit) => 'removed' in edit))
      return { files: withEdits(scope.files, made), applied: 1 };
    for (const edit of made)
      if ('splices' in edit)
        taken.set(edit.file, [...(taken.get(edit.file) ?? []), ...edit.splices]);
    applied++;
  }
  const edits = Array.from(taken, ([file, splices]) => ({ file, splices }));
  return { files: withEdits(scope.files, edits), applied };
}

export async function fixAllSafely({ workspace, analyze, project }: QueryContext) {
  const context = { version: supportedVersion(workspace.settings.version) };
  let fixed = workspace;
  let applied = 0;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const inspection = await analyze(fixed);
    const files = project.adopt(fixed.files);
    const result = fixOnce({ project, files, context, targets: inspection.targets }, inspection);
    if (result.applied === 0) break;
    fixed = { ...fixed, files: result.files };
    applied += result.applied;
  }
  return { patch: diffWorkspace(workspace, fixed), applied };
}
