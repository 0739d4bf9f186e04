import type { Scalar } from '../node.ts';
import {
  BACKSLASH,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COLON,
  COMMA,
  CR,
  END,
  LF,
  OPEN_BRACE,
  OPEN_BRACKET,
  QUOTE,
  SPACE,
  TAB,
} from './chars.ts';
import { addEntry, addItem, closeList, closeMap, openList, openMap } from './collections.ts';
import { keyText } from './keys.ts';
import type { Reader } from './reader.ts';
import { fromFloat, fromInteger } from './resolve.ts';
import { FORM, type Id } from './tape.ts';

// Strict JSON, which kubectl tries first. It has escapes and long keys that its YAML does not.

const LITERAL = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?/y;
const LONE_SURROGATE = /\p{Surrogate}/gu;

export function skipJsonSpace(r: Reader): void {
  let { code } = r;
  while (code === SPACE || code === LF || code === CR || code === TAB) {
    code = r.codes[++r.pos] ?? END;
  }
}

function expect(r: Reader, code: number): void {
  skipJsonSpace(r);
  if (r.code !== code) r.fail(`JSON needs ${String.fromCharCode(code)} here.`);
}

function readString(r: Reader): Id {
  const { text, codes, tape, pos: start } = r;
  let pos = start + 1;
  let escaped = false;
  for (let code = codes[pos] ?? END; code !== QUOTE; code = codes[++pos] ?? END) {
    if (code < SPACE) r.fail('A JSON string ends on the line where it starts.', start);
    if (code !== BACKSLASH) continue;
    escaped = true;
    pos++;
  }
  r.pos = pos + 1;
  if (!escaped) {
    const value =
      r.code === COLON ? keyText(text, codes, start + 1, pos) : text.slice(start + 1, pos);
    return tape.add(FORM.double, start, r.pos, value);
  }
  try {
    const value = String(JSON.parse(text.slice(start, r.pos)));
    return tape.add(FORM.double, start, r.pos, value.replace(LONE_SURROGATE, '\ufffd'));
  } catch {
    return r.fail('This string has an escape that JSON does not know.', start, r.pos);
  }
}

function literalValue(token: string): Scalar {
  if (token === 'null') return null;
  if (token === 'true' || token === 'false') return token === 'true';
  return /^-?\d{16,19}$/.test(token) ? fromInteger(BigInt(token)) : fromFloat(Number(token));
}

/** Steps over the opening bracket or a comma, or else over the closing bracket. */
function nextMember(r: Reader, closer: number, first: boolean): boolean {
  if (first) r.pos++;
  skipJsonSpace(r);
  const closed = r.code === closer;
  if (!closed && !first) expect(r, COMMA);
  if (closed || !first) r.pos++;
  return !closed;
}

export function readJson(r: Reader): Id {
  skipJsonSpace(r);
  const start = r.pos;
  if (r.code === QUOTE) return readString(r);
  if (r.code === OPEN_BRACKET) {
    const list = openList(r, FORM.flowList);
    while (nextMember(r, CLOSE_BRACKET, r.pos === start)) addItem(r, list, readJson(r));
    return closeList(r, list, r.pos);
  }
  if (r.code === OPEN_BRACE) {
    const map = openMap(r, start, FORM.flowMap);
    while (nextMember(r, CLOSE_BRACE, r.pos === start)) {
      expect(r, QUOTE);
      const key = readString(r);
      expect(r, COLON);
      addEntry(r, map, r.tape.start(key), key, r.pos++, readJson(r));
    }
    return closeMap(r, map, r.pos);
  }
  const token = r.peek(LITERAL);
  if (token === undefined) {
    r.fail('After two JSON objects kubectl reads only JSON. Put --- between all of them, or none.');
  }
  r.pos += token.length;
  return r.tape.add(FORM.plain, start, r.pos, literalValue(token));
}
