// How Helm lays values over a chart's defaults. As there, maps are changed in place, and
// subcharts share the deeper maps of `global`.
import { clone, isObject, type JsonObject, own, setOwn } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';

/** A chart within a release, under the name that its values have. */
export interface ValuesOwner {
  name: string;
  defaults: JsonObject;
  subcharts: readonly ValuesOwner[];
}

/** Helm does so with the values of a subchart that are not a map. */
export class NotAMap extends Error {
  readonly path: string[];

  constructor(path: string[]) {
    super('These are the values of a subchart, so they must be a map.');
    this.path = path;
  }
}

/** Several values files as one. Matches `MergeMaps`. */
export function overlay(weaker: JsonObject, stronger: JsonObject): JsonObject {
  const both = { ...weaker };
  for (const key in stronger) {
    const [old, value] = [own(both, key), stronger[key]];
    setOwn(both, key, isObject(old) && isObject(value) ? overlay(old, value) : value);
  }
  return both;
}

export const merged = (layers: readonly { value: JsonObject }[]) =>
  layers.reduce((all, { value }) => overlay(all, value), {});

/** Helm merges maps, and takes a list as a whole. So this is the key that holds what a path names. */
export function upToList(path: Path): Path {
  const item = path.findIndex((step) => typeof step === 'number');
  return item < 0 ? path : path.slice(0, item);
}

function dropNulls(map: JsonObject): void {
  for (const key in map) {
    const value = map[key];
    if (value === null) delete map[key];
    else if (isObject(value)) dropNulls(value);
  }
}

/** Gives `target` what it lacks. Unless nulls are kept, one deletes the key that it stands over. */
export function fillIn(target: JsonObject, source: JsonObject, keepsNulls: boolean): JsonObject {
  for (const key in source) {
    const [old, value] = [own(target, key), source[key]];
    if (old === undefined) setOwn(target, key, value);
    else if (old === null && value !== null && !keepsNulls) delete target[key];
    else if (isObject(old) && isObject(value)) fillIn(old, value, keepsNulls);
  }
  return target;
}

function shareGlobals(child: JsonObject, parent: JsonObject): void {
  const { global: ours = {} } = child;
  const { global: theirs = {} } = parent;
  if (!isObject(ours) || !isObject(theirs)) return;
  for (const key in theirs) {
    const [old, value] = [own(ours, key), theirs[key]];
    if (!isObject(value)) {
      if (!isObject(old)) setOwn(ours, key, value);
    } else if (old === undefined || isObject(old))
      setOwn(ours, key, fillIn({ ...value }, old ?? {}, true));
  }
  child.global = ours;
}

function coalesceInto(
  values: JsonObject,
  owner: ValuesOwner,
  keepsNulls: boolean,
  path: string[],
): void {
  const defaults = clone(owner.defaults);
  for (const key in defaults) {
    const [given, value] = [own(values, key), defaults[key]];
    // A null for a subchart must last until that chart's own defaults are laid under it.
    const keeps =
      keepsNulls || (given !== undefined && owner.subcharts.some(({ name }) => name === key));
    if (isObject(value) && !keeps) dropNulls(value);
    if (given === undefined && (keeps || value !== null)) setOwn(values, key, value);
    else if (given === null && !keepsNulls) delete values[key];
    else if (isObject(given) && isObject(value)) fillIn(given, value, keeps);
  }
  for (const subchart of owner.subcharts) {
    if (own(values, subchart.name) === undefined) setOwn(values, subchart.name, {});
    const inner = own(values, subchart.name);
    if (!isObject(inner)) throw new NotAMap([...path, subchart.name]);
    shareGlobals(inner, values);
    coalesceInto(inner, subchart, keepsNulls, [...path, subchart.name]);
  }
}

/** Matches `CoalesceValues`, or where nulls are kept, `MergeValues`. */
export function coalesce(owner: ValuesOwner, given: JsonObject, keepsNulls = false): JsonObject {
  const values = clone(given);
  coalesceInto(values, owner, keepsNulls, []);
  return values;
}
