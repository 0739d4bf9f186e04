import { own } from '../../base/json.ts';
import { quoted } from '../../base/wording.ts';
import type { Cursor, Rule } from '../../rules/cursor.ts';
import { anywhere, type Schema } from '../../schema/openapi/schema.ts';
import { eachBranch, eachChild, inProperty } from './walk.ts';

const TYPES = ['array', 'boolean', 'integer', 'number', 'object', 'string'];
const UNSUPPORTED = [
  'id',
  '$ref',
  'additionalItems',
  'patternProperties',
  'definitions',
  'dependencies',
] as const;

export const hasUnsupportedKeyword = anywhere(
  (schema) => schema.$schema !== undefined || UNSUPPORTED.some((key) => schema[key] !== undefined),
);

function requireType({ type }: Schema, at: Cursor<Schema>, wanted: string, keyword: string): void {
  const message = `${keyword} needs “type: ${wanted}”.`;
  if (!type) at.required('type', message);
  else if (type !== wanted) at.invalid('type', message);
}

const validateSetItems: Rule<Schema> = (items, at) => {
  const message = 'The items of a set compare as a whole. Make this atomic.';
  if (items.type === 'array' && (items['x-kubernetes-list-type'] ?? 'atomic') !== 'atomic')
    at.invalid('x-kubernetes-list-type', message);
  if (items.type === 'object' && items['x-kubernetes-map-type'] !== 'atomic')
    at.invalid('x-kubernetes-map-type', message);
};

const validateKey: Rule<Schema, boolean> = (key, at, isRequired) => {
  if (key.type === 'array' || key.type === 'object')
    at.invalid('type', 'A list’s key must be text, a number or a boolean.');
  if (!isRequired && key.default === undefined)
    at.required('default', 'A list’s key must be required, or have a default.');
  if (key.nullable) at.forbidden('nullable', 'A list’s key cannot be nullable.');
};

function validateMapList({ items, ...list }: Schema, at: Cursor<Schema>): void {
  const keys = list['x-kubernetes-list-map-keys'] ?? [];
  if (keys.length === 0)
    at.required('x-kubernetes-list-map-keys', 'Name the fields that tell the items apart.');
  if (!items) return at.required('items', 'Describe the list’s items.');
  if (items.type !== 'object')
    return at.invalid(['items', 'type'], 'The items of a map list are objects.');
  if (new Set(keys).size < keys.length)
    at.invalid('x-kubernetes-list-map-keys', 'Name each key once.');
  for (const key of keys) {
    if (!own(items.properties, key))
      at.invalid('x-kubernetes-list-map-keys', `The items have no field ${quoted(key)}.`);
    const isRequired = items.required?.includes(key) ?? false;
    at.field('items', (_, inItems) =>
      inProperty(inItems, key, (schema, inKey) => validateKey(schema, inKey, isRequired)),
    );
  }
}

function validateListType(schema: Schema, at: Cursor<Schema>): void {
  const type = schema['x-kubernetes-list-type'];
  if (schema['x-kubernetes-list-map-keys']?.length && type !== 'map') {
    const message = 'Keys need “x-kubernetes-list-type: map”.';
    if (type === undefined) at.required('x-kubernetes-list-type', message);
    else at.invalid('x-kubernetes-list-type', message);
  }
  if (type === undefined) return;
  requireType(schema, at, 'array', 'x-kubernetes-list-type');
  at.oneOf('x-kubernetes-list-type', ['atomic', 'set', 'map']);
  if (type === 'set' && schema.type === 'array') at.field('items', validateSetItems);
  if (type === 'map') validateMapList(schema, at);
  if ((type === 'set' || type === 'map') && schema.items?.nullable)
    at.forbidden(['items', 'nullable'], `The items of a ${type} list cannot be nullable.`);
}

/** Matches ValidateCustomResourceDefinitionOpenAPISchema, apart from rules. */
export const validateKeywords: Rule<Schema> = (schema, at) => {
  at.oneOf('type', TYPES);
  if (schema.type === 'null') at.forbidden('type', 'Use “nullable: true” instead.');
  for (const key of UNSUPPORTED) {
    if (schema[key] !== undefined)
      at.forbidden(key, `A definition cannot use ${key}. Write the schema out in place.`, {
        onKey: true,
      });
  }
  if (schema.uniqueItems) at.forbidden('uniqueItems', 'Use “x-kubernetes-list-type: set” instead.');
  const { additionalProperties: values = true, properties } = schema;
  if (values !== true && Object.keys(properties ?? {}).length > 0)
    at.forbidden('additionalProperties', 'Use either properties or additionalProperties.', {
      onKey: true,
    });
  if (schema['x-kubernetes-preserve-unknown-fields'] === false)
    at.invalid('x-kubernetes-preserve-unknown-fields', 'Set this to true, or remove it.');
  if (schema['x-kubernetes-map-type'] !== undefined)
    requireType(schema, at, 'object', 'x-kubernetes-map-type');
  at.oneOf('x-kubernetes-map-type', ['atomic', 'granular']);
  validateListType(schema, at);
  eachBranch(schema, at, validateKeywords, undefined);
  eachChild(schema, at, validateKeywords, undefined);
};
