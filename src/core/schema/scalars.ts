import { isDate } from '../base/go/time.ts';
import type { Json } from '../base/json.ts';
import { parseQuantity } from '../base/quantity.ts';
import type { ScalarShape } from './shape.ts';

const BASE64 = /^[A-Za-z0-9+/]*={0,2}$/;
const RFC_3339 =
  /^(\d{4}-\d\d-\d\d)T(?:[01]?\d|2[0-3]):[0-5]\d:[0-5]\d(?:[.,]\d+)?(?:Z|[+-]\d\d:\d\d)$/;

const isInt32 = (value: Json) => typeof value === 'number' && (value | 0) === value;

function isInt64(value: Json): boolean {
  if (typeof value === 'bigint') return BigInt.asIntN(64, value) === value;
  return typeof value === 'number' && Number.isInteger(value) && Math.abs(value) < 2 ** 63;
}

/** Go's decoder skips line breaks, and ignores the spare bits of the last character. */
function canonicalBase64(text: string): string | undefined {
  const joined = text.replace(/[\r\n]/g, '');
  if (joined.length % 4 !== 0 || !BASE64.test(joined)) return undefined;
  return joined.endsWith('=') ? joined.slice(0, -4) + btoa(atob(joined.slice(-4))) : joined;
}

function canonicalTime(text: string): string | undefined {
  const day = RFC_3339.exec(text)?.[1];
  if (!day || !isDate(day)) return undefined;
  const iso = text.replace(',', '.').replace(/T(\d:)/, 'T0$1');
  return new Date(iso).toJSON()?.replace(/\.\d+Z/, 'Z') ?? undefined;
}

function canonicalMicroTime(text: string): string | undefined {
  const digits = /[.,](\d{6})(?!\d)/.exec(text)?.[1];
  return digits && canonicalTime(text)?.replace('Z', `.${digits}Z`);
}

/** Go also reads bytes from a list of numbers. */
function bytesFromList(list: Json[]): string | undefined {
  const bytes = list.map((item) => item ?? 0);
  if (!bytes.every((byte): byte is number => typeof byte === 'number' && (byte & 255) === byte))
    return undefined;
  return btoa(bytes.map((byte) => String.fromCharCode(byte)).join(''));
}

/** The value as the server would write it back, or `undefined` if the type cannot hold it. */
export function decodeScalar(value: Json, type: ScalarShape['type']): Json | undefined {
  switch (type) {
    case 'string':
      return typeof value === 'string' ? value : undefined;
    case 'boolean':
      return typeof value === 'boolean' ? value : undefined;
    case 'int32':
      return isInt32(value) ? value : undefined;
    case 'int64':
      return isInt64(value) ? value : undefined;
    case 'number':
      return typeof value === 'number' || typeof value === 'bigint' ? Number(value) : undefined;
    case 'intOrString':
      return typeof value === 'string' || isInt32(value) ? value : undefined;
    case 'quantity':
      return typeof value === 'object' ? undefined : parseQuantity(String(value).trim())?.text;
    case 'bytes':
      if (Array.isArray(value)) return bytesFromList(value);
      return typeof value === 'string' ? canonicalBase64(value) : undefined;
    case 'time':
      return typeof value === 'string' ? canonicalTime(value) : undefined;
    case 'microTime':
      return typeof value === 'string' ? canonicalMicroTime(value) : undefined;
    case 'any':
      return value;
  }
}

export const ZERO_VALUES: Readonly<Record<ScalarShape['type'], Json>> = {
  string: '',
  boolean: false,
  int32: 0,
  int64: 0,
  number: 0,
  intOrString: 0,
  quantity: '0',
  bytes: '',
  time: null,
  microTime: null,
  any: null,
};
