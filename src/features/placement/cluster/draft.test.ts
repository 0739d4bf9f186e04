import { expect, test } from 'vitest';
import { usualPool } from '../../../core/scheduling/samples.ts';
import { changed, faultsOf, toDraft } from './draft.ts';

const pool = toDraft(usualPool('general', 3));
const node = (name) =>
  toDraft({ ...usualPool(name, 1, { 'kubernetes.io/hostname': name }), count: undefined });

test('labels that repeat a name follow it, through clearing and retyping', () => {
  const renamed = ['', 'b', 'big'].reduce(
    (draft, name) => changed(draft, { name }),
    node('node-2'),
  );
  expect(renamed.labels).toEqual(node('big').labels);
});

test.each([
  ['general-3', true],
  ['general-4', false],
  ['My Node', true],
  ['ip-10-0-1-2.eu-west-1.compute.internal', false],
])('beside a pool of three, the node name %s is refused: %s', (name, isRefused) => {
  expect(faultsOf([pool, node(name)])[1].name !== undefined).toBe(isRefused);
});
