import fc from 'fast-check';
import { expect, test } from 'vitest';
import { treeOf } from '../render/memory-tree.ts';
import { readSettings } from './read.ts';

const tree = treeOf(
  ['web/Chart.yaml', 'prod.yaml', 'base/kustomization.yaml'].map((name) => ({ name, text: '' })),
);
const read = (text) => readSettings({ name: '.manifest-designer.yaml', text }, tree);

test.each([
  ['cluster: {verison: 1.33}', 'verison', 'Did you mean version?'],
  ['version: 1.33', 'version', 'belongs under cluster'],
  ['cluster: {version: 1.30}', '1.30', 'Kubernetes 1.30 is not supported'],
  ['cluster: {podSecurity: strict}', 'strict', 'baseline or restricted'],
  ['cluster: {gates: {SidecarContainers: false}}', 'SidecarContainers', 'no longer'],
  ['exclude: old', 'old', 'takes a list'],
  ['exclude: []\nexclude: []', 'exclude', 'twice'],
  ['targets: [{path: wbe}]', 'wbe', 'no chart or kustomization'],
  ['targets: [{path: web, values: [prd.yaml]}]', 'prd.yaml', 'Did you mean prod.yaml?'],
  ['targets: [{path: base, release: a}]', 'release', 'is for a chart'],
])('%j is at fault at %s', (text, marked, cause) => {
  const found = read(text).findings.map((one) => [
    text.slice(one.range.start, one.range.end),
    one.message,
  ]);
  expect(found).toEqual([[marked, expect.stringContaining(cause)]]);
});

test('whatever is typed, its findings lie within it', () => {
  const words = ['cluster:', 'targets:', 'path:', 'web', 'gates:', '\n', '  ', '- ', '[', '---'];
  const texts = fc.array(fc.constantFrom(...words)).map((some) => some.join(' '));
  const isWithin = (text) => read(text).findings.every(({ range }) => range.end <= text.length);
  fc.assert(fc.property(texts, isWithin), { seed: 1, numRuns: 500 });
});
