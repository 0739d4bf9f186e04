import { changeTo, type Finding, findingAt, type Fix } from '../base/finding.ts';
import type { Json, JsonObject } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { parseQuantity } from '../base/quantity.ts';
import { asList, type SourceText } from './as-list.ts';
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
  microTime: 'a time with six decimals, such as 2030-01-31T12:00:00.000000Z',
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

interface Mistyped {
  path: Path;
  value: Json;
  expected: Shape;
}

interface Explanation {
  message: string;
  /** Writes what the author probably meant. */
  fix?: Fix;
}

/** `512MB`, `1 Gi`, `2gi`: the nearest amount that parses. */
function explainQuantity(path: Path, text: string): Explanation {
  const [, amount, letter = '', binary = ''] =
    /^([\d.]+) *([kmgtpe]?)(i?)b?$/i.exec(text.trim()) ?? [];
  const suffix = binary ? `${letter.toUpperCase()}i` : letter.toUpperCase().replace('K', 'k');
  const value = amount + suffix;
  const message = `This is not ${EXPECTED.quantity}. Units are m, k, M, G, T, and Ki, Mi, Gi, Ti.`;
  if (!amount || !parseQuantity(value)) return { message };
  // A lower-case m could mean milli or mega.
  return { message, fix: changeTo(path, value, !text.endsWith('m')) };
}

function explain(
  { path, value, expected }: Mistyped,
  written: JsonObject,
  sourceText: SourceText,
): Explanation {
  const { type } = expected;
  const isSecret = path[0] === 'stringData' || type === 'bytes';
  const mismatch = `This must be ${EXPECTED[type]}, not ${describe(value)}.`;
  const isNumber = typeof value === 'number' || typeof value === 'bigint';

  if (type === 'list') {
    const intents = asList(path, expected.item, written, sourceText);
    return { message: mismatch, fix: intents && { title: 'Make it a list', safe: false, intents } };
  }
  if (type === 'map' || type === 'struct' || typeof value === 'object')
    return { message: mismatch };
  if (type === 'quantity') return explainQuantity(path, String(value));
  if (type === 'time' || type === 'microTime')
    return { message: `This must be ${EXPECTED[type]}.` };
  const source = sourceText(path);
  if (type === 'bytes' && decodeScalar(source, type) === undefined) {
    return {
      message:
        'This is not base64. Encode it, or put plain text in a field that takes it, such as stringData.',
    };
  }
  if (type === 'string' || type === 'bytes') {
    return {
      message: `Without quotes, ${isSecret ? 'this' : source} is ${describe(value)}, and this must be text. Put it in quotes.`,
      fix: { ...changeTo(path, source, true), title: 'Put it in quotes' },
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
        fix: {
          title: 'Remove the quotes',
          safe: true,
          intents: [{ op: 'set', path, value: unquoted }],
        },
      };
    }
  }
  return { message: mismatch };
}

export function explainWrongType(
  fault: Mistyped,
  written: JsonObject,
  sourceText: SourceText,
): Finding {
  const { message, fix } = explain(fault, written, sourceText);
  return findingAt('error', 'WrongType', fault.path, message, { fixes: fix && [fix] });
}
