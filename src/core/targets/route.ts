import type { Intent } from '../base/intent.ts';
import { deepEqual, isEmpty, type Json, type JsonObject, valueAt } from '../base/json.ts';
import { formatPath, type Path } from '../base/path.ts';
import { shift } from '../base/text.ts';
import { listOf } from '../base/wording.ts';
import { withEdits } from '../render/memory-tree.ts';
import { type Build, declarationOf, type TargetObject } from '../render/object.ts';
import type { RenderContext, Routed, RouteOptions } from '../render/renderer.ts';
import type { SourceFile } from '../render/tree.ts';
import { applyIntents, editDocument, type EditOptions } from '../yaml/edit.ts';
import type { Project } from './project.ts';

/** The workspace that an edit is made in. */
export interface EditScope {
  project: Project;
  files: readonly SourceFile[];
  context: RenderContext;
  targets: readonly Pick<Build, 'target' | 'reads'>[];
}

export type ObjectEditOptions = RouteOptions & Pick<EditOptions, 'earlier' | 'rescueAbove'>;

/** With the files that result, where they were rendered, and the target's other objects that change along. */
export type RoutedEdit = Routed & { files?: readonly SourceFile[]; alongWith?: TargetObject[] };

const refuse = (message: string, path: Path = []): Routed => ({
  refused: { reason: 'unsafe', message, path },
});

/** What an intent decides: a value, or where items shift, their whole list. */
function pathsDecidedBy(intent: Intent): Path[] {
  const around = (path: Path) => (typeof path.at(-1) === 'number' ? path.slice(0, -1) : path);
  if (intent.op === 'set') return [intent.path];
  if (intent.op === 'rename') return [intent.path, intent.path.with(-1, intent.key)];
  return intent.op === 'move' ? [around(intent.path), around(intent.to)] : [around(intent.path)];
}

const areAlike = (a: Json | undefined, b: Json | undefined) =>
  deepEqual(a, b) || (isEmpty(a) && isEmpty(b));

/** The first path at which an object does not have what the intents gave it. */
export function missedPath(before: JsonObject, intents: readonly Intent[], after?: JsonObject) {
  const wanted = applyIntents(before, intents);
  return intents
    .flatMap(pathsDecidedBy)
    .find((path) => !after || !areAlike(valueAt(wanted, path), valueAt(after, path)));
}

const valuesOf = (build: Build | undefined) => build?.objects.map(({ value }) => value);

/**
 * The edits to sources that carry out intents on an object. A rendered object is rendered again
 * first: it must then have the values asked for, and no other target may have changed.
 */
export function routeEdit(
  { project, files, context, targets }: EditScope,
  object: TargetObject,
  intents: readonly Intent[],
  options: ObjectEditOptions = {},
): RoutedEdit {
  const { written, home, value = {} } = object;
  if (written) {
    const parser = project.documents.parseEdited;
    const result = editDocument(written.text, object.item, intents, { ...options, parser });
    if (result.refused) return result;
    const splices = result.splices.map((splice) => shift(splice, home.range.start));
    return { edits: [{ file: home.file, splices }] };
  }

  const own = targets.find(({ target }) => target.id === declarationOf(object.id).target);
  // What renders the Flux or Argo CD object that defines this target changes with that object.
  const others = targets.filter(
    (one) => one !== own && one.target.id !== own?.target.definedBy?.within?.id,
  );
  const isShared = (file: string) => others.some(({ reads }) => reads.has(file));
  const routed = object.route?.(intents, { ...options, isShared });
  if (!own || !routed) return refuse('This object is no longer there.');
  if (routed.refused) return routed;
  const touched = routed.edits.map(({ file }) => file);
  const sharing = options.toBase
    ? []
    : others.filter((one) => touched.some((file) => one.reads.has(file)));
  const render = (all: readonly SourceFile[]) =>
    [own, ...sharing].map(({ target }) => project.build(target, all, context));
  const [before, ...othersBefore] = render(files);
  const edited = withEdits(files, routed.edits);
  const [after, ...othersAfter] = render(edited);

  const next = new Map(after?.objects.map((one) => [one.id, one.value]));
  const missed = missedPath(value, intents, next.get(object.id));
  if (missed) {
    const field = formatPath(missed);
    return refuse(
      `${own.target.id} would not give ${field} that value. Change it in the YAML.`,
      missed,
    );
  }
  const changed = sharing.filter(
    (_target, index) => !deepEqual(valuesOf(othersBefore[index]), valuesOf(othersAfter[index])),
  );
  if (changed.length > 0)
    return refuse(
      `That would also change ${listOf(
        changed.map(({ target }) => target.id),
        'and',
      )}.`,
    );
  const alongWith = before?.objects.filter(
    (one) => one.id !== object.id && !deepEqual(one.value, next.get(one.id)),
  );
  return { ...routed, files: edited, alongWith };
}
