export const END = 0;
export const TAB = 0x09;
export const LF = 0x0a;
export const CR = 0x0d;
export const SPACE = 0x20;
export const BANG = 0x21;
export const QUOTE = 0x22;
export const HASH = 0x23;
export const PERCENT = 0x25;
export const AMPERSAND = 0x26;
export const APOSTROPHE = 0x27;
export const STAR = 0x2a;
export const COMMA = 0x2c;
export const DASH = 0x2d;
export const DOT = 0x2e;
export const COLON = 0x3a;
export const GREATER = 0x3e;
export const QUESTION = 0x3f;
export const OPEN_BRACKET = 0x5b;
export const BACKSLASH = 0x5c;
export const CLOSE_BRACKET = 0x5d;
export const OPEN_BRACE = 0x7b;
export const PIPE = 0x7c;
export const CLOSE_BRACE = 0x7d;

/** Stand-ins for characters beyond ASCII, so that each takes one byte. */
const WIDE = 0x80;
const WIDE_BREAK = 0x85;
const DELETE = 0x7f;

export const BLANK = 1;
export const BREAK = 2;
/** A blank, a line break, or the end of the text. */
export const GAP = 4;
export const KEY_END = 8;
export const FLOW_MARK = 16;
/** Cannot begin a plain scalar. */
export const INDICATOR = 32;
export const QUOTED_MARK = 64;
/** Means something of its own in block style, where a gap follows it. */
export const BLOCK_MARK = 128;
/** YAML cannot hold it. The end of the text is one too. */
export const UNPRINTABLE = 256;
/** May begin a number, or a word such as `true` or `null`. */
export const TYPED_START = 512;

const CLASSES = new Uint16Array(256);
for (const [chars, flags] of [
  [' \t', BLANK | GAP],
  [`\n\r${String.fromCharCode(WIDE_BREAK)}`, BREAK | GAP],
  ['\0', GAP],
  [':', KEY_END],
  [',?[]{}', FLOW_MARK],
  [',[]{}#&*!|>\'"%@`', INDICATOR],
  ['\'"\\', QUOTED_MARK],
  ['-?:', BLOCK_MARK],
  ['+-.0123456789~fFnNoOtTyY', TYPED_START],
] as const) {
  for (const char of chars) {
    const code = char.charCodeAt(0);
    CLASSES[code] = (CLASSES[code] ?? 0) | flags;
  }
}
for (const code of [...Array(SPACE).keys(), DELETE]) {
  if (!is(code, BLANK | BREAK)) CLASSES[code] = (CLASSES[code] ?? 0) | UNPRINTABLE;
}

/** Whether the character is in any of the given classes. */
export function is(code: number | undefined, classes: number): boolean {
  return ((CLASSES[code ?? END] ?? 0) & classes) !== 0;
}

/** The offset of the first character from `pos` on that is in any of the classes. */
export function find(codes: Uint8Array, pos: number, classes: number): number {
  while (((CLASSES[codes[pos] ?? END] ?? 0) & classes) === 0) pos++;
  return pos;
}

/** Whether the byte stands for one character only. */
export const isExact = (code: number) => code < DELETE;

function standIn(unit: number): number {
  if (isExact(unit)) return unit;
  if (unit === 0x85 || unit === 0x2028 || unit === 0x2029) return WIDE_BREAK;
  return unit < 0xa0 || unit >= 0xfffe ? DELETE : WIDE;
}

const utf8 = new TextEncoder();
const reused = new Uint8Array(1 << 16);

/**
 * A byte for each UTF-16 unit of the text, and then `END`s, so that no loop checks bounds. Engines
 * scan bytes several times faster than strings. They hold until the next call.
 */
export function codesOf(text: string): Uint8Array {
  const { length } = text;
  const codes = length + 2 <= reused.length ? reused : new Uint8Array(length + 2);
  const { read, written } = utf8.encodeInto(text, codes);
  if (read < length || written > length) {
    for (let at = 0; at < length; at++) codes[at] = standIn(text.charCodeAt(at));
  }
  codes[length] = END;
  codes[length + 1] = END;
  return codes;
}
