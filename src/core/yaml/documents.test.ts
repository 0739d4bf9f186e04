import { expect, test } from 'vitest';
import { applySplices } from '../base/text.ts';
import { appendDocument, removeDocument } from './documents.ts';
import { stringify } from './write.ts';

test.each([
  ['', 'b:\n  c: 1\n'],
  ['a: 1', 'a: 1\n---\nb:\n  c: 1\n'],
  ['a: 1\n---\n', 'a: 1\n---\nb:\n  c: 1\n'],
  ['a:\r\n    z: 1\r\n', 'a:\r\n    z: 1\r\n---\r\nb:\r\n    c: 1\r\n'],
  ['{"a":1}\n{"a":2}', '{"a":1}\n{"a":2}\n{"b":{"c":1}}\n'],
  ['{"kind":"List","items":[{"a":1}]}', '{"kind":"List","items":[{"a":1},{"b":{"c":1}}]}'],
  ['{"kind":"List","items":[]}', '{"kind":"List","items":[{"b":{"c":1}}]}'],
])('an object is appended to %j', (file, expected) => {
  expect(applySplices(file, appendDocument(file, { b: { c: 1 } }))).toBe(expected);
});

test('appended YAML keeps its comments', () => {
  expect(applySplices('a: 1\n', appendDocument('a: 1\n', 'b: 2 # c'))).toBe(
    'a: 1\n---\nb: 2 # c\n',
  );
});

test.each([
  ['a: 1\n---\nb: 2\n', 'a', 0, 'b: 2\n'],
  ['---\na: 1\n---\nb: 2\n', 'a', 0, '---\nb: 2\n'],
  ['a: 1\n---\nb: 2\n---\nc: 3\n', 'b', 0, 'a: 1\n---\nc: 3\n'],
  ['\ufeffa: 1\n', 'a', 0, '\ufeff'],
  ['a: 1\n---\nb: [\n', 'b', 0, 'a: 1\n'],
  [
    'a: 1\n---\nkind: List\nitems:\n- b: 1\n- c: 1\n',
    'b',
    1,
    'a: 1\n---\nkind: List\nitems:\n- b: 1\n',
  ],
  ['a: 1\n---\nkind: List\nitems:\n- b: 1\n', 'b', 0, 'a: 1\n'],
  ['{"a":1}\n{"b":2}\n{"c":3}\n', 'b', 1, '{"a":1}\n{"c":3}\n'],
])('from %j, the document with %s loses item %i', (file, key, item, expected) => {
  expect(applySplices(file, removeDocument(file, file.indexOf(key), item).splices)).toBe(expected);
});

test('values are written as kubectl prints them, and their lines can be found', () => {
  const value = { spec: { ports: [{ port: 80 }], empty: {}, script: 'a\nb\n' }, on: '1' };
  const text = stringify(value, { sortKeys: true });
  expect(text).toBe(
    '"on": "1"\nspec:\n  empty: {}\n  ports:\n  - port: 80\n  script: |\n    a\n    b\n',
  );
});

test('no document joins or leaves a file that SOPS has signed', () => {
  const signed = 'kind: Secret\nsops: {mac: a}\n';
  expect(() => appendDocument(signed, { kind: 'Pod' })).toThrow('SOPS');
  expect(removeDocument(`${signed}---\n${signed}`, 0).refused?.message).toContain('SOPS');
});
