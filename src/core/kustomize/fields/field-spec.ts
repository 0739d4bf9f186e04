import { childOf, isObject, type Json } from '../../base/json.ts';
import type { Key, Path } from '../../base/path.ts';
import { fail } from '../build/fault.ts';
import { type Gvk, isOfKind } from '../build/identity.ts';
import { type Resource, withBody } from '../build/resource.ts';
import type { Spot } from '../trace/spot.ts';
import { child, flagIn, isAbsent, made, mapChildren, textIn } from '../trace/traced.ts';
import { type Traced, withChild } from '../trace/traced.ts';

/** A field of some kinds. Its path leads through every item of the lists on its way. */
export interface FieldSpec extends Gvk {
  path: string;
  steps: readonly string[];
  create: boolean;
  /** Where a user wrote it. */
  by?: Spot;
}

/** Matches `PathSplitter`: a backslash keeps the next delimiter in the key. */
export function splitPath(path: string, delimiter: '/' | '.'): string[] {
  const parts = path.split(delimiter === '/' ? /(?<!\\)\// : /(?<!\\)\./);
  if (parts.length > 1 && parts[0] === '') parts.shift();
  return parts.map((part) => part.replaceAll(`\\${delimiter}`, delimiter));
}

export function fieldSpec(gvk: Partial<Gvk>, path: string, create = false, by?: Spot): FieldSpec {
  const { group = '', version = '', kind = '' } = gvk;
  return { group, version, kind, path, steps: splitPath(path, '/'), create, by };
}

export const gvkIn = (written: Traced): Gvk => ({
  group: textIn(written, 'group'),
  version: textIn(written, 'version'),
  kind: textIn(written, 'kind'),
});

export const readFieldSpec = (written: Traced) =>
  fieldSpec(gvkIn(written), textIn(written, 'path'), flagIn(written, 'create'), written.by);

export interface FieldChange {
  /** Whoever asks for the change. */
  by: Spot;
  /** What a missing field starts as, where the spec creates it. Unset, none is created. */
  blank?: Json;
  /** `path` holds only during the call. */
  change(field: Traced, path: Path): Traced;
}

function visit(
  node: Traced,
  spec: FieldSpec,
  depth: number,
  how: FieldChange,
  path: Key[],
): Traced {
  const inside = (part: Traced, key: Key, next: number) => {
    path.push(key);
    const changed = visit(part, spec, next, how, path);
    path.pop();
    return changed;
  };
  const step = spec.steps[depth];
  if (step === undefined) return how.change(node, path);
  if (isAbsent(node)) return node;
  if (Array.isArray(node.value))
    return mapChildren(node, (item, index) => inside(item, index, depth));
  if (!isObject(node.value))
    fail(node.by, `kustomize looks for ${spec.path} here, so this must be a map or a list.`);
  const isList = step.endsWith('[]');
  const key = (isList ? step.slice(0, -2) : step).trim();
  if (key === '') fail(spec.by ?? how.by, `The path "${spec.path}" has an empty step.`);
  if (/^(?:\d+|\*|\[.*\])$/.test(key))
    fail(spec.by ?? how.by, `The path ${spec.path} cannot pick items of a list. Leave out ${key}.`);
  const creates = spec.create && how.blank !== undefined && !isList;
  if (!creates && childOf(node.value, key) === undefined) return node;
  const field = child(node, key);
  const blank = isList ? [] : depth === spec.steps.length - 1 ? how.blank : {};
  const start = isAbsent(field) && (creates || isList) ? made(blank, how.by) : field;
  const next = inside(start, key, depth + 1);
  return next === field ? node : withChild(node, key, next);
}

/** Matches `fieldspec.Filter`, whatever the kind of the object. */
export const changeField = (body: Traced, spec: FieldSpec, how: FieldChange) =>
  visit(body, spec, 0, how, []);

export function changeFields(
  resource: Resource,
  specs: readonly FieldSpec[],
  how: FieldChange,
): Resource {
  let { body } = resource;
  for (const spec of specs) if (isOfKind(resource.id, spec)) body = changeField(body, spec, how);
  return withBody(resource, body);
}
