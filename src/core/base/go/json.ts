import { isObject, type Json, type JsonObject } from '../json.ts';
import { memoByObject } from '../memo.ts';
import { byteLength } from '../text.ts';

const SPECIAL = /[<>&\u2028\u2029]/g;
const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** JSON as Go writes it: keys in order, and what is special in HTML escaped. */
export function goJson(value: Json | undefined, indent = '', margin = ''): string {
  if (typeof value === 'string') return JSON.stringify(value).replace(SPECIAL, escape);
  if (typeof value !== 'object' || value === null) return String(value ?? null);
  const inner = margin + indent;
  const members = Array.isArray(value)
    ? value.map((item) => goJson(item, indent, inner))
    : Object.keys(value)
        .filter((key) => value[key] !== undefined)
        .sort()
        .map((key) => `${goJson(key)}:${indent && ' '}${goJson(value[key], indent, inner)}`);
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  if (!indent || members.length === 0) return `${open}${members.join()}${close}`;
  return `${open}\n${inner}${members.join(`,\n${inner}`)}\n${margin}${close}`;
}

/** The order of keys does not change it, and the engine writes JSON several times as fast. */
const bytesOf = (value: Json) => byteLength(JSON.stringify(value).replace(SPECIAL, escape));

const bytesOfPart = memoByObject((part: object) => bytesOf(part as Json));

/** The length of an object's `goJson` in bytes. A `spec` that several objects share is counted once. */
export function goJsonBytes({ spec, ...rest }: JsonObject): number {
  return isObject(spec)
    ? bytesOf({ ...rest, spec: 0 }) - 1 + bytesOfPart(spec)
    : bytesOf({ ...rest, spec });
}
