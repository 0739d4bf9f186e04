import type { Intent } from '../base/intent.ts';
import { deepEqual, type JsonObject } from '../base/json.ts';
import { formatPath } from '../base/path.ts';
import { someOf } from '../base/wording.ts';
import { withEdits } from '../render/memory-tree.ts';
import { type Build, declarationOf, type TargetObject } from '../render/object.ts';
import type { Refusing, RenderContext, Routed, RouteOptions } from '../render/renderer.ts';
import { agreeAt, newError, pathsDecidedBy, refuse, routeWritten } from '../render/routing.ts';
import type { FileEdit, SourceFile } from '../render/tree.ts';
import { applyIntents, type EditOptions } from '../yaml/edit.ts';
import type { Project } from './project.ts';
import { dependentsOf, idsOf, type KnownTarget } from './sharing.ts';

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

export type RoutedEdit = Refusing | (Outcome & { refused?: undefined });

const GONE = 'This object is no longer there.';

/** The first path at which an object does not have what the intents gave it. */
export function missedPath(before: JsonObject, intents: readonly Intent[], after?: JsonObject) {
  const wanted = applyIntents(before, intents);
  return intents.flatMap(pathsDecidedBy).find((path) => !after || !agreeAt(wanted, after, path));
}

const valuesOf = (build: Build | undefined) => build?.objects.map(({ value }) => value);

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
    const error = newError(was?.findings, is?.findings);
    if (error) return refuse(`${one.target.id} would no longer build. ${error.message}`, [], error);
    if (one !== own && !deepEqual(valuesOf(was), valuesOf(is))) changed.push(one);
  }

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
  const { id, written, value = {} } = object;
  const parser = scope.project.documents.parseEdited;
  if (written) return routeWritten(object, intents, { ...options, parser });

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
