// Workspaces in which one feature has much to do.
import type { SourceFile } from '../../src/core/index.ts';
import { joined, lines, quota, times } from './inputs.ts';
import { workload } from './look-ups.ts';

export const filesOf = (texts: Record<string, string>): SourceFile[] =>
  Object.entries(texts).map(([name, text]) => ({ name, text }));

const numbered = (size: number, name: (index: number) => string, text: typeof name) =>
  times(size, (i) => ({ name: name(i), text: text(i) }));

const object = (apiVersion: string, kind: string, name: string, rest: string) =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: {name: ${name}}\n${rest}\n`;

const withVariable = (text: string, variable: string) =>
  text.replace('image:', `env: [${variable}], image:`);

export const workloads = (size: number) => times(size, (i) => workload(`a${i}`));

/** Each workload reads a generated ConfigMap, whose name must follow the prefix and the hash. */
const base = (size: number) => [
  ...numbered(
    size,
    (i) => `base/${i}.yaml`,
    (i) => workload(`a${i}`).replace('image:', `envFrom: [{configMapRef: {name: c${i}}}], image:`),
  ),
  ...filesOf({
    'base/kustomization.yaml': `resources:\n${lines(size, (i) => `- ${i}.yaml\n`)}configMapGenerator:\n${lines(size, (i) => `- {name: c${i}, literals: [a=b]}\n`)}`,
  }),
];

const OVERLAY = `resources: [../base]
namespace: shop
labels: [{pairs: {stage: live}, includeSelectors: true}]
images: [{name: app, newTag: "2"}]
`;

export const overlay = (size: number) => [
  ...base(size),
  ...filesOf({ 'live/kustomization.yaml': `${OVERLAY}namePrefix: live-\n` }),
];

/** Half are merged by name, and half are operations on a target. */
export function patchedOverlay(size: number) {
  const patch = (i: number) =>
    i % 2
      ? object('apps/v1', 'Deployment', `a${i}`, 'spec: {replicas: 2}')
      : '- {op: add, path: /spec/replicas, value: 2}\n';
  const entry = (i: number) =>
    `- {path: ${i}.yaml${i % 2 ? '' : `, target: {kind: Deployment, name: a${i}}`}}\n`;
  return [
    ...base(size),
    ...numbered(size, (i) => `live/${i}.yaml`, patch),
    ...filesOf({ 'live/kustomization.yaml': `${OVERLAY}patches:\n${lines(size, entry)}` }),
  ];
}

export const overlays = (size: number) => [
  ...base(3),
  ...numbered(
    size,
    (i) => `env-${i}/kustomization.yaml`,
    (i) => `${OVERLAY}namePrefix: env-${i}-\n`,
  ),
];

/** It lacks requests, and the place of that hint is traced back to the template. */
const templated = (name: string, values: string) =>
  workload(`{{ include "name" ${name} }}`).replace('"app:1"', `{{ ${values}.image | quote }}`);

const chart = (folder: string, size: number, templates: Record<string, string>) =>
  filesOf({
    'Chart.yaml': `apiVersion: v2\nname: ${folder}\nversion: 1.0.0\n`,
    'values.yaml': `apps:\n${lines(size, (i) => `  a${i}:\n    image: app:${i}\n`)}`,
    'templates/_helpers.tpl': '{{- define "name" }}{{ . | trunc 63 | trimSuffix "-" }}{{ end }}\n',
    ...templates,
  }).map(({ name, text }) => ({ name: `${folder}/${name}`, text }));

export function chartOfTemplates(size: number, folder = 'shop') {
  const template = (i: number) => [
    `templates/${i}.yaml`,
    templated(`"a${i}"`, `.Values.apps.a${i}`),
  ];
  return chart(folder, size, Object.fromEntries(times(size, template)));
}

export const chartOfValues = (size: number) =>
  chart('shop', size, {
    'templates/apps.yaml': `{{- range $name, $app := .Values.apps }}\n---\n${templated('$name', '$app')}{{- end }}\n`,
  });

export const charts = (size: number) => times(size, (i) => chartOfTemplates(3, `c${i}`)).flat();

const limitRange = (namespace: string) =>
  object(
    'v1',
    'LimitRange',
    `limits, namespace: ${namespace}`,
    'spec: {limits: [{type: Container, default: {cpu: 100m, memory: 64Mi}}]}',
  );

/** `teamOf` gives each workload's namespace. Every quota runs out. */
export function underQuotas(size: number, teamOf: (index: number) => number) {
  const teams = [...new Set(times(size, teamOf))];
  return joined([
    ...teams.flatMap((team) => [quota(team, size / teams.length / 20), limitRange(`team-${team}`)]),
    ...times(size, (i) => workload(`a${i}`, `team-${teamOf(i)}`)),
  ]);
}

const ADMISSION = 'admissionregistration.k8s.io/v1';

/** Each refuses the one workload that its binding selects. */
export const underPolicies = (size: number) =>
  joined(
    times(size, (i) => [
      object(
        ADMISSION,
        'ValidatingAdmissionPolicy',
        `p${i}`,
        `spec:
  matchConstraints:
    resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [deployments]}]
  validations: [{expression: "object.spec.replicas > ${i + 1}"}]`,
      ),
      object(
        ADMISSION,
        'ValidatingAdmissionPolicyBinding',
        `p${i}`,
        `spec: {policyName: p${i}, validationActions: [Deny], matchResources: {objectSelector: {matchLabels: {app: a${i}}}}}`,
      ),
      workload(`a${i}`),
    ]).flat(),
  );

/** The apps call each other in a tree, and each one's policy lets in only the first of its callers. */
export function callingApps(size: number) {
  const app = (i: number) => [
    withVariable(workload(`a${i}`), `{name: NEXT_URL, value: "http://a${i >> 1}"}`),
    object('v1', 'Service', `a${i}`, `spec: {selector: {app: a${i}}, ports: [{port: 80}]}`),
    object(
      'networking.k8s.io/v1',
      'NetworkPolicy',
      `a${i}`,
      `spec: {podSelector: {matchLabels: {app: a${i}}}, ingress: [{from: [{podSelector: {matchLabels: {app: a${i * 2}}}}]}]}`,
    ),
  ];
  return joined(times(size, app).flat());
}

const RBAC = 'rbac.authorization.k8s.io/v1';

/** The account comes first. */
export function boundAccount(size: number) {
  const pair = (i: number) => [
    object(RBAC, 'Role', `r${i}`, `rules: [{apiGroups: [g${i}], resources: [a], verbs: [get]}]`),
    object(
      RBAC,
      'RoleBinding',
      `r${i}`,
      `roleRef: {kind: Role, name: r${i}}\nsubjects: [{kind: ServiceAccount, name: robot}]`,
    ),
  ];
  return joined([object('v1', 'ServiceAccount', 'robot', ''), ...times(size, pair).flat()]);
}

/** What kubectl prints of a cluster with ten pods for each node, namespace and quota. */
export function clusterText(pods: number) {
  const one = (kind: string, name: string, namespace?: string, spec?: object) => ({
    apiVersion: 'v1',
    kind,
    metadata: { name, namespace },
    spec,
  });
  const containers = [{ name: 'app', image: 'app:1', resources: { requests: { cpu: '100m' } } }];
  const team = (i: number) => [
    one('Node', `node-${i}`),
    one('Namespace', `team-${i}`),
    one('ResourceQuota', 'all', `team-${i}`, { hard: { pods: '10' } }),
    ...times(10, (at) => one('Pod', `p${at}`, `team-${i}`, { nodeName: `node-${i}`, containers })),
  ];
  return JSON.stringify({ apiVersion: 'v1', kind: 'List', items: times(pods / 10, team).flat() });
}

/** Each password is also in a workload, under a name that does not give it away. */
export function secretFiles(size: number) {
  const password = (i: number) => `kT9w-${i}-Zq4mXv7p`;
  return numbered(
    size,
    (i) => `app/${i}.yaml`,
    (i) =>
      joined([
        object('v1', 'Secret', `s${i}`, `stringData: {password: ${password(i)}}`),
        withVariable(workload(`a${i}`), `{name: SETTING, value: ${password(i)}}`),
      ]),
  );
}

/** The same in an overlay, with a misspelt field in each workload. */
export const faultySecretFiles = (size: number) => [
  ...secretFiles(size).map(({ name, text }) => ({ name, text: text.replace('env:', 'evn:') })),
  ...filesOf({ 'app/kustomization.yaml': `resources:\n${lines(size, (i) => `- ${i}.yaml\n`)}` }),
];
