import { expect, test } from 'vitest';
import { analyze, place, readCluster } from '../index.ts';

const TEMPLATE = '{metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: "a:1"}]}}';
const object = (apiVersion, kind, rest) =>
  `{apiVersion: ${apiVersion}, kind: ${kind}, metadata: {name: a}, ${rest}}\n`;
const node = (name) =>
  `apiVersion: v1\nkind: Node\nmetadata: {name: ${name}}\nstatus: {allocatable: {cpu: 4, memory: 8Gi, pods: 110}}\n`;

test.each([
  ['apps/v1', true],
  ['extensions/v1beta1', true],
  ['apps.kruise.io/v1beta1', true],
  ['example.com/v1', false],
])('a DaemonSet of %s runs on each node: %s', async (group, isKnown) => {
  const { documents } = await analyze(object(group, 'DaemonSet', `spec: {template: ${TEMPLATE}}`));
  const { workloads } = place(documents, readCluster(node('a')));
  expect(workloads.map(({ perNode }) => perNode)).toEqual([isKnown]);
});

test('a Service may select the labels that a plugin’s controller adds', async () => {
  const pods = TEMPLATE.replace('spec: {', 'spec: {restartPolicy: Never, ');
  const { diagnostics } = await analyze(
    [
      object('v1', 'Service', 'spec: {selector: {broadcastjob-name: a}, ports: [{port: 80}]}'),
      object('apps.kruise.io/v1alpha1', 'BroadcastJob', `spec: {template: ${pods}}`),
    ].join('---\n'),
  );
  expect(diagnostics.map(({ reason }) => reason)).not.toContain('SelectsNothing');
});
