import type { Json } from '../../base/json.ts';
import { stringFormat } from './formats.ts';
import { isInteger } from './numbers.ts';
import type { Schema } from './schema.ts';

function typeOf(value: Json): string {
  if (typeof value === 'number' || typeof value === 'bigint')
    return isInteger(value) ? 'integer' : 'number';
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}

/** In a default, the server heeds even a format that it does not know. */
export const formatInForce = ({ format }: Schema, isDefault: boolean) =>
  isDefault ? format : stringFormat(format);

export function hasType(value: Json, schema: Schema, isDefault = false): boolean {
  const type = typeOf(value);
  const isEither = schema['x-kubernetes-int-or-string'];
  if (!schema.type && !isEither) {
    const wantsText = formatInForce(schema, isDefault);
    return !wantsText || type === 'string' || type === 'array' || type === 'null';
  }
  if (value === null && schema.nullable) return true;
  if (isEither) return type === 'integer' || type === 'string';
  // The server lets a list through wherever a string has a format.
  if (type === 'array' && schema.type === 'string' && stringFormat(schema.format)) return true;
  return type === schema.type || (type === 'integer' && schema.type === 'number');
}
