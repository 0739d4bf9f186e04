import { isObject, type Json, type JsonObject } from '../json.ts';
import { memoByObject } from '../memo.ts';
import { byteLength } from '../text.ts';

const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** JSON as Go writes it: keys in order, and what is special in HTML escaped. */
export function goJson(value: Json | undefined, indent = '', margin = ''): string {
  if (typeof value === 'string') return JSON.stringify(value).replace(/[<>&\u2028\u2029]/g, escape);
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

const PLAIN_TEXT = /^[ !#-%'-;=?-[\]-~]*$/;

function bytesOf(value: Json | undefined): number {
  if (typeof value === 'string')
    return PLAIN_TEXT.test(value) ? value.length + 2 : byteLength(goJson(value));
  if (typeof value !== 'object' || value === null) return goJson(value).length;
  // Each member is followed by a comma, or by the closing bracket.
  let bytes = 0;
  if (Array.isArray(value)) for (const item of value) bytes += bytesOf(item) + 1;
  else
    for (const key in value)
      if (value[key] !== undefined) bytes += bytesOf(key) + bytesOf(value[key]) + 2;
  return 1 + (bytes || 1);
}

const bytesOfPart = memoByObject((part: object) => bytesOf(part as Json));

/** The length of an object's `goJson` in bytes. A `spec` that several objects share is counted once. */
export function goJsonBytes({ spec, ...rest }: JsonObject): number {
  return isObject(spec)
    ? bytesOf({ ...rest, spec: 0 }) - 1 + bytesOfPart(spec)
    : bytesOf({ ...rest, spec });
}
