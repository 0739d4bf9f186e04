import { isObject, type JsonObject, setOwn, stringAt, valueAt } from '../base/json.ts';
import { memoByObject, remembered } from '../base/memo.ts';
import type { Path } from '../base/path.ts';
import type { Index } from '../rules/surroundings.ts';
import { builtInSchema } from '../schema/built-in.ts';
import { decode, type DecodeFault } from '../schema/decode.ts';
import type * as Api from '../schema/generated/types.ts';
import { type Field, type Shape, shapeAt, type StructShape } from '../schema/shape.ts';
import { groupOf, type KindId } from '../schema/table.ts';
import type { Schema } from '../schema/openapi/schema.ts';

export const DEFINITION: KindId = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
};

export interface Version extends Omit<Api.CustomResourceDefinitionVersion, 'schema'> {
  schema?: { openAPIV3Schema?: Schema };
}

export interface DefinitionSpec extends Omit<Api.CustomResourceDefinitionSpec, 'versions'> {
  versions?: Version[];
}

export interface Definition extends Omit<Api.CustomResourceDefinition, 'spec'> {
  spec: DefinitionSpec;
}

export interface ReadDefinition {
  /** Shared by all who ask: copy before changing anything. */
  object: JsonObject & Definition;
  faults: DecodeFault[];
}

/** The server reads what is under `items` and `additionalProperties` leniently. */
const LENIENT = 'LenientSchema';

/** The built-in shape, with schemas in the places where the published one says "anything". */
function createDefinitionShape(): StructShape {
  const [strictCopies, lenientCopies] = [new Map<Shape, Shape>(), new Map<Shape, Shape>()];
  const anySchema = builtInSchema.shape('JSONSchemaProps');

  function copyField(field: Field, owner: Shape, lenient: boolean): Field {
    if (owner === anySchema && ['items', 'additionalProperties'].includes(field.name))
      return { ...field, shape: copy(anySchema, true) };
    const presence = field.shape.type === 'any' ? 'pointer' : field.presence;
    return { ...field, presence, shape: copy(field.shape, lenient) };
  }

  function copy(shape: Shape, lenient: boolean): Shape {
    if (shape.type === 'list') return { ...shape, item: copy(shape.item, lenient) };
    if (shape.type === 'map') return { ...shape, value: copy(shape.value, lenient) };
    if (shape.type !== 'struct') return shape;
    const copies = lenient ? lenientCopies : strictCopies;
    const known = copies.get(shape);
    if (known) return known;
    const fields = new Map<string, Field>();
    const created = { ...shape, name: lenient ? LENIENT : shape.name, fields };
    copies.set(shape, created);
    for (const [key, field] of shape.fields) fields.set(key, copyField(field, shape, lenient));
    return created;
  }

  return copy(builtInSchema.shape(DEFINITION.kind), false) as StructShape;
}

let cachedShape: StructShape | undefined;
export const definitionShape = () => (cachedShape ??= createDefinitionShape());

function isLenient(path: Path): boolean {
  const shape = shapeAt(definitionShape(), path);
  return shape?.type === 'struct' && shape.name === LENIENT;
}

function setDefaults(spec: DefinitionSpec): void {
  const { names } = spec;
  if (names.kind) {
    names.singular ??= names.kind.toLowerCase();
    names.listKind ??= `${names.kind}List`;
  }
  spec.conversion ??= { strategy: 'None' };
  const service = spec.conversion.webhook?.clientConfig?.service;
  if (service) service.port ??= 443;
}

function decodeDefinition(written: JsonObject): ReadDefinition {
  const switches: { parent: Path; value: boolean }[] = [];
  const decoded = decode(written, definitionShape(), (fault) => {
    const parent = fault.path.slice(0, -1);
    if (fault.type === 'unknownField') return isLenient(parent);
    const { path, value } = fault;
    if (path.at(-1) !== 'additionalProperties' || typeof value !== 'boolean') return false;
    if (!isLenient(path) || shapeAt(definitionShape(), parent)?.type !== 'struct') return false;
    switches.push({ parent, value });
    return true;
  });
  for (const { parent, value } of switches) {
    const holder = valueAt(decoded.object, parent);
    if (isObject(holder)) setOwn(holder, 'additionalProperties', value);
  }
  const object = decoded.object as JsonObject & Definition;
  setDefaults(object.spec);
  return { object, faults: decoded.faults };
}

const readSpec = memoByObject((spec: JsonObject) => decodeDefinition({ spec }));

/** Decodes a definition, however broken. Overlays share a large `spec`, so each is decoded once. */
export const readDefinition = memoByObject((written: JsonObject): ReadDefinition => {
  if (!isObject(written.spec)) return decodeDefinition(written);
  const [rest, own] = [decodeDefinition({ ...written, spec: {} }), readSpec(written.spec)];
  rest.object.spec = own.object.spec;
  return { object: rest.object, faults: rest.faults.concat(own.faults) };
});

export const definedKind = (written: JsonObject) =>
  stringAt(written, ['spec', 'names', 'kind']) ?? '';

/** By group, then by kind. Of two definitions of one kind, the later is applied last and wins. */
export const indexDefinitions = memoByObject((all: readonly JsonObject[]) => {
  const groups = new Map<string, Map<string, JsonObject>>();
  for (const one of all) {
    const group = stringAt(one, ['spec', 'group']);
    if (group && one.apiVersion === DEFINITION.apiVersion)
      remembered(groups, group, () => new Map()).set(definedKind(one), one);
  }
  return groups;
});

export const findDefinition = (all: readonly JsonObject[], { apiVersion, kind }: KindId) =>
  indexDefinitions(all).get(groupOf(apiVersion))?.get(kind);

export const defining: Index<KindId, JsonObject> = (all) => (id) =>
  [findDefinition(all, id) ?? []].flat();

export function servedVersion({ spec }: Definition, apiVersion: string): Version | undefined {
  return spec.versions?.find(
    ({ name, served }) => served && apiVersion === `${spec.group}/${name}`,
  );
}

export const schemasOf = ({ versions = [] }: DefinitionSpec): Schema[] =>
  versions.flatMap((version) => version.schema?.openAPIV3Schema ?? []);
