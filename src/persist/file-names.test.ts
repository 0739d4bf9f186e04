import { expect, test } from 'vitest';
import { fileNameFault } from './file-names.ts';

test.each([
  ['new/', 'name of the file'],
  ['new\\..', 'name of the file'],
  ['base', 'a folder named “base”'],
  ['./base/a.yaml', 'a file named “base/a.yaml”'],
  ['base/a.yaml/b.yaml', 'a file named “base/a.yaml”'],
])('a file cannot be named %s', (name, why) => {
  expect(fileNameFault(name, ['base/a.yaml'])).toContain(why);
});

test.each(['base/b.yaml', 'base/a', 'bas', 'base/.env'])('a file can be named %s', (name) => {
  expect(fileNameFault(name, ['base/a.yaml'])).toBeUndefined();
});
