import { isObject, type Json, valueAt } from '../../../base/json.ts';
import type { Path } from '../../../base/path.ts';
import { patch } from '../patch.ts';
import { resolve } from '../references.ts';
import { Denial, type Run, TEMPLATE } from '../run.ts';
import type { Constant, Template } from '../types.ts';

/** The first field that is filled in, as the text that Go prints for it. */
export function constantOf(value: Constant): string | Record<string, string> | undefined {
  const single = value.string ?? value.integer ?? value.float ?? value.boolean;
  if (single !== undefined) return String(single);
  const list = [value.stringSlice, value.integerSlice, value.floatSlice].find((one) => one?.length);
  if (list) return `[${list.join(' ')}]`;
  return Object.keys(value.stringMap ?? {}).length > 0 ? value.stringMap : undefined;
}

export const escapeKey = (key: string) => key.replaceAll('/', '~1');

/**
 * The key that a `path` ends up as, in a pointer's spelling. Matches handlePath, which takes slashes
 * for steps. With a dash, that gives CUE which may not compile, so the key counts as it was meant.
 */
export function keyFor(path: string): string {
  if (!path.includes('/')) return path;
  if (path.includes('-')) return escapeKey(path);
  const steps = path.split('/').filter(Boolean);
  return steps
    .map((step, i) => (/^\d+$/.test(step) ? `[${step}]` : i > 0 ? `.${step}` : step))
    .join('');
}

export const slashInKey = (key: string) =>
  `The slash in ${key} is read as a step of a path, so setting it fails. Write it as ~1.`;

export function applyMetadata(template: Template, run: Run): void {
  const { type = '', operation: op, path = '', value, valueRef } = template;
  const { object } = run;
  if (isObject(object.metadata)) object.metadata[type] ??= {};
  const edit = (key: string, text: Json | undefined, source: Path) =>
    patch(object, { op, path: `/metadata/${type}/${key}`, value: text }, [...TEMPLATE, ...source]);

  // The webhook fetches what a reference names even where it does not use the value.
  const referred = valueRef && resolve(valueRef, run);
  if (op === 'remove') {
    // It looks for the key as it is spelled, so one with ~1 is never found.
    const key = path.includes('-') ? path : keyFor(path);
    if (valueAt(object, ['metadata', type, key]) !== undefined) {
      edit(escapeKey(key), undefined, ['path']);
    }
    return;
  }
  const constant = value && constantOf(value);
  if (typeof constant !== 'object') {
    const text = value ? constant : referred;
    if (text !== undefined && typeof text !== 'string') {
      throw new Denial(
        [...TEMPLATE, 'valueRef', 'path'],
        `The value that it reads is not text, as ${type} must be.`,
      );
    }
    if (text !== undefined) edit(keyFor(path), text, ['operation']);
    return;
  }
  for (const [key, text] of Object.entries(constant)) {
    if (key.includes('/')) {
      throw new Denial([...TEMPLATE, 'value', 'stringMap', key], slashInKey(key));
    }
    edit(key, text, ['operation']);
  }
}
