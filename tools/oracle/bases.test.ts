import { expect, test } from 'vitest';
import { sitesOf } from './fuzz/sites.ts';
import { readBases } from './manifests.ts';

test('between them, the bases write every type of the schema', () => {
  const sites = [...readBases().values()].flatMap(sitesOf);
  const structOf = (shape) => (shape.type === 'list' ? structOf(shape.item) : shape);
  const written = new Set(sites.filter(({ value }) => value).map(({ shape }) => shape.name));
  const unwritten = sites
    .filter(({ path }) => !path.includes('status'))
    .map(({ shape }) => structOf(shape))
    .filter((shape) => shape.type === 'struct' && !written.has(shape.name));
  // The server takes neither of these on create.
  expect(new Set(unwritten.map(({ name }) => name))).toEqual(
    new Set(['EphemeralContainer', 'ManagedFieldsEntry']),
  );
});
