import { isObject, type Json, type JsonObject } from '../../../src/core/base/json.ts';
import { type Schema, valueSchema } from '../../../src/core/schema/openapi/schema.ts';
import type { Random } from '../fuzz/random.ts';

const NAMES = ['a', 'b', 'c', 'd'];
const WORDS = [
  '',
  'a',
  'ab',
  'abc',
  'A1',
  'é😀',
  '5',
  '50%',
  '1h',
  '10.0.0.1',
  '2030-01-31',
  'a.io',
];
const NUMBERS = [-1, 0, 1, 2, 3, 4, 10, 80];
const MISFITS: Json[] = [null, null, {}, [], '', 'x', 0, true, 1.5, [null], 2 ** 31, { z: 1 }];
const TYPES = ['string', 'string', 'integer', 'number', 'boolean', 'either'];
const CONTAINERS = ['object', 'object', 'map', 'array', 'keyed', 'open'];

/** By type: keywords, each with the values it may take. */
const CONSTRAINTS: Record<string, Record<string, Json[]>> = {
  string: {
    minLength: [1, 2],
    maxLength: [1, 2, 8],
    pattern: ['^a', '^[a-z]*$', '\\d'],
    format: ['duration', 'ipv4', 'date', 'hostname', 'byte', 'other'],
    enum: [
      ['a', 'ab'],
      ['', '5'],
    ],
  },
  integer: {
    minimum: [0, 2],
    maximum: [2, 10],
    exclusiveMaximum: [true],
    multipleOf: [2],
    enum: [[1, 2]],
    format: ['int32', 'int64'],
  },
  number: {
    minimum: [0, 0.5],
    maximum: [2.5, 3],
    exclusiveMinimum: [true],
    multipleOf: [0.5, 2],
    format: ['float', 'double'],
  },
  array: { minItems: [1, 2], maxItems: [1, 2] },
  object: { minProperties: [1, 2], maxProperties: [1, 2] },
};

const RULES: Record<string, string[]> = {
  string: ["string(self) != 'a'"],
  integer: ['self < 3', '10 / self > 2', 'self >= oldSelf'],
  number: ['self > 1.0', 'self <= oldSelf'],
  boolean: ['self', 'self == oldSelf'],
  array: ['size(self) != 1', 'size(self) >= size(oldSelf)'],
  object: ['false'],
};

const some = <T>(items: readonly T[], chance: number, random: Random) =>
  items.filter(() => random.percent(chance));

function constraints({ type = '', properties, items }: Schema, random: Random): Schema {
  const chosen = some(Object.entries(CONSTRAINTS[type] ?? {}), 18, random);
  const made: Schema = Object.fromEntries(
    chosen.map(([key, values]) => [key, random.pick(values)]),
  );
  if (properties) made.required = some(Object.keys(properties), 25, random);
  if (items && random.percent(10)) made.items = constraints(items, random);
  return made;
}

function branch(schema: Schema, random: Random): Schema {
  const inner = some(Object.entries(schema.properties ?? {}), 35, random);
  const properties = Object.fromEntries(
    inner.map(([key, child]) => [key, constraints(child, random)]),
  );
  return { ...constraints(schema, random), ...(inner.length > 0 && { properties }) };
}

function outline(depth: number, random: Random): Schema {
  const inner = () => randomSchema(depth - 1, random);
  const fields = () =>
    Object.fromEntries(['a', ...some(NAMES, 50, random)].map((key) => [key, inner()]));
  const type = random.pick(depth > 0 && random.percent(30 + 20 * depth) ? CONTAINERS : TYPES);
  switch (type) {
    case 'either':
      return { 'x-kubernetes-int-or-string': true };
    case 'object':
      return { type, properties: fields() };
    case 'open':
      return { type: 'object', properties: fields(), 'x-kubernetes-preserve-unknown-fields': true };
    case 'map':
      return { type: 'object', additionalProperties: inner() };
    case 'array':
      return {
        type,
        items: inner(),
        'x-kubernetes-list-type': random.pick(['atomic', 'atomic', 'set']),
      };
    case 'keyed':
      return {
        type: 'array',
        items: {
          type: 'object',
          required: ['k'],
          properties: { ...fields(), k: { type: 'string' } },
        },
        'x-kubernetes-list-type': 'map',
        'x-kubernetes-list-map-keys': ['k'],
      };
    default:
      return { type };
  }
}

/** Mostly one that the server takes. */
export function randomSchema(depth: number, random: Random): Schema {
  const base = outline(depth, random);
  const schema = { ...constraints(base, random), ...base };
  const branches = () => [branch(schema, random), branch(schema, random)];
  for (const key of some(['allOf', 'anyOf', 'oneOf'] as const, 6, random)) schema[key] = branches();
  if (random.percent(3)) schema.not = branch(schema, random);
  if (random.percent(10)) schema.nullable = true;
  if (random.percent(7)) schema.default = randomValue(schema, random, 0);
  const rules = some(RULES[schema.type ?? ''] ?? [], 12, random);
  if (rules.length > 0 && !schema.format)
    schema['x-kubernetes-validations'] = rules.map((rule) => ({ rule }));
  return schema;
}

/** `wildness` is the chance, in percent, that a value ignores its schema. */
export function randomValue(schema: Schema, random: Random, wildness: number): Json {
  if (random.percent(wildness)) return random.pick(MISFITS);
  if (schema.enum && random.percent(90)) return random.pick(schema.enum);
  if (schema.default !== undefined && random.percent(30)) return schema.default;
  const inner = (child: Schema = {}) => randomValue(child, random, wildness);
  const { properties = {}, required = [] } = schema;
  const values = valueSchema(schema);
  switch (schema.type) {
    case 'array':
      return Array.from({ length: random.pick([0, 1, 1, 1, 2, 2, 3]) }, () => inner(schema.items));
    case 'object': {
      if (values)
        return Object.fromEntries(some(NAMES, 40, random).map((key) => [key, inner(values)]));
      const chance = Math.min(60, 200 / Object.keys(properties).length);
      const chosen = Object.entries(properties).filter(([key]) =>
        random.percent(required.includes(key) ? 98 : chance),
      );
      return Object.fromEntries(chosen.map(([key, child]) => [key, inner(child)]));
    }
    case 'string':
      return random.pick(random.percent(60) ? ['a', 'ab'] : WORDS);
    case 'integer':
      return random.pick(NUMBERS);
    case 'number':
      return random.pick(NUMBERS) / 2;
    case 'boolean':
      return random.percent(50);
    default:
      return random.pick<Json>([...NUMBERS, ...WORDS]);
  }
}

/** Much like `value`, as a new revision is. */
export function revised(value: Json, schema: Schema, random: Random): Json {
  if (random.percent(12)) return randomValue(schema, random, 3);
  if (Array.isArray(value)) {
    const items = value.map((item) => revised(item, schema.items ?? {}, random));
    return random.percent(20) ? items.reverse() : items;
  }
  if (!isObject(value)) return value;
  const copy: JsonObject = {};
  for (const [key, child = null] of Object.entries(value))
    copy[key] = revised(child, schema.properties?.[key] ?? valueSchema(schema) ?? {}, random);
  return copy;
}
