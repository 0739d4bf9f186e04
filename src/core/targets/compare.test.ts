import { expect, test } from 'vitest';
import { treeOf } from '../render/memory-tree.ts';
import { builtInSchema } from '../schema/built-in.ts';
import { buildAll } from './build-all.ts';
import { compareBuilds } from './compare.ts';
import { Project } from './project.ts';

const object = (kind: string, name: string, rest = '') =>
  `apiVersion: v1\nkind: ${kind}\nmetadata:\n  name: ${name}\n${rest}`;

async function compare(texts: Record<string, string>) {
  const files = Object.entries(texts).map(([name, text]) => ({ name, text }));
  const [, before, after] = await buildAll(new Project(), files, {});
  expect([before.findings, after.findings]).toEqual([[], []]);
  const comparison = compareBuilds(before, after, treeOf(files), builtInSchema);
  const describe = (change) => [change.trail.join('.'), change.before, change.after];
  return {
    comparison,
    common: comparison.common.map(({ change, objects }) => [...describe(change), objects.length]),
    objects: comparison.objects.map((one) => [
      one.before?.name,
      one.after?.name,
      ...one.changes.map(describe),
    ]),
  };
}

test('objects are paired through prefixes, namespaces and hashes', async () => {
  const overlay = (name: string, own: string) =>
    [
      `namePrefix: ${name}-`,
      `namespace: ${name}`,
      `resources: [../base, ${own}.yaml, namespace.yaml]`,
      `configMapGenerator: [{name: env, literals: [STAGE=${name}]}]`,
    ].join('\n');
  const { common, objects } = await compare({
    'base/kustomization.yaml': 'resources: [accounts.yaml]',
    'base/accounts.yaml': `${object('ServiceAccount', 'a')}---\n${object('ServiceAccount', 'b')}`,
    'dev/kustomization.yaml': overlay('dev', 'debug'),
    'dev/debug.yaml': object('ServiceAccount', 'debug'),
    'dev/namespace.yaml': object('Namespace', 'dev'),
    'prod/kustomization.yaml': overlay('prod', 'audit'),
    'prod/audit.yaml': object('ServiceAccount', 'audit'),
    'prod/namespace.yaml': object('Namespace', 'prod'),
  });
  expect(common).toEqual([['metadata.namespace', 'dev', 'prod', 3]]);
  expect(objects).toEqual([
    ['dev', 'prod'],
    ['dev-a', 'prod-a'],
    [undefined, 'prod-audit'],
    ['dev-b', 'prod-b'],
    [
      expect.stringMatching(/^dev-env-/),
      expect.stringMatching(/^prod-env-/),
      ['data.STAGE', 'dev', 'prod'],
    ],
    ['dev-debug', undefined],
  ]);
});

test('a Secret tells which of its values differ, and none of them', async () => {
  const secret = (note: string, data: string) =>
    object('Secret', 's', `  annotations: {note: ${note}}\nstringData: {same: hunter0, ${data}}`);
  const { comparison, objects } = await compare({
    'a/kustomization.yaml': 'resources: [secret.yaml]',
    'a/secret.yaml': secret('hunter1', 'other: hunter2, gone: hunter3'),
    'b/kustomization.yaml': 'resources: [secret.yaml]',
    'b/secret.yaml': secret('hunter4', 'other: hunter5, list: [hunter6]'),
  });
  expect(objects).toEqual([
    [
      's',
      's',
      ['metadata.annotations.note', '(hidden)', '(hidden, differs)'],
      ['stringData.other', '(hidden)', '(hidden, differs)'],
      ['stringData.list', undefined, '(hidden)'],
      ['stringData.gone', '(hidden)', undefined],
    ],
  ]);
  expect(JSON.stringify(comparison)).not.toContain('hunter');
});
