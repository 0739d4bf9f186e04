import { isObject, type Json, keysOf } from '../core/base/json.ts';
import { count } from '../core/base/wording.ts';
import { textOf } from './binding/values.ts';

/** A few words on a value, for a folded heading. */
export function summarize(value: Json | undefined): string {
  if (value === undefined) return '';
  if (Array.isArray(value)) return count(value.length, 'item');
  if (!isObject(value)) return textOf(value).slice(0, 60);
  const entries = Object.entries(value);
  const parts = entries
    .slice(0, 4)
    .map(([key, child]) =>
      typeof child === 'object' && entries.length > 1 ? key : `${key}: ${summarize(child)}`,
    );
  return parts.join(', ') || 'empty';
}

export function summarizeSelector(selector: Json | undefined): string {
  if (!isObject(selector)) return summarize(selector);
  if (keysOf(selector).length === 0) return 'matches all';
  return summarize(keysOf(selector).length === 1 ? (selector.matchLabels ?? selector) : selector);
}
