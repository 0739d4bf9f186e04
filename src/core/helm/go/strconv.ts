import { CONTROL_BY_LETTER } from '../../base/go/escapes.ts';
import { spend } from './budget.ts';
import { bytesOf, charOfByte, textOf } from './bytes.ts';

const ESCAPES = new Map([...CONTROL_BY_LETTER, ['\\', '\\']]);
const ESCAPE_LETTERS = new Map([...ESCAPES].map(([letter, char]) => [char, letter]));
const UNPRINTABLE = /["'\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu;
const UNPRINTABLE_IN_ASCII = /["'\\]|[^ -~]/gu;

export const hex = (code: number | bigint, digits: number) =>
  code.toString(16).padStart(digits, '0');

/** Matches `strconv.Quote`. */
export function quote(text: string, mark = '"', asciiOnly = false): string {
  const escaped = text.replace(asciiOnly ? UNPRINTABLE_IN_ASCII : UNPRINTABLE, (char) => {
    spend(1);
    if (char === '"' || char === "'") return char === mark ? `\\${char}` : char;
    const letter = ESCAPE_LETTERS.get(char);
    if (letter) return `\\${letter}`;
    const code = char.codePointAt(0) ?? 0;
    if (code < 0x80 || (code >= 0xdc80 && code <= 0xdcff)) return `\\x${hex(code & 0xff, 2)}`;
    return code > 0xffff ? `\\U${hex(code, 8)}` : `\\u${hex(code, 4)}`;
  });
  return mark + escaped + mark;
}

function unescape(escape: string, mark: string): string | undefined {
  if (escape.length === 1) return escape === mark ? mark : ESCAPES.get(escape);
  const isOctal = /^\d/.test(escape);
  const code = isOctal ? parseInt(escape, 8) : parseInt(escape.slice(1), 16);
  if (isOctal || escape.startsWith('x')) return code > 0xff ? undefined : charOfByte(code);
  const isCharacter = code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  return isCharacter ? String.fromCodePoint(code) : undefined;
}

/** The text of a literal in any of Go's three quotes, unless it has a bad escape. */
export function unquote(literal: string): string | undefined {
  const [mark, body] = [literal.charAt(0), literal.slice(1, -1)];
  if (mark === '`') return body.replaceAll('\r', '');
  if (!body.includes('\\')) return body;
  let isValid = true;
  const text = body.replace(
    /\\([0-7]{3}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|.)/gs,
    (_all, escape: string) => {
      const char = unescape(escape, mark);
      isValid &&= char !== undefined;
      return char ?? '';
    },
  );
  return isValid ? textOf(bytesOf(text)) : undefined;
}

const INTEGERS = {
  0: /^[-+]?(?:0x(?:_?[\da-f])+|0b(?:_?[01])+|0o(?:_?[0-7])+|0(?:_?[0-7])*|[1-9](?:_?\d)*)$/i,
  8: /^[-+]?[0-7]+$/,
  10: /^[-+]?\d+$/,
};
const LONGEST_NUMBER = 400;

/** Of any size. With base 0, the prefix decides. */
export function parseWhole(text: string, base: 0 | 8 | 10): bigint | undefined {
  if (text.length > LONGEST_NUMBER || !INTEGERS[base].test(text)) return undefined;
  const digits = text.replace(/[-+_]/g, '');
  const isOctal = base === 8 || (base === 0 && /^0\d/.test(digits));
  const size = BigInt(isOctal ? `0o${digits}` : digits);
  return text.startsWith('-') ? -size : size;
}

/** Matches `strconv.ParseFloat`. */
export function parseFloat64(text: string): number | undefined {
  if (text.length > LONGEST_NUMBER) return undefined;
  const sign = text.startsWith('-') ? -1 : 1;
  if (/^[-+]?inf(?:inity)?$/i.test(text)) return sign * Infinity;
  if (/^nan$/i.test(text)) return NaN;
  const bare = text.replace(/(?<=[\da-fx])_(?=[\da-f])/gi, '');
  const [, whole, fraction = '', power] =
    /^[-+]?0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([-+]?\d+)$/i.exec(bare) ?? [];
  if (power) return sign * parseInt(whole + fraction, 16) * 2 ** (+power - 4 * fraction.length);
  const decimal = text.replace(/(?<=\d)_(?=\d)/g, '');
  const isDecimal = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i.test(decimal);
  return isDecimal && Number.isFinite(Number(decimal)) ? Number(decimal) : undefined;
}
