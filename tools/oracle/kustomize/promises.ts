import type { Intent } from '../../../src/core/base/intent.ts';
import { deepEqual, type JsonObject } from '../../../src/core/base/json.ts';
import { DEFAULT_VERSION } from '../../../src/core/base/versions.ts';
import { classify } from '../../../src/core/files/classify.ts';
import { withEdits } from '../../../src/core/render/memory-tree.ts';
import type { Build, TargetObject } from '../../../src/core/render/object.ts';
import type { SourceFile } from '../../../src/core/render/tree.ts';
import { findTargets } from '../../../src/core/targets/find.ts';
import { Project } from '../../../src/core/targets/project.ts';
import { missedPath, routeEdit } from '../../../src/core/targets/route.ts';
import { diffIntents } from '../../../src/core/yaml/diff.ts';

const context = { version: DEFAULT_VERSION };

export interface Workbench {
  files: readonly SourceFile[];
  targets: readonly Build[];
  project: Project;
  /** Knows nothing of the edits that `project` has routed, as after a reload. */
  stranger: Project;
  /** What the real program makes of a folder among these files. */
  realBuild(files: readonly SourceFile[], folder: string): JsonObject[] | null;
}

export interface Outcome {
  refused?: string;
  /** The promise that it breaks. */
  broken?: string;
  /** Putting the value back restores the files, even with no memory of the edit. */
  isUndoneByStranger?: boolean;
  edited?: readonly SourceFile[];
}

const textsOf = (files: readonly SourceFile[]) =>
  Object.fromEntries(files.map(({ name, text }) => [name, text]));

/** Makes one edit as the page does, and holds it to the three promises. */
export function tryEdit(
  bench: Workbench,
  own: Build,
  chosen: TargetObject,
  intent: Intent,
): Outcome {
  const { files, targets, project, stranger } = bench;
  const { target } = own;
  const before = chosen.value ?? {};
  const object =
    project.build(target, files, context)?.objects.find(({ id }) => id === chosen.id) ?? chosen;
  const { edits, refused } = routeEdit({ project, files, context, targets }, object, [intent], {
    shared: 'detach',
  });
  if (refused) return { refused: refused.message };
  const edited = withEdits(files, edits);

  const index =
    project.build(target, edited, context)?.objects.findIndex(({ id }) => id === object.id) ?? -1;
  if (missedPath(before, [intent], bench.realBuild(edited, target.folder)?.[index]))
    return { edited, broken: 'The object does not have the value.' };
  const others = targets.filter(
    (other) => other !== own && edits.some(({ file }) => other.reads.has(file)),
  );
  if (
    others.some(
      ({ target: { folder } }) =>
        !deepEqual(bench.realBuild(files, folder), bench.realBuild(edited, folder)),
    )
  )
    return { edited, broken: 'Another target changes.' };

  const isUndoneBy = (one: Project) => {
    const now = one.build(target, edited, context)?.objects[index];
    // A hash follows the data by itself.
    const back = diffIntents(now?.value, before).filter(
      ({ path }) => path.join() !== 'metadata,name' || intent.path.join() === path.join(),
    );
    const undone =
      now &&
      routeEdit({ project: one, files: edited, context, targets }, now, back, { shared: 'detach' })
        .edits;
    return undone !== undefined && deepEqual(textsOf(withEdits(edited, undone)), textsOf(files));
  };
  if (!isUndoneBy(project)) return { edited, broken: 'Putting the value back leaves a trace.' };
  return { edited, isUndoneByStranger: isUndoneBy(stranger) };
}

export async function openBench(
  files: readonly SourceFile[],
  realBuild: Workbench['realBuild'],
): Promise<Workbench> {
  const [project, stranger] = [new Project(), new Project()];
  const found = findTargets(classify(files)).filter(({ renderer }) => renderer === 'kustomize');
  for (const one of [project, stranger]) await one.load(found);
  const targets = found.flatMap((target) => project.build(target, files, context) ?? []);
  return { files, targets, project, stranger, realBuild };
}
