import type { Json } from '../../base/json.ts';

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
