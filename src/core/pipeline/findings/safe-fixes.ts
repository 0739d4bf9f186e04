import { safeFixOf } from '../../base/finding.ts';
import type { Range, Splice } from '../../base/text.ts';
import { keyOrder } from '../../compose/key-order.ts';
import { withEdits } from '../../render/memory-tree.ts';
import type { FileEdit, SourceFile } from '../../render/tree.ts';
import type { Project } from '../../targets/project.ts';
import { routeFix } from '../../targets/route-fix.ts';
import type { EditScope } from '../../targets/route.ts';
import type { Inspection } from './diagnostics.ts';
import { contextOf } from '../../render/context.ts';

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
function fixOnce(scope: EditScope, inspection: Inspection, mayEdit: (file: string) => boolean) {
  const taken = new Map<string, Splice[]>();
  const collides = (edit: FileEdit) =>
    'removed' in edit
      ? taken.size > 0
      : edit.splices.some((splice) => taken.get(edit.file)?.some((one) => touch(splice, one)));
  let applied = 0;
  for (const edits of safeEdits(scope, inspection)) {
    const made = edits.filter((edit) => 'removed' in edit || edit.splices.length > 0);
    if (made.length === 0 || made.some((edit) => !mayEdit(edit.file) || collides(edit))) continue;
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

/** The files after all the safe fixes, each made at its source, and how many there were. */
export async function fixSafely(
  given: readonly SourceFile[],
  {
    mayEdit = () => true,
    ...options
  }: { version?: string; apiVersions?: readonly string[]; mayEdit?: (file: string) => boolean },
  project: Project,
  inspect: (files: readonly SourceFile[]) => Promise<Inspection>,
) {
  const context = contextOf(options);
  let [fixed, applied] = [given, 0];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const inspection = await inspect(fixed);
    const scope = { project, files: project.adopt(fixed), context, targets: inspection.targets };
    const result = fixOnce(scope, inspection, mayEdit);
    if (result.applied === 0) break;
    fixed = result.files;
    applied += result.applied;
  }
  return { files: fixed, applied };
}
