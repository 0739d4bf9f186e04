import { expect, test } from 'vitest';
import { analyze } from '../index.ts';

async function answerTo(apiVersion, kind, version = '1.34') {
  const text = `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: {name: a}\n`;
  const { documents, diagnostics } = await analyze(text, { version });
  const [{ message, fixes }] = diagnostics;
  return { verdict: documents[0].verdict, message, fix: fixes?.[0]?.title };
}

test.each([
  ['networking.k8.io/v1', 'Ingress', 'networking.k8s.io/v1'],
  ['netwroking.k8s.io/v1', 'NetworkPolicy', 'networking.k8s.io/v1'],
  ['networking.k8s.oi/v1', 'Ingress', 'networking.k8s.io/v1'],
  ['networking.8ks.io/v1', 'Ingress', 'networking.k8s.io/v1'],
  ['apps.k8s.io/v1', 'Deployment', 'apps/v1'],
  ['rbac.k8s.io/v1', 'Role', 'rbac.authorization.k8s.io/v1'],
  ['core.kubernetes.io/v1', 'Service', 'v1'],
])('%s is a slip for the group of %s', async (apiVersion, kind, meant) => {
  const expected = { verdict: 'rejected', fix: `Change to ${meant}` };
  expect(await answerTo(apiVersion, kind)).toMatchObject(expected);
});

test.each([
  ['serving.knative.dev/v1', 'Service'],
  ['projectcalico.org/v3', 'NetworkPolicy'],
  ['config.openshift.io/v1', 'Ingress'],
  ['networking.gke.io/v1', 'Ingress'],
  ['networking.x-k8s.io/v1', 'Ingress'],
  ['snapshot.storage.k8s.io/v1', 'VolumeSnapshot'],
])('%s may define its own %s', async (apiVersion, kind) => {
  expect((await answerTo(apiVersion, kind)).verdict).toBe('unchecked');
});

test.each([
  ['admissionregistration.k8s.io/v1beta1', 'MutatingAdmissionPolicy', /switches it on.*\/v1\.$/],
  ['admissionregistration.k8s.io/v1beta1', 'ValidatingAdmissionPolicy', /is not served as/],
  ['admissionregistration.k8s.io/v1beta1', 'MutatingWebhookConfiguration', /1\.22 removed/],
  ['apps/v1beta1', 'DaemonSet', /is not served as/],
  ['apps/v1beta2', 'DaemonSet', /1\.16 removed/],
])('only what was in %s is said to be removed: %s', async (apiVersion, kind, message) => {
  expect((await answerTo(apiVersion, kind, '1.36')).message).toMatch(message);
});
