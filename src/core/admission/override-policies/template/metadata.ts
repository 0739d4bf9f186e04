import { isObject, type Json, valueAt } from '../../../base/json.ts';
import type { Path } from '../../../base/path.ts';
import { patch } from '../patch.ts';
import { Denial, type Run, TEMPLATE } from '../run.ts';
import type { Constant, Template } from '../types.ts';
import { dotted, unquoted } from './cue.ts';

/** What Go's templates print for nothing. */
export const NO_VALUE = '<no value>';

/** The first field that is filled in, as the text that Go prints for it. */
export function constantOf(value: Constant): string | Record<string, string> {
  const single = value.string ?? value.integer ?? value.float ?? value.boolean;
  if (single !== undefined) return String(single);
  const list = [value.stringSlice, value.integerSlice, value.floatSlice].find((one) => one?.length);
  if (list) return `[${list.join(' ')}]`;
  return value.stringMap && Object.keys(value.stringMap).length > 0 ? value.stringMap : NO_VALUE;
}

export const slashInKey = (key: string) =>
  `The slash in ${key} is read as a step of a path, so setting it fails. Write it as ~1.`;

/** `referred` is what the template's reference stands for. */
export function applyMetadata(template: Template, referred: Json | undefined, run: Run): void {
  const { type = '', operation: op, path = '', value } = template;
  const { object } = run;
  if (isObject(object.metadata)) object.metadata[type] ??= {};
  const edit = (key: string, text: Json | undefined, source: Path) =>
    patch(object, { op, path: `/metadata/${type}/${key}`, value: text }, [...TEMPLATE, ...source]);

  const key = unquoted(dotted(path));
  const constant = value && constantOf(value);
  if (op === 'remove') {
    // It looks for the key as it is spelled, so one with ~1 is never found.
    if (valueAt(object, ['metadata', type, key]) !== undefined) edit(key, undefined, ['path']);
  } else if (typeof constant === 'object') {
    for (const [name, text] of Object.entries(constant)) {
      if (name.includes('/'))
        throw new Denial([...TEMPLATE, 'value', 'stringMap', name], slashInKey(name));
      edit(unquoted(name), unquoted(text), ['operation']);
    }
  } else if (constant !== undefined) edit(key, unquoted(constant), ['operation']);
  else if (referred !== undefined)
    run.wrote(edit(key, referred, ['operation']), [...TEMPLATE, 'valueRef', 'path']);
}
