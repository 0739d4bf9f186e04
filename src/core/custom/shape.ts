import type { JsonObject } from '../base/json.ts';
import { remembered } from '../base/memo.ts';
import { builtInSchema } from '../schema/built-in.ts';
import type { Field, Shape, StructShape } from '../schema/shape.ts';
import type { KindId, KindSchema } from '../schema/table.ts';
import { findDefinition, readDefinition, servedVersion } from './definition.ts';
import { type Schema, valueSchema } from '../schema/openapi/schema.ts';

const RESOURCE_FIELDS = { apiVersion: 'string', kind: 'string', metadata: 'ObjectMeta' };

function structOf(schema: Schema, name: string, isResource: boolean): StructShape {
  const fields = new Map<string, Field>();
  if (isResource) {
    for (const [key, type] of Object.entries(RESOURCE_FIELDS)) {
      const shape = builtInSchema.shape(type);
      fields.set(key, { name: key, shape, presence: 'pointer', required: key !== 'metadata' });
    }
  }
  for (const [key, property] of Object.entries(schema.properties ?? {})) {
    if (fields.has(key)) continue;
    fields.set(key, {
      name: key,
      shape: shapeOf(property),
      presence: 'pointer',
      required: property.default === undefined && (schema.required?.includes(key) ?? false),
      description: property.description,
      default: property.default,
    });
  }
  return { type: 'struct', name, fields, alwaysPresent: [] };
}

function objectShape(schema: Schema): Shape {
  const isResource = schema['x-kubernetes-embedded-resource'] ?? false;
  if (schema.properties || isResource) return structOf(schema, '', isResource);
  const values = valueSchema(schema);
  if (values) return { type: 'map', value: shapeOf(values) };
  const takesAnything =
    schema.additionalProperties || schema['x-kubernetes-preserve-unknown-fields'];
  return takesAnything ? { type: 'map', value: { type: 'any' } } : structOf(schema, '', false);
}

export function shapeOf(schema: Schema): Shape {
  if (schema['x-kubernetes-int-or-string']) return { type: 'intOrString' };
  switch (schema.type) {
    case 'object':
      return objectShape(schema);
    case 'array':
      return { type: 'list', item: shapeOf(schema.items ?? {}) };
    case 'string':
      return {
        type: 'string',
        choices: schema.enum?.filter((choice) => typeof choice === 'string'),
      };
    case 'integer':
      return { type: schema.format === 'int32' ? 'int32' : 'int64' };
    case 'number':
    case 'boolean':
      return { type: schema.type };
    default:
      return { type: 'any' };
  }
}

const kinds = new WeakMap<Schema, KindSchema>();

/**
 * The shape of a custom kind, with its descriptions, choices and defaults, for forms, completion and
 * hover. `definitions` are the workspace's CustomResourceDefinitions as written, valid or not. The
 * result is the same object until its definition changes. This module loads neither CEL nor RE2.
 */
export function customKindSchema(
  definitions: readonly JsonObject[],
  { apiVersion, kind }: KindId,
): KindSchema | undefined {
  const written = findDefinition(definitions, { apiVersion, kind });
  const definition = written && readDefinition(written).object;
  const schema = definition && servedVersion(definition, apiVersion)?.schema?.openAPIV3Schema;
  if (!schema) return undefined;
  const namespaced = definition.spec.scope !== 'Cluster';
  return remembered(kinds, schema, () => ({
    apiVersion,
    kind,
    namespaced,
    shape: structOf(schema, kind, true),
  }));
}

/** The kinds that the definitions serve, for completing `apiVersion` and `kind`. */
export function customKinds(definitions: readonly JsonObject[]): KindId[] {
  return definitions.flatMap((written) => {
    const { group, names, versions = [] } = readDefinition(written).object.spec;
    return versions
      .filter((version) => version.served && version.name && group && names.kind)
      .map((version) => ({ apiVersion: `${group}/${version.name}`, kind: names.kind }));
  });
}
