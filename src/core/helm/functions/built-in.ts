// The functions of Go's template language itself.
import { toHex } from '@exodus/bytes/hex.js';
import { spend } from '../go/budget.ts';
import { bytesOf, lengthOf } from '../go/bytes.ts';
import { fail } from '../go/failure.ts';
import { show } from '../go/format.ts';
import { sprint, sprintf } from '../go/print.ts';
import { hex } from '../go/strconv.ts';
import {
  Bytes,
  deeplyEqual,
  describe,
  Dict,
  Integer,
  integerOf,
  isNil,
  isTrue,
  kindOf,
  Struct,
  type Value,
} from '../go/value.ts';
import { NO_VALUE } from '../template/compile.ts';
import { fn, type Functions } from '../template/signature.ts';

const comparable = (value: Value) => integerOf(value) ?? value;
const isBasic = (value: Value) => value != null && typeof value !== 'object';

function cannotCompare(a: Value, b: Value): never {
  const cure = [a, b].some((value) => typeof value === 'number')
    ? ' Convert it with int or toString.'
    : '';
  return fail(
    `One side is ${describe(a)} and the other ${describe(b)}, which cannot be compared.${cure}`,
  );
}

function equals(left: Value, right: Value): boolean {
  const [a, b] = [comparable(left), comparable(right)];
  if (a == null || b == null) return isNil(a) && isNil(b);
  if (isBasic(a) || isBasic(b)) return typeof a === typeof b ? a === b : cannotCompare(left, right);
  if (kindOf(a) !== kindOf(b)) cannotCompare(a, b);
  if (isNil(a) || isNil(b)) return isNil(a) && isNil(b);
  if (!(a instanceof Struct)) cannotCompare(a, b);
  return kindOf(a) === 'ptr' ? a === b : deeplyEqual(a, b);
}

function isLess(left: Value, right: Value): boolean {
  const [a, b] = [comparable(left), comparable(right)];
  if (typeof a === 'string' && typeof b === 'string') return a < b;
  if (typeof a === 'number' && typeof b === 'number') return a < b;
  return typeof a === 'bigint' && typeof b === 'bigint' ? a < b : cannotCompare(left, right);
}

function sizeOf(value: Value): number {
  if (value instanceof Dict) return value.entries.size;
  if (value instanceof Bytes) return lengthOf(value.read());
  if (typeof value === 'string') return lengthOf(value);
  return Array.isArray(value)
    ? value.length
    : fail(`This is ${describe(value)}, and has no length.`);
}

/** One step of `index`. */
function memberOf(value: Value, key: Value): Value {
  if (value instanceof Dict) {
    if (typeof key !== 'string') fail(`The key of a map is text, and this is ${describe(key)}.`);
    return value.entries.get(key) ?? value.zero;
  }
  const text = value instanceof Bytes ? value.read() : value;
  if (typeof text !== 'string' && !Array.isArray(text)) {
    fail(`index needs a map or a list, and this is ${describe(value)}.`);
  }
  const items = typeof text === 'string' ? bytesOf(text) : text;
  const index = Number(
    integerOf(key) ?? fail(`An index is a whole number, and this is ${describe(key)}.`),
  );
  if (index < 0 || index >= items.length) fail(`There is no item ${index} among ${items.length}.`);
  return Array.isArray(items) ? items[index] : new Integer(BigInt(items[index] ?? 0), 'uint8');
}

export function percentEncoded(char: string): string {
  spend(6);
  return toHex(bytesOf(char)).toUpperCase().replace(/../g, '%$&');
}

const HTML_ESCAPES: Readonly<Record<string, string>> = {
  '"': '&#34;',
  "'": '&#39;',
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '\0': '\ufffd',
};

function escaper(unsafe: RegExp, escape: (char: string) => string) {
  return fn('...any', (...values) => {
    const text = sprint(values.map((value) => value ?? NO_VALUE));
    spend(text.length);
    return text.replace(unsafe, escape);
  });
}

const needsArgument = fn('any ...any', () => null);

export const BUILT_IN: Functions = {
  // The compiler runs these two itself, since they do not evaluate every argument.
  and: needsArgument,
  or: needsArgument,
  not: fn('any', (value) => !isTrue(value)),
  eq: fn('any any ...any', (value, ...others) => others.some((other) => equals(value, other))),
  ne: fn('any any', (a, b) => !equals(a, b)),
  lt: fn('any any', isLess),
  le: fn('any any', (a, b) => isLess(a, b) || equals(a, b)),
  gt: fn('any any', (a, b) => !isLess(a, b) && !equals(a, b)),
  ge: fn('any any', (a, b) => !isLess(a, b)),
  len: fn('any', (value) => BigInt(sizeOf(value))),
  index: fn('any ...any', (value, ...keys) =>
    keys.reduce(memberOf, value ?? fail('index needs a map or a list, and this is not set.')),
  ),
  call: fn('any ...any', (value) => fail(`call needs a function, and this is ${describe(value)}.`)),
  print: fn('...any', (...values) => sprint(values)),
  println: fn('...any', (...values) => `${values.map(show).join(' ')}\n`),
  printf: fn('string ...any', (layout, ...values) => sprintf(layout, values)),
  html: escaper(/["'&<>\p{Cc}]/gu, (char) => HTML_ESCAPES[char] ?? char),
  js: escaper(/["'\\<>&=]|[^\p{L}\p{M}\p{N}\p{P}\p{S} \x7f]/gu, (char) =>
    `"'\\`.includes(char) ? `\\${char}` : `\\u${hex(char.codePointAt(0) ?? 0, 4).toUpperCase()}`,
  ),
  urlquery: escaper(/[^\w.~-]/gu, (char) => (char === ' ' ? '+' : percentEncoded(char))),
};
