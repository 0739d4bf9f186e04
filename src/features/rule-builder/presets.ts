import { commonPointer, templatePathOf } from '../../core/admission/override-policies/fixes.ts';
import { indexPolicies } from '../../core/admission/override-policies/select.ts';
import type { ResourceSelector } from '../../core/admission/override-policies/types.ts';
import { type JsonObject, valueAt } from '../../core/base/json.ts';
import { PREFERRED, WEBHOOK_LABEL } from '../../core/base/well-known.ts';
import { metadataBeside, stableLabels } from '../../core/compose/companions.ts';
import { nameOf } from '../../core/compose/names.ts';
import { inTemplate } from '../../core/compose/pod-places.ts';
import { namespaceIn } from '../../core/schema/identity.ts';
import type { NewItem } from '../../forms/controls/ListEditor.tsx';

const POD = { apiVersion: 'v1', kind: 'Pod' };

const template = (type: string, rest: JsonObject = {}) => ({
  template: { type, operation: 'add', ...rest },
});

/** On an update, these would add again, or change what a running pod must keep. */
const onCreate = (overriders: JsonObject) => ({ targetOperations: ['CREATE'], overriders });

const TOLERATION = onCreate(
  template('tolerations', { tolerations: [{ key: 'dedicated', operator: 'Exists' }] }),
);
const ZONE = { key: 'topology.kubernetes.io/zone', operator: 'In', values: ['zone-a'] };
// A required term would be one more alternative to those that the pod has.
const AFFINITY = onCreate(
  template('affinity', {
    affinity: {
      nodeAffinity: { [PREFERRED]: [{ weight: 50, preference: { matchExpressions: [ZONE] } }] },
    },
  }),
);

const selectsOnly = (selectors: readonly ResourceSelector[], test: (kind?: string) => boolean) =>
  selectors.length > 0 && selectors.every(({ kind }) => test(kind));

const isPod = (kind?: string) => kind === 'Pod';
const hasResources = (kind?: string) =>
  isPod(kind) || templatePathOf(kind)?.join() === 'spec,template';

/** The objects that are selected, or whose pods are. */
function reached(selectors: readonly ResourceSelector[], objects: readonly JsonObject[]) {
  const selecting = indexPolicies([{ selectors }]);
  return objects.filter((object) => {
    const namespace = namespaceIn(object);
    const asSent = (id: JsonObject, ...path: (string | number)[]) => ({
      ...id,
      metadata: Object.assign({}, valueAt(object, path), { namespace }),
    });
    const pods = stableLabels(object) ? [asSent(POD, ...inTemplate(object, 'metadata'))] : [];
    return [asSent(object, 'metadata'), ...pods].some((one) => selecting(one).length > 0);
  });
}

const hasCpuLimit = (object: JsonObject) =>
  valueAt(object, inTemplate(object, 'spec', 'containers', 0, 'resources', 'limits', 'cpu')) !==
  undefined;

function patch(resourceSelectors: ResourceSelector[]): JsonObject {
  const root = commonPointer({ resourceSelectors }, templatePathOf);
  if (root !== undefined) {
    return onCreate({
      plaintext: [{ op: 'add', path: `${root}/spec/enableServiceLinks`, value: false }],
    });
  }
  // The template creates the map if the object has none.
  const plaintext = [{ op: 'add', path: '/metadata/annotations/patched', value: 'yes' }];
  return { overriders: { ...template('annotations'), plaintext } };
}

/** The rules that every release of the webhook carries out on all that is selected, and that keep what it has. */
export function presetsFor(
  selectors: ResourceSelector[],
  objects: readonly JsonObject[],
): NewItem[] {
  const [arePods, areSized] = [selectsOnly(selectors, isPod), selectsOnly(selectors, hasResources)];
  const value = { string: 'platform' };
  const presets: (NewItem | false)[] = [
    { label: 'Label', value: { overriders: template('labels', { path: 'team', value }) } },
    {
      label: 'Annotation',
      value: { overriders: template('annotations', { path: 'contact', value }) },
    },
    areSized && {
      label: 'Resources',
      description: 'Of the first container',
      value: onCreate(
        template('resources', { resources: { requests: { 'ephemeral-storage': '100Mi' } } }),
      ),
    },
    // Without a limit, the request would become 0.
    areSized &&
      reached(selectors, objects).every(hasCpuLimit) && {
        label: 'Oversell',
        description: 'Request a share of the limit',
        value: onCreate(template('resourcesOversell', { resourcesOversell: { cpuFactor: '0.5' } })),
      },
    arePods && { label: 'Toleration', value: TOLERATION },
    arePods && { label: 'Affinity', value: AFFINITY },
    { label: 'Patch', description: 'Any field, by its path', value: patch(selectors) },
  ];
  return presets.filter((preset) => preset !== false);
}

export const selectsWorkloads = (selectors: readonly ResourceSelector[]) =>
  selectors.some(({ kind }) => Boolean(templatePathOf(kind)?.length));

/** A policy beside this one for the pods of the workloads that it selects, which is how tolerations and affinity reach them. */
export function policyForPods(
  policy: JsonObject,
  selectors: readonly ResourceSelector[],
  objects: readonly JsonObject[],
): JsonObject {
  const forPods = (selector: ResourceSelector): JsonObject[] => {
    const { namespace, name, labelSelector, fieldSelector } = selector;
    const workloads = name || labelSelector || fieldSelector ? reached([selector], objects) : [];
    if (workloads.length === 0)
      return [
        { ...POD, namespace, labelSelector: name ? { matchLabels: { app: name } } : labelSelector },
      ];
    return workloads.map((one) => ({
      ...POD,
      namespace,
      labelSelector: { matchLabels: stableLabels(one) },
    }));
  };
  const all = selectors.filter((one) => selectsWorkloads([one])).flatMap(forPods);
  const resourceSelectors = [...new Map(all.map((one) => [JSON.stringify(one), one])).values()];
  const kind = policy.kind === 'OverridePolicy' ? policy.kind : 'ClusterOverridePolicy';
  const labels = { [WEBHOOK_LABEL.key]: WEBHOOK_LABEL.value };
  const metadata = { ...metadataBeside(policy, kind, `${nameOf(policy)}-pods`, objects), labels };
  return {
    apiVersion: policy.apiVersion,
    kind,
    metadata,
    spec: { resourceSelectors, overrideRules: [TOLERATION] },
  };
}
