import { CONTROL_BY_LETTER } from '../base/go/escapes.ts';
import { Box, type Value } from './value.ts';

/** The server's parser refuses the expression too, unless this is not `isCertain`. */
export class Unparsable extends Error {
  readonly isCertain: boolean;

  constructor(isCertain = true) {
    super('This is not a CEL expression.');
    this.isCertain = isCertain;
  }
}

/** A name or a sign is its `text`. */
export interface Token {
  text: string;
  isName?: boolean;
  literal?: Value;
}

const WORDS = new Map<string, Value>([
  ['true', true],
  ['false', false],
  ['null', null],
]);

const TOKEN = new RegExp(
  [
    /(?<gap>[ \t\r\n\f]+|\/\/[^\n]*)/,
    /(?<raw>b?r(?:"""[^]*?"""|'''[^]*?'''|"[^"\r\n]*"|'[^'\r\n]*'))/,
    /(?<quoted>b?(?:"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^"\\\r\n])*"|'(?:\\.|[^'\\\r\n])*'))/,
    /(?<double>\d*\.\d+(?:e[+-]?\d+)?|\d+e[+-]?\d+)/,
    /(?<whole>0x[\da-f]+|\d+)(?<unsigned>u)?/,
    /(?<name>[a-z_]\w*)/,
    /[=!<>]=|&&|\|\||[-+*/%<>!?:.,()[\]{}]/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'iy',
);

const ESCAPE =
  /\\(?:([abfnrtv\\'"?`])|[xX]([\da-fA-F]{2})|([0-3][0-7]{2})|u([\da-fA-F]{4})|U([\da-fA-F]{8})|)/g;

function unescaped(body: string, isBytes: boolean): string {
  return body.replace(
    ESCAPE,
    (_all, sign?: string, hex?: string, octal?: string, short?: string, long?: string) => {
      if (sign) return CONTROL_BY_LETTER.get(sign) ?? sign;
      const digits = hex ?? (isBytes ? undefined : (short ?? long));
      const code = octal ? parseInt(octal, 8) : parseInt(digits ?? '', 16);
      if (!(code <= 0x10ffff) || (code >= 0xd800 && code <= 0xdfff)) throw new Unparsable();
      return String.fromCodePoint(code);
    },
  );
}

function textOf(written: string, isRaw: boolean): Value {
  const isBytes = /^b/i.test(written);
  const [, , inner = ''] = /("""|'''|"|')([^]*)\1$/.exec(written) ?? [];
  const lines = inner.replace(/\r\n?/g, '\n');
  // One character for each byte, as an escape gives a byte.
  const body = isBytes
    ? Array.from(new TextEncoder().encode(lines), (byte) => String.fromCharCode(byte)).join('')
    : lines;
  const text = isRaw ? body : unescaped(body, isBytes);
  return isBytes ? Uint8Array.from(text, (character) => character.charCodeAt(0)) : text;
}

function literalOf({
  raw,
  quoted,
  double,
  whole,
  unsigned,
  name = '',
}: Partial<Record<string, string>>) {
  if (raw ?? quoted) return textOf(raw ?? quoted ?? '', raw !== undefined);
  if (double === undefined && whole === undefined) return WORDS.get(name);
  const number = whole === undefined ? Number(double) : BigInt(whole);
  if (number === Infinity || whole?.startsWith('0X') || (unsigned && number >= 2n ** 64n))
    throw new Unparsable();
  return unsigned ? new Box('uint', BigInt(number)) : number;
}

export function tokensOf(source: string): Token[] {
  const tokens: Token[] = [];
  for (let at = 0; at < source.length; at = TOKEN.lastIndex) {
    TOKEN.lastIndex = at;
    const { 0: text, groups = {} } = TOKEN.exec(source) ?? {};
    // Newer servers may take a field's name in backticks.
    if (text === undefined) throw new Unparsable(source[at] !== '`');
    if (groups.gap) continue;
    const literal = literalOf(groups);
    const isName = groups.name !== undefined && literal === undefined && text !== 'in';
    tokens.push({ text, isName, literal });
  }
  return tokens;
}
