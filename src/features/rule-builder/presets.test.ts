import { expect, test } from 'vitest';
import { schemaForEditing } from '../../core/admission/override-policies/editing.ts';
import { run, taint } from '../../core/admission/override-policies/fixtures/run.ts';
import {
  configMap,
  containerWith,
  pod,
  policy,
  selecting,
  workload,
} from '../../core/admission/override-policies/fixtures/workspace.ts';
import { isObject } from '../../core/base/json.ts';
import { PREFERRED, WEBHOOK_LABEL } from '../../core/base/well-known.ts';
import { newObject } from '../../core/compose/new-object.ts';
import { policyForPods, presetsFor } from './presets.ts';

const labels = { [WEBHOOK_LABEL.key]: WEBHOOK_LABEL.value };
const AS_SHIPPED = { policyScope: undefined };
const preference = { matchExpressions: [{ key: 'disk', operator: 'Exists' }] };
const SPEC = {
  ...containerWith({ limits: { cpu: '2', memory: '64Mi' } }),
  tolerations: [taint('own')],
  affinity: { nodeAffinity: { [PREFERRED]: [{ weight: 1, preference }] } },
};
const jobTemplate = { spec: { template: { spec: { ...SPEC, restartPolicy: 'Never' } } } };
const withLabel = (object, rest = {}) => ({
  ...object,
  metadata: { ...object.metadata, labels, ...rest },
});

/** Every value, by its path without indexes. */
const leaves = (value, path = '') =>
  Array.isArray(value)
    ? value.flatMap((item) => leaves(item, path))
    : isObject(value)
      ? Object.entries(value).flatMap(([key, child]) => leaves(child, `${path}.${key}`))
      : [`${path}=${value}`];

test.each([
  [pod(SPEC), 'Label Annotation Resources Oversell Toleration Affinity Patch'],
  [pod(), 'Label Annotation Resources Toleration Affinity Patch'],
  [workload('Deployment', SPEC), 'Label Annotation Resources Oversell Patch'],
  [
    workload('DaemonSet', containerWith({ requests: { cpu: '1' } })),
    'Label Annotation Resources Patch',
  ],
  [workload('StatefulSet', SPEC), 'Label Annotation Resources Oversell Patch'],
  [
    { ...workload('CloneSet', SPEC), apiVersion: 'apps.kruise.io/v1alpha1' },
    'Label Annotation Resources Oversell Patch',
  ],
  [
    { ...workload('CronJob'), apiVersion: 'batch/v1', spec: { schedule: '@daily', jobTemplate } },
    'Label Annotation Patch',
  ],
  [configMap(), 'Label Annotation Patch'],
])('each preset changes a $kind, and keeps what it had', async (written, offered) => {
  const presets = presetsFor(selecting(written), [written]);
  expect(presets.map(({ label }) => label).join(' ')).toBe(offered);
  for (const object of [withLabel(written), withLabel(written, { annotations: { own: 'yes' } })]) {
    const before = leaves((await run([object])).documents[0].stored);
    for (const { label, value } of presets) {
      const spec = { resourceSelectors: selecting(object), overrideRules: [value] };
      const { verdict, reasons, documents } = await run(
        [object, withLabel({ ...policy([]), spec })],
        AS_SHIPPED,
      );
      const after = leaves(documents[0].stored);
      const isItsOwn = (leaf) =>
        leaf.includes(label === 'Oversell' ? 'requests.cpu' : 'enableServiceLinks');
      const lost = before.filter((leaf) => !after.includes(leaf) && !isItsOwn(leaf));
      expect([label, verdict, reasons, lost]).toEqual([label, 'accepted', [], []]);
      expect(after).not.toEqual(before);
    }
  }
});

test.each(['OverridePolicy', 'ClusterOverridePolicy'])('a new %s has its effect', async (kind) => {
  const starter = newObject(
    { apiVersion: policy([]).apiVersion, kind },
    undefined,
    [],
    schemaForEditing,
  );
  const { at, reasons } = await run([withLabel(workload()), starter], AS_SHIPPED);
  expect([at('metadata.labels.team'), reasons]).toEqual(['platform', []]);
});

test('the policy for a workload’s pods reaches those alone, and keeps their tolerations', async () => {
  const workloads = [workload('DaemonSet', SPEC), workload('DaemonSet', SPEC, 'db')];
  const selectors = [{ ...selecting(workloads[0])[0], name: 'web' }];
  const { documents } = await run([
    ...workloads,
    policyForPods(policy([], { selectors }), selectors, workloads),
  ]);
  expect(documents[0].pod.spec.tolerations.map(({ key }) => key)).toEqual(['dedicated', 'own']);
  expect(documents[1].pod).toBeUndefined();
});
