import { itemsAt, type JsonObject, stringAt } from '../../core/base/json.ts';
import type { NewItem } from '../../forms/ListEditor.tsx';

const TOLERATIONS = [{ key: 'dedicated', operator: 'Exists' }];
const ZONE = { key: 'topology.kubernetes.io/zone', operator: 'In', values: ['zone-a'] };
const AFFINITY = {
  nodeAffinity: {
    requiredDuringSchedulingIgnoredDuringExecution: {
      nodeSelectorTerms: [{ matchExpressions: [ZONE] }],
    },
  },
};

const template = (type: string, rest: JsonObject) => ({
  overriders: { template: { type, operation: 'add', ...rest } },
});
const origin = (type: string, operation: string, rest: JsonObject) => ({
  overriders: { origin: [{ type, operation, ...rest }] },
});

const selectsPodsOnly = (policy: JsonObject) =>
  itemsAt(policy, ['spec', 'resourceSelectors']).every((one) => stringAt(one, ['kind']) === 'Pod');

/** A template reaches only a Pod's spec, and would add again on every update. */
function scheduling(type: string, operation: string, payload: JsonObject): NewItem['value'] {
  return (_rules, policy) =>
    selectsPodsOnly(policy)
      ? { targetOperations: ['CREATE'], ...template(type, payload) }
      : origin(type, operation, payload);
}

export const NEW_RULES: readonly NewItem[] = [
  { label: 'Label', value: template('labels', { path: 'team', value: { string: 'platform' } }) },
  {
    label: 'Annotation',
    value: template('annotations', { path: 'contact', value: { string: 'platform' } }),
  },
  {
    label: 'Resources',
    description: 'Of the first container',
    value: template('resources', { resources: { requests: { memory: '128Mi' } } }),
  },
  {
    label: 'Oversell',
    description: 'Request a share of the limit',
    value: template('resourcesOversell', { resourcesOversell: { cpuFactor: '0.5' } }),
  },
  { label: 'Toleration', value: scheduling('tolerations', 'add', { tolerations: TOLERATIONS }) },
  { label: 'Affinity', value: scheduling('affinity', 'replace', { affinity: AFFINITY }) },
  {
    label: 'Node selector',
    description: 'For Pods and Deployments',
    value: origin('nodeSelector', 'add', { nodeSelector: { 'kubernetes.io/os': 'linux' } }),
  },
  {
    label: 'Patch',
    description: 'Any field, by its path',
    value: {
      overriders: {
        plaintext: [{ op: 'add', path: '/metadata/annotations', value: { patched: 'yes' } }],
      },
    },
  },
];
