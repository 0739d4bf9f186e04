import fs from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { appName, deployment, deployments, joined, quota, times } from '../inputs.ts';
import { asText, clusterOf, spreadDeployment } from '../placement.ts';
import type { Files } from './browser.ts';

export interface Sample {
  name: string;
  files: Files;
  objects: number;
  /** The object that is typed in, and a line of it whose value any letter spoils. */
  edited: { object: string; line: string; isLastLine?: true };
}

const replicasOf = (index: number) => ({
  object: `Deployment ${appName(index)}`,
  line: 'replicas:',
});

const inOneFile = (name: string, documents: string[], edited: Sample['edited']): Sample => ({
  name,
  files: { 'shop.yaml': joined(documents) },
  objects: documents.length,
  edited,
});

export const SMALL = inOneFile('3 Deployments', deployments(3), replicasOf(1));
export const LARGE = inOneFile('1,000 Deployments in one file', deployments(1000), replicasOf(502));

export const MANY_FILES: Sample = {
  ...LARGE,
  name: '1,000 Deployments in 200 files',
  files: Object.fromEntries(times(200, (i) => [`${i}.yaml`, joined(deployments(5, i * 5))])),
};

export function largestFile(): Sample {
  let room = 10 * 2 ** 20 - 1000; // The rest is for what is typed.
  const fitting = deployments(8000).filter((text) => (room -= joined([text, '']).length) > 0);
  return inOneFile('a 10 MiB file', fitting, replicasOf(3502));
}

export function longEnv(): Sample {
  const entries = times(
    2000,
    (i) => `            - name: SETTING_${i}\n              value: v${i}\n`,
  );
  const text = deployment(1).replace('env:\n', `env:\n${entries.join('')}`);
  return inOneFile('2,000 env entries', [text], replicasOf(1));
}

export function largeConfigMap(): Sample {
  const lines = times(100_000, (i) => `    setting.${i} = ${'x'.repeat(29)}\n`);
  const text = `apiVersion: v1
kind: ConfigMap
metadata:
  name: large
data:
  settings: |
${lines.join('')}binaryData: {}`;
  // The server refuses it unread for its size, so only a fault of syntax gets a marker of its own.
  const edited = { object: 'ConfigMap large', line: 'binaryData:', isLastLine: true } as const;
  return inOneFile('a 5 MB ConfigMap', [text], edited);
}

export function manyFindings(): Sample {
  const ports = times(5, (i) => `    - {name: port-${i}, port: ${70_000 + i}, targetPort: 80}\n`);
  const service = (index: number) =>
    `apiVersion: v1\nkind: Service\nmetadata:\n  name: s-${index}\nspec:\n  ports:\n${ports.join('')}`;
  return inOneFile('5,000 errors', [deployment(1), ...times(1000, service)], replicasOf(1));
}

export function manyPolicies(): Sample {
  const policy = (index: number) => `apiVersion: policy.kcloudlabs.io/v1alpha1
kind: ClusterOverridePolicy
metadata:
  name: policy-${index}
spec:
  resourceSelectors:
    - {apiVersion: apps/v1, kind: Deployment, namespace: team-${index % 7}}
  overrideRules:
    - targetOperations: [CREATE]
      overriders:
        plaintext:
          - {op: add, path: /metadata/labels/rule-${index}, value: applied}
`;
  const documents = [...deployments(1000), ...times(100, policy)];
  return inOneFile('100 policies over 1,000 Deployments', documents, replicasOf(502));
}

const CHECKS = [
  "object.spec.template.spec.containers.all(c, c.image.startsWith('registry.example.com/'))",
  "object.spec.template.spec.containers.all(c, quantity(c.resources.limits.memory).isLessThan(quantity('8Gi')))",
  "object.metadata.labels.exists(key, key.matches('/name$'))",
  '!has(object.spec.template.spec.volumes) || object.spec.template.spec.volumes.all(v, !has(v.hostPath))',
  'object.spec.replicas <= 20',
];

/** Each policy sees every Deployment, and one quota holds them all. */
export function governed(): Sample {
  const policy = (index: number) => `apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: policy-${index}}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - {apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments]}
  validations:
    - expression: "object.metadata.name != 'retired-${index}' && (${CHECKS[index % CHECKS.length]})"
`;
  const binding = (index: number) => `apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: policy-${index}}
spec: {policyName: policy-${index}, validationActions: [Deny]}
`;
  const rules = [...times(50, policy), ...times(50, binding), quota(0, 1000)];
  const name = '50 admission policies and a quota over 1,000 Deployments';
  const objects = deployments(1000).map((text) => text.replace(/team-\d/, 'team-0'));
  return inOneFile(name, [...rules, ...objects], replicasOf(502));
}

const GATEWAY_API = new URL('../../../../shared/crds/gateway-api/', import.meta.url);

/** Only if the definitions are beside the project. */
export function gatewayApi(): Sample | undefined {
  if (!fs.existsSync(GATEWAY_API)) return undefined;
  const definitions = fs
    .readdirSync(GATEWAY_API)
    .filter((name) => name.endsWith('.yaml.gz'))
    .map((name) => gunzipSync(fs.readFileSync(new URL(name, GATEWAY_API))).toString());
  const route = (index: number) => `apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: ${appName(index)}
spec:
  parentRefs:
    - name: edge
  rules:
    - matches:
        - path: {type: PathPrefix, value: /${appName(index)}}
      backendRefs:
        - name: ${appName(index)}
          port: 80
`;
  return {
    name: 'the Gateway API’s definitions and 100 routes',
    files: { 'routes.yaml': joined(times(100, route)), 'types.yaml': joined(definitions) },
    objects: 100 + definitions.length,
    edited: { object: `HTTPRoute ${appName(50)}`, line: 'port:' },
  };
}

/** 100 apps of five objects each, in one namespace or seven. Each app calls an earlier one of its team. */
export function linkedApps(namespaces: 1 | 7): Sample {
  const app = (i: number) => {
    const name = appName(i);
    const head = (type: string) =>
      `apiVersion: ${type}\nmetadata: {name: ${name}, namespace: team-${i % 7}}\n`;
    const called = appName((i % 7) + 7 * Math.floor(i / 28));
    const call = `env:\n            - {name: NEXT_URL, value: "http://${called}"}\n`;
    const backend = `{service: {name: ${name}, port: {number: 80}}}`;
    const pods = `{app.kubernetes.io/name: ${name}}`;
    return [
      deployment(i).replace('env:\n', call),
      `${head('v1\nkind: Service')}spec: {selector: ${pods}, ports: [{port: 80, targetPort: http}]}\n`,
      `${head('v1\nkind: ConfigMap')}data: {level: info}\n`,
      `${head('policy/v1\nkind: PodDisruptionBudget')}spec: {maxUnavailable: 1, selector: {matchLabels: ${pods}}}\n`,
      `${head('networking.k8s.io/v1\nkind: Ingress')}spec: {defaultBackend: ${backend}}\n`,
    ].map((text) => (namespaces === 1 ? text.replace(/team-\d/, 'shop') : text));
  };
  const name = `500 linked objects in ${namespaces === 1 ? 'one namespace' : 'seven namespaces'}`;
  return inOneFile(name, times(100, app).flat(), replicasOf(52));
}

/** A workspace file, since the nodes are a setting. */
export function largeCluster(): Sample {
  const text = joined([deployment(1), asText(times(10, (i) => spreadDeployment(`app-${i}`, 100)))]);
  const settings = { cluster: clusterOf(1000, 10_000) };
  const workspace = { files: [{ name: 'shop.yaml', text }], settings };
  const name = '1,000 nodes, 10,000 bound pods, 1,000 replicas';
  const files = { 'shop.json': JSON.stringify({ manifestDesigner: 1, name, workspace }) };
  return { name, files, objects: 11, edited: replicasOf(1) };
}
