import { sum } from '../../base/collections.ts';
import type { Gates } from '../../base/gates.ts';
import { own } from '../../base/json.ts';
import { memoByObject } from '../../base/memo.ts';
import { byteLength } from '../../base/text.ts';
import { type Schema, valueSchema } from '../../schema/openapi/schema.ts';
import { type Declared, DYN, STRING, type } from './types.ts';

const MAX_REQUEST_BYTES = 3 * 1024 * 1024;
/** Less the quotes or brackets around it. */
const MAX_CONTENT_BYTES = MAX_REQUEST_BYTES - 2;
const BYTES_A_CHARACTER = 4;
const MAX_NAME_LENGTH = 253;

const simple = (name: string, leastBytes: number, size = 0): Declared => ({
  type: type(name),
  size,
  leastBytes,
});

/** The server takes a map's keys to be empty. */
const KEYS = simple('string', 2);

const NUMBERS = {
  boolean: simple('bool', 4),
  integer: simple('int', 1),
  number: simple('double', 1),
};
const TIMES = {
  duration: simple('duration', 3, 32),
  date: simple('timestamp', 12, 12),
  'date-time': simple('timestamp', 21, 32),
};

const limit = (written: number | bigint | undefined, factor = 1) =>
  written === undefined ? undefined : Math.max(Number(written), 0) * factor;

/** How many values fit in one request. */
export const mostInRequest = ({ leastBytes }: Declared) =>
  Math.floor(MAX_REQUEST_BYTES / (leastBytes + 1));

function declareString({ format = '', maxLength, enum: choices = [] }: Schema): Declared {
  if (format === 'byte') return simple('bytes', 2, limit(maxLength) ?? MAX_CONTENT_BYTES);
  const lengths = choices.map((choice) => (typeof choice === 'string' ? byteLength(choice) : 0));
  const longest = lengths.length > 0 ? lengths.reduce((a, b) => Math.max(a, b)) : MAX_CONTENT_BYTES;
  return own(TIMES, format) ?? simple('string', 2, limit(maxLength, BYTES_A_CHARACTER) ?? longest);
}

/** The fields that a whole object has in a rule, whatever its schema says. */
function withResourceFields(schema: Schema, gates: Gates): Schema {
  const { apiVersion, kind, metadata } = schema.properties ?? {};
  const { name, generateName } = metadata?.properties ?? {};
  const isText = (field: Schema | undefined) => field?.type === 'string';
  if ([apiVersion, kind, name, generateName].every(isText)) return schema;
  const text = { type: 'string' };
  const short = (field: Schema | undefined, most: number) =>
    gates.CELNameLengths
      ? { ...text, maxLength: Math.min(limit(field?.maxLength) ?? most, most) }
      : text;
  const names = {
    name: short(name, MAX_NAME_LENGTH),
    generateName: short(generateName, MAX_NAME_LENGTH - 1),
  };
  const implied = { apiVersion: text, kind: text, metadata: { type: 'object', properties: names } };
  return { ...schema, properties: { ...schema.properties, ...implied } };
}

/** Declares the parts of one schema, each once. Null where the type is unknown. Matches SchemaDeclType. */
export function declarer(root: Schema, gates: Gates): (schema: Schema) => Declared | null {
  function declareList({ items: itemSchema, maxItems }: Schema): Declared | null {
    const items = itemSchema && declare(itemSchema);
    if (!items) return null;
    const size = limit(maxItems) ?? Math.floor(MAX_CONTENT_BYTES / (items.leastBytes + 1));
    return { type: type('list', items.type), size, leastBytes: 2, items };
  }

  function declareMap({ maxProperties }: Schema, values: Schema): Declared | null {
    const items = declare(values);
    if (!items) return null;
    const size = limit(maxProperties) ?? Math.floor(MAX_CONTENT_BYTES / (items.leastBytes + 6));
    return { type: type('map', STRING, items.type), size, leastBytes: 2, keys: KEYS, items };
  }

  function declareObject(schema: Schema): Declared {
    const fields = new Map<string, Declared>();
    for (const [name, property] of Object.entries(schema.properties ?? {})) {
      const field = declare(property);
      if (field) fields.set(name, field);
    }
    const requiredBytes = sum([...new Set(schema.required)], (name) => {
      const field = own(schema.properties, name)?.default == null && fields.get(name);
      return field ? byteLength(name) + field.leastBytes + 4 : 0;
    });
    return { type: { ...type('object'), fields }, size: 0, leastBytes: 2 + requiredBytes };
  }

  const declare = memoByObject((schema: Schema): Declared | null => {
    if (schema['x-kubernetes-int-or-string']) {
      const size = gates.CELIntOrStringLengths
        ? limit(schema.maxLength, BYTES_A_CHARACTER)
        : undefined;
      return { type: DYN, size: size ?? MAX_CONTENT_BYTES, leastBytes: 1 };
    }
    if (schema.type === 'string') return declareString(schema);
    if (schema.type === 'array') return declareList(schema);
    if (schema.type !== 'object') return own(NUMBERS, schema.type ?? '') ?? null;
    const values = valueSchema(schema);
    if (values) return declareMap(schema, values);
    const isResource = schema === root || schema['x-kubernetes-embedded-resource'];
    return declareObject(isResource ? withResourceFields(schema, gates) : schema);
  });
  return declare;
}
