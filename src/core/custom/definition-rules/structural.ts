import { deepEqual, own } from '../../base/json.ts';
import { type Cursor, HERE, type Rule } from '../../rules/cursor.ts';
import { isBrokenPattern } from '../../base/go/patterns.ts';
import { childSchema, type Schema } from '../../schema/openapi/schema.ts';
import { eachBranch, eachChild, eachPart, hasBranches, inProperty } from './walk.ts';

/** What a branch of `allOf`, `anyOf`, `oneOf` or `not` may not say. */
const NOT_IN_BRANCHES = [
  'type',
  'additionalProperties',
  'default',
  'title',
  'description',
  'nullable',
  'x-kubernetes-preserve-unknown-fields',
  'x-kubernetes-embedded-resource',
  'x-kubernetes-int-or-string',
  'x-kubernetes-list-map-keys',
  'x-kubernetes-list-type',
  'x-kubernetes-map-type',
  'x-kubernetes-validations',
] as const;

const INT_OR_STRING = [{ type: 'integer' }, { type: 'string' }];
const RESOURCE_TYPES = { apiVersion: 'string', kind: 'string', metadata: 'object' };

function validatePattern({ pattern }: Schema, at: Cursor<Schema>): void {
  if (pattern && isBrokenPattern(pattern)) {
    const message =
      'The server cannot read this pattern. It uses RE2, which has no lookahead and no backreferences.';
    at.invalid('pattern', message);
  }
}

const validateBranch: Rule<Schema, Set<Schema>> = (branch, at, exempt) => {
  if (exempt.has(branch)) return;
  for (const key of NOT_IN_BRANCHES) {
    if (branch[key] === undefined) continue;
    at.forbidden(key, `Move ${key} out of allOf, anyOf, oneOf and not, to the field itself.`, {
      onKey: true,
    });
  }
  if (branch.properties?.metadata) {
    at.as('properties[metadata]').forbidden(
      ['properties', 'metadata'],
      'An alternative cannot constrain metadata.',
    );
  }
  validatePattern(branch, at);
  eachBranch(branch, at, validateBranch, exempt);
  eachPart(branch, at, validateBranch, exempt);
};

/** The usual spelling of "a number or text" is the one place where a branch has a type. */
function exemptBranches({ anyOf, allOf }: Schema): Set<Schema> {
  const lists = [anyOf, allOf?.[0]?.anyOf].filter((list) => deepEqual(list, INT_OR_STRING));
  return new Set(lists.flatMap((list) => list ?? []));
}

function validateResource(schema: Schema, at: Cursor<Schema>): void {
  if (!schema.type) {
    if (schema['x-kubernetes-embedded-resource']) at.required('type', 'Add “type: object”.');
  } else if (schema.type !== 'object') {
    at.invalid('type', 'A whole object has “type: object”.');
  }
  if (schema.additionalProperties !== undefined)
    at.forbidden('additionalProperties', 'A whole object cannot be a map. Use properties.');
  for (const [key, type] of Object.entries(RESOURCE_TYPES)) {
    const property = own(schema.properties, key);
    if (property && property.type !== type)
      inProperty(at, key, (_, inner) => inner.invalid('type', `Use “type: ${type}” for ${key}.`));
  }
}

const validateNode: Rule<Schema> = (schema, at) => {
  const isOpen = schema['x-kubernetes-preserve-unknown-fields'];
  const isEmbedded = schema['x-kubernetes-embedded-resource'];
  if (schema['x-kubernetes-int-or-string']) {
    const message = 'This does not go with x-kubernetes-int-or-string. Remove one of the two.';
    if (isOpen) at.invalid('x-kubernetes-preserve-unknown-fields', message);
    if (isEmbedded) at.invalid('x-kubernetes-embedded-resource', message);
  } else if (!schema.type && !isOpen && !isEmbedded) {
    at.required('type', 'Give this a type, such as string, integer or object.');
  }
  if (schema.type === 'array' && !schema.items) at.required('items', 'Describe the list’s items.');
  if (isEmbedded) validateResource(schema, at);
  if (isEmbedded && !isOpen && Object.keys(schema.properties ?? {}).length === 0)
    at.required('properties', 'List its fields, or set x-kubernetes-preserve-unknown-fields.');
  validatePattern(schema, at);
  if (hasBranches(schema)) eachBranch(schema, at, validateBranch, exemptBranches(schema));
  eachChild(schema, at, validateNode, undefined);
};

const constrainsOnlyNames = ({
  type: _type,
  default: _default,
  properties = {},
  ...rest
}: Schema) =>
  Object.keys(rest).length === 0 &&
  Object.keys(properties).every((key) => key === 'name' || key === 'generateName');

/** Each field that a branch mentions must be declared outside the branches too. */
function requireDeclared(branch: Schema, declared: Schema, at: Cursor<Schema>): void {
  const { allOf = [], anyOf = [], oneOf = [], not, items, properties = {} } = branch;
  for (const inner of [...allOf, ...anyOf, ...oneOf, ...(not ? [not] : [])])
    requireDeclared(inner, declared, at);
  if (branch === declared) return;
  if (items) at.field('items', (schema, inner) => requireDeclared(items, schema, inner));
  for (const [key, property] of Object.entries(properties)) {
    if (childSchema(declared, key)) {
      inProperty(at, key, (schema, inner) => requireDeclared(property, schema, inner));
    } else {
      at.as(`properties[${key}]`).required(HERE, `Declare ${key}, which an alternative mentions.`);
    }
  }
}

const forbidDefaults: Rule<Schema> = (schema, at) => {
  if (schema.default !== undefined) at.forbidden('default', 'This field cannot have a default.');
  eachChild(schema, at, forbidDefaults, undefined);
};

/** Matches ValidateStructural. */
export const validateStructure: Rule<Schema> = (root, at) => {
  validateNode(root, at);
  validateResource(root, at);
  requireDeclared(root, root, at);
  for (const key of Object.keys(RESOURCE_TYPES)) inProperty(at, key, forbidDefaults);
  const metadata = root.properties?.metadata;
  if (metadata && !constrainsOnlyNames(metadata)) {
    const message = 'Under metadata, a schema may describe only name and generateName.';
    at.as('properties[metadata]').forbidden(['properties', 'metadata'], message);
  }
};
