// Workspaces in which many objects look among many others.
import { joined, times } from './inputs.ts';

export const workload = (name: string, namespace = 'default') => `apiVersion: apps/v1
kind: Deployment
metadata: {name: ${name}, namespace: ${namespace}, labels: {tier: web, app: ${name}}}
spec:
  selector: {matchLabels: {app: ${name}}}
  template:
    metadata: {labels: {tier: web, app: ${name}, with-${name}: "yes"}}
    spec: {containers: [{name: app, image: "app:1"}]}
`;

const sidecarSet = (
  index: number,
  selection: string,
  container = 'logs',
) => `apiVersion: apps.kruise.io/v1alpha1
kind: SidecarSet
metadata: {name: set-${index}}
spec:
  ${selection}
  containers: [{name: ${container}, image: "logs:1"}]
  volumes: [{name: logs, emptyDir: {}}]
`;

const policy = (
  index: number,
  condition: string,
  value = 'value: {string: v}',
) => `apiVersion: policy.kcloudlabs.io/v1alpha1
kind: ClusterOverridePolicy
metadata: {name: policy-${index}}
spec:
  resourceSelectors: [{apiVersion: apps/v1, kind: Deployment, ${condition}}]
  overrideRules:
    - overriders:
        template: {type: labels, operation: add, path: key-${index}, ${value}}
`;

const definition = (kind: string) => `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: ${kind.toLowerCase()}s.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: ${kind}, plural: ${kind.toLowerCase()}s}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
`;

const instance = (kind: string) =>
  `apiVersion: example.com/v1\nkind: ${kind}\nmetadata: {name: a}\n`;

const configMap = (index: number) =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings, namespace: n${index}}\ndata: {team: a}\n`;

const FROM_SETTINGS =
  'valueRef: {from: k8s, path: data.team, k8s: {apiVersion: v1, kind: ConfigMap, name: settings, namespace: "{{metadata.namespace}}"}}';

const pairs = (pair: (index: number) => string[]) => (size: number) =>
  joined(times(size, pair).flat());
const sidecars = (selection: (index: number) => string) =>
  pairs((i) => [sidecarSet(i, selection(i)), workload(`a${i}`, `n${i}`)]);
const policies = (condition: (index: number) => string) =>
  pairs((i) => [policy(i, condition(i)), workload(`a${i}`)]);
const onOne = (value?: string) => (size: number) =>
  joined([workload('a'), ...times(size, (i) => policy(i, 'name: a', i === 0 ? value : undefined))]);

export const LOOK_UPS: Record<string, (size: number) => string> = {
  'SidecarSets that each match one Deployment by label': sidecars(
    (i) => `selector: {matchLabels: {tier: web, app: a${i}}}`,
  ),
  'SidecarSets that each match one Deployment by namespace': sidecars(
    (i) => `namespace: n${i}\n  selector: {matchLabels: {tier: web}}`,
  ),
  'SidecarSets that each have a label of their own': pairs((i) => [
    sidecarSet(i, `selector: {matchLabels: {with-a${i}: "yes"}}`, `logs-${i}`),
    workload(`a${i}`),
  ]),
  'policies that each match one Deployment by label': policies(
    (i) => `labelSelector: {matchLabels: {tier: web, app: a${i}}}`,
  ),
  'policies that each match one Deployment by name': policies((i) => `name: a${i}`),
  'policies that each match one Deployment by field': policies(
    (i) => `fieldSelector: {matchFields: {spec.template.metadata.labels.app: a${i}}}`,
  ),
  'policies on one Deployment': onOne(),
  'policies on one Deployment, which the first makes invalid': onOne('value: {string: no good}'),
  'Deployments for which a policy reads a ConfigMap': (size) =>
    joined([
      policy(0, '', FROM_SETTINGS),
      pairs((i) => [configMap(i), workload('a', `n${i}`)])(size),
    ]),
  'definitions with one object each': pairs((i) => [
    definition(`Widget${i}`),
    instance(`Widget${i}`),
  ]),
  'definitions whose objects misspell the kind': pairs((i) => [
    definition(`Widget${i}`),
    instance(`Widgte${i}`),
  ]),
};
