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

export const BLANK = 1;
export const BREAK = 2;
/** A blank, a line break, or the end of the text. */
export const GAP = 4;
export const KEY_END = 8;
export const FLOW_MARK = 16;
/** Cannot begin a plain scalar. */
export const INDICATOR = 32;
export const QUOTED_MARK = 64;

const CLASSES = new Uint8Array(0x10000);
for (const [chars, flags] of [
  [' \t', BLANK | GAP],
  ['\n\r\u0085\u2028\u2029', BREAK | GAP],
  ['\0', GAP],
  [':', KEY_END],
  [',?[]{}', FLOW_MARK],
  [',[]{}#&*!|>\'"%@`', INDICATOR],
  ['\'"\\', QUOTED_MARK],
] as const) {
  for (const char of chars) {
    const code = char.charCodeAt(0);
    CLASSES[code] = (CLASSES[code] ?? 0) | flags;
  }
}

/** Whether the character is in any of the given classes. */
export function is(code: number, classes: number): boolean {
  return ((CLASSES[code] ?? 0) & classes) !== 0;
}
