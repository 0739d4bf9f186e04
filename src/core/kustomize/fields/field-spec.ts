import { isObject, type Json, own } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import { fail } from '../build/fault.ts';
import { type Gvk, isOfKind } from '../build/identity.ts';
import { type Resource, withBody } from '../build/resource.ts';
import type { Spot } from '../trace/spot.ts';
import { child, flagIn, isAbsent, made, mapChildren, textIn } from '../trace/traced.ts';
import { type Traced, withChild } from '../trace/traced.ts';

interface Step {
  key: string;
  /** Written as `key[]`: a list, which is never created. */
  isList: boolean;
  fault: string | undefined;
}

function stepOf(written: string): Step {
  const isList = written.endsWith('[]');
  const key = (isList ? written.slice(0, -2) : written).trim();
  const picks = /^(?:\d+|\*|\[.*\])$/.test(key)
    ? `cannot pick items of a list. Leave out ${key}`
    : undefined;
  return { key, isList, fault: key ? picks : 'has an empty step' };
}

/** A field of some kinds. Its path leads through every item of the lists on its way. */
export interface FieldSpec extends Gvk {
  path: string;
  steps: readonly Step[];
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
  return { group, version, kind, path, steps: splitPath(path, '/').map(stepOf), create, by };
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
  change(field: Traced, path: Path): Traced;
}

/** Most paths lead nowhere in an object, which its plain value shows at less cost. */
function endsEarly(value: Json | undefined, steps: readonly Step[], depth: number): boolean {
  const step = steps[depth];
  if (value === undefined || !step) return value === undefined;
  if (Array.isArray(value)) return value.every((item) => endsEarly(item, steps, depth));
  return isObject(value) && !step.fault && endsEarly(own(value, step.key), steps, depth + 1);
}

function visit(node: Traced, spec: FieldSpec, depth: number, how: FieldChange, path: Path): Traced {
  const step = spec.steps[depth];
  if (!step) return how.change(node, path);
  const mayCreate = spec.create && how.blank !== undefined;
  if (isAbsent(node) || (!mayCreate && endsEarly(node.value, spec.steps, depth))) return node;
  if (Array.isArray(node.value))
    return mapChildren(node, (item, index) => visit(item, spec, depth, how, [...path, index]));
  if (!isObject(node.value))
    fail(node.by, `kustomize looks for ${spec.path} here, so this must be a map or a list.`);
  const { key, isList, fault } = step;
  if (fault) fail(spec.by ?? how.by, `The path "${spec.path}" ${fault}.`);
  const field = child(node, key);
  if (isList && field.value === undefined) return node;
  const blank = isList ? [] : depth === spec.steps.length - 1 ? how.blank : {};
  const start = isAbsent(field) && (mayCreate || isList) ? made(blank, how.by) : field;
  const next = visit(start, spec, depth + 1, how, [...path, key]);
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
