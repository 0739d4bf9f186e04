import { expect, test } from 'vitest';
import { analyze } from '../../index.ts';

const pod = (container) =>
  `apiVersion: v1\nkind: Pod\nmetadata: {name: a, labels: {app: a}}\nspec: {containers: [{name: a, image: 'a:1', ${container}}]}\n`;
const sidecarSet = (container = '') =>
  `apiVersion: apps.kruise.io/v1alpha1\nkind: SidecarSet\nmetadata: {name: s}\nspec: {selector: {matchLabels: {app: a}}, containers: [{name: s, image: 's:1', ${container}}]}\n`;

async function intentsFor(text, options = {}) {
  const { diagnostics } = await analyze(text, options);
  return diagnostics.flatMap(({ fixes = [] }) => fixes).flatMap(({ intents }) => intents);
}

test('no fix writes inside a value of the wrong type', async () => {
  expect(await intentsFor(pod('resources: {}'))).toHaveLength(1);
  expect(await intentsFor(pod('resources: none'))).toEqual([]);
});

test('no fix for an injected sidecar lands in the pod’s own text', async () => {
  const namespace =
    'apiVersion: v1\nkind: Namespace\nmetadata: {name: default, labels: {pod-security.kubernetes.io/warn: restricted}}\n';
  const intents = await intentsFor([namespace, sidecarSet(), pod('')].join('---\n'));
  const paths = intents.map(({ path }) => path.join('.'));
  expect(paths).toContain('spec.containers.0.securityContext.allowPrivilegeEscalation');
  expect(paths.filter((path) => /containers(?!\.0\.)/.test(path))).toEqual([]);
});

test('the size of the fixes grows no faster than the pod', async () => {
  const containers = '{name: a, image: a},'.repeat(500);
  const text = `apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: {containers: [${containers}]}`;
  expect((await intentsFor(text, { podSecurity: 'restricted' })).length).toBeLessThan(500 * 10);
});

test('a threshold that nothing fills in is written, not removed', async () => {
  expect(await intentsFor(sidecarSet('startupProbe: {tcpSocket: {port: 80}}'))).toEqual([
    { op: 'set', path: ['spec', 'containers', 0, 'startupProbe', 'successThreshold'], value: 1 },
  ]);
});

test('one fix removes every repeat of an owner, since the server warns once for all', async () => {
  const owners = '{apiVersion: v1, kind: Pod, name: a, uid: a},'.repeat(3);
  const text = `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, ownerReferences: [${owners}]}`;
  expect((await intentsFor(text)).map(({ path }) => path.at(-1))).toEqual([2, 1]);
});
