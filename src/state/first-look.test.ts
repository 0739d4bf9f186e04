import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { diffWorkspace } from '../persist/patch.ts';
import { EMPTY_WORKSPACE } from '../persist/workspace.ts';
import { applyReportChanges, isFromServer } from '../worker/report.ts';
import { createService } from '../worker/service.ts';
import { useAnalysis } from './analysis.ts';
import { followFirstLook } from './first-look.ts';
import { followSelection } from './objects.ts';
import { commit, load } from './store.ts';

const POD = `apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop}
spec: {containers: [{name: web, image: nginx, hostname: x}], hostPID: true, hostnameOverride: x}
`;
const WIDGET = 'apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\n';
const NAMESPACE = `apiVersion: v1
kind: Namespace
metadata: {name: shop, labels: {pod-security.kubernetes.io/enforce: baseline}}
`;
const VALID_POD = POD.replace(', hostname: x', '').replace(', hostnameOverride: x', '');
const other = (apiVersion, kind) =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: {name: a}\n`;
const DEFINITION = other('apiextensions.k8s.io/v1', 'CustomResourceDefinition');

async function workersReports(workspace) {
  const { changes } = await createService().findings(diffWorkspace(EMPTY_WORKSPACE, workspace));
  return applyReportChanges(new Map(), changes);
}

followSelection();

/** Mends a fault of syntax with one key, while the worker is silent. */
async function mend({ text, others = '', settings = {}, othersArePasted = false }) {
  const holding = (edited, rest) => ({
    files: [
      { name: 'edited', text: edited },
      { name: 'others', text: rest },
    ],
    settings,
  });
  const before = holding(`${text}[`, othersArePasted ? '' : others);
  const after = holding(text, others);
  const answer = (await workersReports(after)).get('edited')[0].problems.filter(isFromServer);
  load({ name: '', workspace: before });
  useAnalysis.setState({ workspace: before, reports: await workersReports(before) });
  const show = vi.fn();
  onTestFinished(followFirstLook((_ref, problems) => show(problems)));
  if (othersArePasted) commit(holding(`${text}[`, others), { origin: 'files' });
  commit(after, { origin: 'editor', coalesce: 'key' });
  await vi.dynamicImportSettled();
  await sleep(0);
  return { shown: show.mock.calls.at(-1)?.[0], answer };
}

test.each([
  ['alone', { text: POD }],
  ['on another version', { text: POD, settings: { version: '1.31' } }],
  ['under Pod Security', { text: VALID_POD, settings: { podSecurity: 'restricted' } }],
  ['beside its Namespace', { text: VALID_POD, others: NAMESPACE }],
  ['of an unknown kind', { text: WIDGET }],
])('an object %s gets the worker’s answer at once', async (_, scene) => {
  const { shown, answer } = await mend(scene);
  expect(answer).not.toEqual([]);
  expect(shown).toEqual(answer);
});

test.each([
  ['beside a definition', { text: WIDGET, others: DEFINITION }],
  ['beside a new definition', { text: WIDGET, others: DEFINITION, othersArePasted: true }],
  ['that is a definition', { text: DEFINITION }],
  ['beside a SidecarSet', { text: POD, others: other('apps.kruise.io/v1alpha1', 'SidecarSet') }],
  [
    'beside a policy',
    { text: POD, others: other('policy.kcloudlabs.io/v1alpha1', 'OverridePolicy') },
  ],
  ['with a baseline', { text: POD, settings: { baselines: [VALID_POD] } }],
  ['of many lines', { text: POD + '# note\n'.repeat(2000) }],
])('an object %s waits for the worker', async (_, scene) => {
  expect((await mend(scene)).shown).toBeUndefined();
});
