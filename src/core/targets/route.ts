import { isError } from '../base/finding.ts';
import type { Intent } from '../base/intent.ts';
import { deepEqual, isEmpty, type Json, type JsonObject, valueAt } from '../base/json.ts';
import { formatPath, type Path } from '../base/path.ts';
import { shift } from '../base/text.ts';
import { someOf } from '../base/wording.ts';
import { withEdits } from '../render/memory-tree.ts';
import { type Build, declarationOf, type TargetObject } from '../render/object.ts';
import type { RenderContext, Routed, RouteOptions } from '../render/renderer.ts';
import type { FileEdit, FileRange, SourceFile } from '../render/tree.ts';
import { applyIntents, editDocument, type EditOptions } from '../yaml/edit.ts';
import type { Project } from './project.ts';
import { dependentsOf, type KnownTarget } from './sharing.ts';

/** The workspace that an edit is made in. */
export interface EditScope {
  project: Project;
  files: readonly SourceFile[];
  context: RenderContext;
  targets: readonly KnownTarget[];
}

export type ObjectEditOptions = RouteOptions & Pick<EditOptions, 'earlier' | 'rescueAbove'>;

export interface Outcome {
  edits: FileEdit[];
  /** The files that result, where they were rendered. */
  files?: readonly SourceFile[];
  /** The target's other objects that change along. */
  alongWith?: TargetObject[];
  /** The other targets that change. */
  alsoIn?: string[];
}

type Refusing = Exclude<Routed, { refused?: undefined }>;

export type RoutedEdit = Refusing | (Outcome & { refused?: undefined });

const GONE = 'This object is no longer there.';

export const refuse = (message: string, path: Path = [], at?: FileRange): Refusing => ({
  refused: { reason: 'unsafe', message, path },
  at: at && { file: at.file, range: at.range },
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

function newError(before: Build | undefined, after: Build | undefined) {
  const [known = [], errors = []] = [before, after].map((one) => one?.findings.filter(isError));
  if (errors.length <= known.length) return undefined;
  return errors.find(({ message }) => !known.some((one) => one.message === message)) ?? errors[0];
}

/**
 * Renders a target and those that share its files again, after the edits that `route` gives. None
 * may break, and no other may change unless the user chose the shared place.
 */
export function tryEdits(
  { project, files, context, targets }: EditScope,
  targetId: string,
  options: RouteOptions,
  route: (build: Build, options: RouteOptions) => Routed,
): Refusing | (Outcome & { before: Build; after: Build; refused?: undefined }) {
  const own = targets.find(({ target }) => target.id === targetId);
  const before = own && project.build(own.target, files, context);
  if (!own || !before) return refuse(GONE);
  // What renders the Flux or Argo CD object that defines this target changes with that object.
  const others = targets.filter(
    (one) => one !== own && one.target.id !== own.target.definedBy?.within?.id,
  );
  const isShared = (file: string) => others.some(({ reads }) => reads.has(file));
  const routed = route(before, { ...options, isShared });
  if (routed.refused) return routed;

  const edited = withEdits(files, routed.edits);
  const after = project.build(own.target, edited, context) ?? before;
  const mayChange = options.toBase ? targets : dependentsOf(own, targets);
  const changed: KnownTarget[] = [];
  for (const one of [own, ...others]) {
    if (one !== own && !routed.edits.some(({ file }) => one.reads.has(file))) continue;
    const [was, is] = [files, edited].map((all) => project.build(one.target, all, context));
    const error = newError(was, is);
    if (error) return refuse(`${one.target.id} would no longer build. ${error.message}`, [], error);
    if (one !== own && !deepEqual(valuesOf(was), valuesOf(is))) changed.push(one);
  }
  const idsOf = (some: KnownTarget[]) => some.map(({ target }) => target.id);
  const unasked = idsOf(changed.filter((one) => !mayChange.includes(one)));
  if (unasked.length > 0) return refuse(`That would also change ${someOf(unasked)}.`);
  return { edits: routed.edits, files: edited, alsoIn: idsOf(changed), before, after };
}

/** The edits to sources that carry out intents on an object. A rendered one must then have the values asked for. */
export function routeEdit(
  scope: EditScope,
  object: TargetObject,
  intents: readonly Intent[],
  options: ObjectEditOptions = {},
): RoutedEdit {
  const { id, written, home, value = {} } = object;
  if (written) {
    const parser = scope.project.documents.parseEdited;
    const result = editDocument(written.text, object.item, intents, { ...options, parser });
    if (result.refused) return result;
    const splices = result.splices.map((splice) => shift(splice, home.range.start));
    return { edits: [{ file: home.file, splices }] };
  }

  const { target } = declarationOf(id);
  const tried = tryEdits(
    scope,
    target,
    options,
    (_build, all) => object.route?.(intents, all) ?? refuse(GONE),
  );
  if (tried.refused) return tried;
  const { before, after, ...outcome } = tried;
  const next = new Map(after.objects.map((one) => [one.id, one.value]));
  const missed = missedPath(value, intents, next.get(id));
  if (missed) {
    const message = `${target} would not give ${formatPath(missed)} that value. Change it in the YAML.`;
    return refuse(message, missed, object.locate(missed)[0]);
  }
  const alongWith = before.objects.filter(
    (one) => one.id !== id && !deepEqual(one.value, next.get(one.id)),
  );
  return { ...outcome, alongWith };
}
