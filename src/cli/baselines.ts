import { messageOf } from '../core/base/errors.ts';
import { classify, holdsObjects } from '../core/files/classify.ts';
import type { SourceFile } from '../core/render/tree.ts';
import { identityOf } from '../core/schema/identity.ts';
import { requireObjects } from '../core/yaml/read.ts';
import { nameOf, readInputs } from './inputs.ts';

function countObjects({ name, text }: SourceFile): number {
  const refusal = `The baseline ${name} cannot be read.`;
  let objects;
  try {
    objects = requireObjects(text).map(identityOf);
  } catch (cause) {
    const why = messageOf(cause);
    // The reader's message may quote the text.
    const shown = /secret/i.test(text) ? why.replace(/^(Line \d+).*/s, '$1 is at fault.') : why;
    throw new Error(`${refusal} ${shown}`, { cause });
  }
  if (objects.every(({ apiVersion, kind }) => apiVersion && kind)) return objects.length;
  throw new Error(`${refusal} It holds something with no apiVersion or kind.`);
}

/** A baseline that went unread would let every update pass as a new object. */
export async function readBaselines(paths: readonly string[]): Promise<string[]> {
  const texts = new Map<string, string>();
  for (const given of new Set(paths)) {
    const files = await readInputs([given]);
    const classes = classify(files);
    const used = files.filter(
      ({ name }) => name === nameOf(given) || holdsObjects(classes.get(name)?.role),
    );
    if (!used.map(countObjects).some(Boolean))
      throw new Error(`The baseline ${given} holds no objects.`);
    for (const { name, text } of used) texts.set(name, text);
  }
  return [...texts.values()];
}
