import { stringify } from 'yaml';
import { type JsonObject, mapOf } from '../../../src/core/base/json.ts';
import { readYaml } from '../manifests.ts';

/** Policies for one Pod, each as its `spec`, which may also hold its binding's under `binding`. */
type Case = JsonObject[];

/** Errors in the policies, or else what becomes of the Pod. */
export interface Answer {
  errors?: string[];
  denied?: boolean;
  warnings?: number;
  /** Only where a policy mutates. */
  stored?: { labels: unknown; spec: unknown };
}

export const ANSWERS = new URL('answers.json', import.meta.url);
export const CASES = Object.entries(
  readYaml<Record<string, Case>>(new URL('cases.yaml', import.meta.url)),
);

export const mutates = (specs: Case) => specs.some((spec) => 'mutations' in spec);

const POD = {
  containers: [
    {
      name: 'app',
      image: 'web:1',
      env: [
        { name: 'A', value: '1' },
        { name: 'B', value: '2' },
      ],
    },
    { name: 'proxy', image: 'proxy:latest', args: ['-v'], ports: [{ containerPort: 80 }] },
  ],
};

const RULE = { apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['pods'] };

/** Its bindings reach only `namespace`, so that one server can hold every case. */
export function objectsOf(specs: Case, namespace: string) {
  const namespaceSelector = { matchLabels: { 'kubernetes.io/metadata.name': namespace } };
  const policies = specs.flatMap(({ binding, ...own }, index) => {
    const isMutating = 'mutations' in own;
    const apiVersion = `admissionregistration.k8s.io/${isMutating ? 'v1beta1' : 'v1'}`;
    const kind = `${isMutating ? 'Mutating' : 'Validating'}AdmissionPolicy`;
    const metadata = { name: `${namespace}-${index}` };
    const spec = {
      matchConstraints: { resourceRules: [RULE], namespaceSelector },
      ...(isMutating && { failurePolicy: 'Fail', reinvocationPolicy: 'Never' }),
      ...own,
    };
    const bound = {
      policyName: metadata.name,
      ...(!isMutating && { validationActions: ['Deny'] }),
      ...mapOf(binding),
      matchResources: { namespaceSelector, ...mapOf(mapOf(binding).matchResources) },
    };
    return [
      { apiVersion, kind, metadata, spec },
      { apiVersion, kind: `${kind}Binding`, metadata, spec: bound },
    ];
  });
  const inIt = (kind: string, name: string, rest: JsonObject) => ({
    apiVersion: 'v1',
    kind,
    metadata: { name, namespace, labels: { team: 'shop' } },
    ...rest,
  });
  const context = [
    {
      apiVersion: 'v1',
      kind: 'Namespace',
      metadata: { name: namespace, labels: { stage: 'live' } },
    },
    inIt('ConfigMap', 'loose', { data: { most: '5' } }),
    inIt('ConfigMap', 'tight', { data: { most: '1' } }),
    ...policies,
  ];
  return { context, pod: inIt('Pod', 'web', { spec: POD }) };
}

export const textOf = (objects: readonly object[]) =>
  objects.map((one) => stringify(one, { aliasDuplicateObjects: false })).join('---\n');
