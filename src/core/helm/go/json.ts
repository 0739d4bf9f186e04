import { toBase64 } from '@exodus/bytes/base64.js';
import { spend, spendOnText } from './budget.ts';
import { bytesOf } from './bytes.ts';
import { fail } from './failure.ts';
import { hex } from './strconv.ts';
import { Bytes, Dict, Integer, Struct, type Value } from './value.ts';

export interface JsonStyle {
  indent?: string;
  /** Leaves `<`, `>` and `&` as they are. */
  raw?: boolean;
}

/** What `encoding/json` sees in place of a value. */
export function marshalled(value: Value): Exclude<Value, undefined | Integer | Struct | Bytes> {
  if (value instanceof Struct) return marshalled(value.marshalled());
  if (value instanceof Bytes) return toBase64(bytesOf(value.read()));
  if (value instanceof Integer) return value.value;
  if (typeof value === 'number' && !Number.isFinite(value)) fail('JSON has no infinite numbers.');
  return typeof value === 'object' && value?.isNil ? null : (value ?? null);
}

function escaped(char: string): string {
  spend(2);
  return `\\u${hex(char.charCodeAt(0), 4)}`;
}

function quoted(text: string, raw = false): string {
  spendOnText(text.length * 2);
  return JSON.stringify(text)
    .replace(raw ? /[\u2028\u2029]/g : /[<>&\u2028\u2029]/g, escaped)
    .replace(/\\(?:\\|ud[89a-f]..)/g, (escape) => (escape.length > 2 ? '\\ufffd' : escape));
}

/** Matches `json.Marshal`. */
export function writeJson(written: Value, style: JsonStyle = {}, margin = '\n'): string {
  const value = marshalled(written);
  const { indent, raw } = style;
  spend(3);
  if (typeof value === 'string') return quoted(value, raw);
  if (typeof value !== 'object' || value === null)
    return Object.is(value, -0) ? '-0' : String(value);
  const inner = indent ? margin + indent : '';
  const write = (item: Value) => writeJson(item, style, inner);
  const members =
    value instanceof Dict
      ? value.pairs().map(([key, item]) => `${quoted(key, raw)}:${indent ? ' ' : ''}${write(item)}`)
      : value.map(write);
  const body = members.length > 0 ? inner + members.join(`,${inner}`) + (indent ? margin : '') : '';
  spendOnText(body.length);
  return value instanceof Dict ? `{${body}}` : `[${body}]`;
}
