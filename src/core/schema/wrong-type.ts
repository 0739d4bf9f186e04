import { type Finding, findingAt, type Fix } from '../base/finding.ts';
import { isObject, type Json } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { parseQuantity } from '../base/quantity.ts';
import { decodeScalar } from './scalars.ts';
import type { Shape } from './shape.ts';

const EXPECTED: Record<Shape['type'], string> = {
  string: 'text',
  boolean: 'true or false',
  int32: 'a whole number',
  int64: 'a whole number',
  number: 'a number',
  intOrString: 'a whole number or text',
  quantity: 'an amount such as 2, 500m or 128Mi',
  bytes: 'base64 text',
  time: 'a time such as 2030-01-31T12:00:00Z',
  any: 'any value',
  list: 'a list, with a dash before each item',
  map: 'a map of “key: value” lines',
  struct: 'a block of “field: value” lines',
};

function describe(value: Json): string {
  if (typeof value === 'string') return 'text';
  if (typeof value === 'boolean') return 'a boolean';
  if (typeof value === 'object') return Array.isArray(value) ? 'a list' : 'a map';
  return 'a number';
}

interface Explanation {
  message: string;
  /** What the author probably meant. */
  meant?: { title: string; value: Json; safe: boolean };
}

/** `512MB`, `1 Gi`, `2gi`: the nearest amount that parses. */
function explainQuantity(text: string): Explanation {
  const [, amount, letter = '', binary = ''] =
    /^([\d.]+) *([kmgtpe]?)(i?)b?$/i.exec(text.trim()) ?? [];
  const suffix = binary ? `${letter.toUpperCase()}i` : letter.toUpperCase().replace('K', 'k');
  const value = amount + suffix;
  const message = `This is not ${EXPECTED.quantity}. Units are m, k, M, G, T, and Ki, Mi, Gi, Ti.`;
  if (!amount || !parseQuantity(value)) return { message };
  // A lower-case m could mean milli or mega.
  return { message, meant: { title: `Change to ${value}`, value, safe: !text.endsWith('m') } };
}

function explain(value: Json, expected: Shape, source: string, isSecret: boolean): Explanation {
  const { type } = expected;
  const mismatch = `This must be ${EXPECTED[type]}, not ${describe(value)}.`;
  const isNumber = typeof value === 'number' || typeof value === 'bigint';

  if (type === 'list') {
    const fitsAsItem = isObject(value) === (expected.item.type === 'struct');
    return {
      message: mismatch,
      meant: fitsAsItem ? { title: 'Make it a list', value: [value], safe: false } : undefined,
    };
  }
  if (type === 'map' || type === 'struct' || typeof value === 'object')
    return { message: mismatch };
  if (type === 'quantity') return explainQuantity(String(value));
  if (type === 'time') return { message: `This must be ${EXPECTED.time}.` };
  if (type === 'bytes' && decodeScalar(source, type) === undefined) {
    return {
      message:
        'This is not base64. Encode it, or put plain text in a field that takes it, such as stringData.',
    };
  }
  if (type === 'string' || type === 'bytes') {
    return {
      message: `Without quotes, ${isSecret ? 'this' : source} is ${describe(value)}, and this must be text. Put it in quotes.`,
      meant: { title: 'Put it in quotes', value: source, safe: true },
    };
  }
  if (isNumber && type !== 'boolean') {
    const isWhole = Number.isInteger(Number(value));
    return {
      message: isWhole
        ? 'This number is too far from zero for the field.'
        : 'This must be a whole number.',
    };
  }
  if (typeof value === 'string' && /^(true|false|0|-?[1-9]\d{0,14})$/.test(value)) {
    const unquoted = decodeScalar(JSON.parse(value) as Json, type);
    if (unquoted !== undefined) {
      return {
        message: `${mismatch} Remove the quotes.`,
        meant: { title: 'Remove the quotes', value: unquoted, safe: true },
      };
    }
  }
  return { message: mismatch };
}

/** `source` is a scalar as typed, so that quoting `1.10` does not give `"1.1"`. */
export function explainWrongType(
  path: Path,
  value: Json,
  expected: Shape,
  source: string,
): Finding {
  const isSecret = path[0] === 'stringData' || expected.type === 'bytes';
  const { message, meant } = explain(value, expected, source, isSecret);
  const fixes: Fix[] | undefined = meant && [
    { title: meant.title, safe: meant.safe, intents: [{ op: 'set', path, value: meant.value }] },
  ];
  return findingAt('error', 'WrongType', path, message, { fixes });
}
