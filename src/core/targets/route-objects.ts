import type { JsonObject } from '../base/json.ts';
import { declarationOf, type ObjectId, type TargetObject } from '../render/object.ts';
import type { RouteOptions } from '../render/renderer.ts';
import { refuse } from '../render/routing.ts';
import { type EditScope, type RoutedEdit, tryEdits } from './route.ts';

/** The edits after which a target has one more object, and that object. With `toBase`, it joins the base of `beside`. */
export function routeAddition(
  scope: EditScope,
  target: string,
  value: JsonObject,
  options: RouteOptions & { beside?: TargetObject },
): RoutedEdit & { added?: ObjectId } {
  const base = options.toBase ? options.beside?.home : undefined;
  const tried = tryEdits(
    scope,
    target,
    options,
    (build, all) =>
      build.add?.(value, all, base) ?? refuse(`Add objects to ${target} in its YAML.`),
  );
  if (tried.refused) return tried;
  const known = new Set(tried.before.objects.map(({ id }) => id));
  const { edits, files } = tried;
  return { edits, files, added: tried.after.objects.find(({ id }) => !known.has(id))?.id };
}

/** The edits after which a target lacks an object, and no other. */
export function routeRemoval(
  scope: EditScope,
  object: TargetObject,
  options: RouteOptions,
): RoutedEdit {
  const { target } = declarationOf(object.id);
  const byHand = refuse(`Remove this object from ${target} in the YAML.`, [], object.home);
  const tried = tryEdits(scope, target, options, (_build, all) => object.remove?.(all) ?? byHand);
  if (tried.refused) return tried;
  const { edits, files, before, after } = tried;
  return after.objects.length === before.objects.length - 1 ? { edits, files } : byHand;
}
