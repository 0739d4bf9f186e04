// js-yaml and precompiled ajv: the fastest way to check the schema alone.
import { createRequire } from 'node:module';
import { loadAll } from 'js-yaml';

const validators = createRequire(import.meta.url)('./generated/validators.cjs');

export async function check(text) {
  let faults = 0;
  for (const object of loadAll(text)) {
    const validate = validators[`${object?.apiVersion} ${object?.kind}`];
    if (validate && !validate(object)) faults++;
  }
  return faults;
}
