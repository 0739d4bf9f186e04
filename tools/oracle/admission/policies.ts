// Random validating and mutating admission policies for the objects of one namespace.
import type { JsonObject } from '../../../src/core/base/json.ts';
import type { Random } from '../fuzz/random.ts';
import { manifest, maybe, some } from './objects.ts';

export const PARAMETERS = 'settings';

const OF_ANY = [
  "object.metadata.name.matches('^(new|old)')",
  "request.operation == 'CREATE' || object.spec == oldObject.spec",
  'oldObject == null',
  '!has(object.metadata.finalizers) || object.metadata.finalizers.size() < 2',
  "object.metadata.?annotations['kubernetes.io/ingress.class'].orValue('') == ''",
  "object.metadata.?labels.seen.orValue('no') == 'no'",
  "request.resource.resource.startsWith(object.kind.lowerAscii()) && request.kind.group != 'batch'",
];

const ofPodSpec = (spec: string) => [
  `${spec}.containers.size() == 1`,
  `${spec}.containers.all(c, has(c.resources.limits) && 'cpu' in c.resources.limits)`,
  `${spec}.containers.all(c, quantity(c.resources.requests.memory).isLessThan(quantity('1Gi')))`,
  `${spec}.containers.exists_one(c, c.?resources.?limits.?cpu.orValue('') != '1')`,
  `${spec}.containers.map(c, c.name).isSorted() && !has(${spec}.overhead)`,
  `${spec}.?initContainers.orValue([]).filter(c, has(c.restartPolicy)).size() < 2`,
  `${spec}.serviceAccountName != 'robot'`,
  `${spec}.priority < 1000`,
  `${spec}.?tolerations.orValue([]).all(t, t.?tolerationSeconds.orValue(0) <= 300)`,
  `!has(${spec}.volumes) || ${spec}.volumes.all(v, !has(v.secret))`,
  `${spec}.?nodeSelector.orValue({}).all(key, value, value != 'plain')`,
  `sets.contains(['app', 'proxy'], ${spec}.containers.map(c, c.name))`,
];

const label = (value: string) => `Object{metadata: Object.metadata{labels: {'seen': ${value}}}}`;
const inSpec = (fields: string) => `Object{spec: Object.spec{${fields}}}`;
const patch = (op: string, path: string, value?: string) =>
  `JSONPatch{op: '${op}', path: '${path}'${value ? `, value: ${value}` : ''}}`;

const TO_ANY = [
  label("'yes'"),
  label('object.kind'),
  label('string(object.metadata.?annotations.orValue({}).size())'),
  `[${patch('add', '/metadata/annotations', "{'by': request.operation}")}]`,
  `[${patch('add', '/metadata/labels/late', "'yes'")}]`,
];

const SUBJECTS = [
  {
    groups: [''],
    resources: ['pods'],
    checks: ofPodSpec('object.spec'),
    changes: [
      inSpec("containers: [Object.spec.containers{name: 'log', image: 'log:1'}]"),
      inSpec(
        "containers: object.spec.containers.map(c, Object.spec.containers{name: c.name, workingDir: '/a'})",
      ),
      inSpec("initContainers: [Object.spec.initContainers{name: 'setup-1', image: 'log:1'}]"),
      inSpec('securityContext: Object.spec.securityContext{runAsUser: 1000}'),
      `[${patch('replace', '/spec/containers/0/image', "'mirror/' + object.spec.containers[0].image")}]`,
      `[${patch('test', '/spec/serviceAccountName', "'robot'")}, ${patch('add', '/spec/hostname', "'a'")}]`,
      `[${patch('remove', '/spec/activeDeadlineSeconds')}]`,
    ],
  },
  {
    groups: ['apps', 'batch'],
    resources: ['deployments', 'jobs'],
    checks: ['object.spec.replicas <= 3', ...ofPodSpec('object.spec.template.spec')],
    changes: [`[${patch('replace', '/spec/replicas', '2')}]`],
  },
  {
    groups: ['*'],
    resources: ['services', 'persistentvolumeclaims', 'ingresses'],
    checks: [
      "object.spec.?type.orValue('') != 'NodePort'",
      'object.spec.ports.map(p, p.port).sum() < 200',
      "object.spec.?storageClassName.orValue('') != 'slow'",
      "!has(object.spec.ingressClassName) || object.spec.ingressClassName == 'edge'",
    ],
    changes: [],
  },
];

type Subject = (typeof SUBJECTS)[number];

function validating(random: Random, { checks }: Subject, hasParameters: boolean): JsonObject {
  const own = [
    'variables.first',
    "namespaceObject.metadata.labels.stage == 'live'",
    ...(hasParameters
      ? ['object.spec.?containers.orValue([]).size() <= int(params.data.most)']
      : []),
  ];
  const validation = () => ({
    expression: random.pick(random.pick([checks, checks, OF_ANY, own])),
    message: maybe(random, 30, 'Not so.'),
    messageExpression: maybe(random, 20, "'Not ' + object.spec.containers[0].name"),
    reason: maybe(random, 20, 'Forbidden'),
  });
  return {
    variables: [{ name: 'first', expression: random.pick(checks) }],
    validations: [validation(), ...some(random, 1, validation)],
  };
}

function mutating(random: Random, { changes }: Subject, hasParameters: boolean): JsonObject {
  const among = [...changes, ...TO_ANY, ...(hasParameters ? [label('params.data.most')] : [])];
  const mutation = (): JsonObject => {
    const expression = random.pick(among);
    return expression.startsWith('[')
      ? { patchType: 'JSONPatch', jsonPatch: { expression } }
      : { patchType: 'ApplyConfiguration', applyConfiguration: { expression } };
  };
  return {
    reinvocationPolicy: random.pick(['Never', 'IfNeeded']),
    mutations: [mutation(), ...some(random, 2, mutation)],
  };
}

function policyAndBinding(random: Random, namespace: string, suffix: string): JsonObject[] {
  const isMutating = suffix === 'changes';
  const subject = SUBJECTS[random.pick([0, 0, 0, 1, 2])] as Subject;
  const hasParameters = random.percent(30);
  const rule = {
    apiGroups: subject.groups,
    apiVersions: [random.pick(['v1', '*'])],
    // What is updated was mutated when it was stored, which its manifest does not show.
    operations: isMutating ? ['CREATE'] : random.pick([['CREATE'], ['CREATE', 'UPDATE'], ['*']]),
    resources: subject.resources,
    resourceNames: isMutating ? ['new'] : maybe(random, 10, ['new']),
  };
  const seen = { key: 'seen', operator: random.pick(['Exists', 'DoesNotExist']) };
  const policy = {
    failurePolicy: random.pick(['Fail', 'Ignore']),
    paramKind: hasParameters ? { apiVersion: 'v1', kind: 'ConfigMap' } : undefined,
    matchConstraints: {
      resourceRules: [rule],
      excludeResourceRules: maybe(random, 10, [{ ...rule, resources: ['jobs', 'services'] }]),
      namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': namespace } },
    },
    matchConditions: maybe(random, 30, [
      { name: 'only', expression: random.pick([...subject.checks, ...OF_ANY]) },
    ]),
    ...(isMutating ? mutating : validating)(random, subject, hasParameters),
  };
  const name = `${namespace}-${suffix}`;
  const actions = random.pick([['Deny'], ['Deny', 'Audit'], ['Warn'], ['Warn'], ['Audit']]);
  const reference = random.pick([{ name: PARAMETERS }, { name: PARAMETERS, namespace }]);
  const binding = {
    policyName: name,
    validationActions: isMutating ? undefined : actions,
    paramRef: hasParameters ? { ...reference, parameterNotFoundAction: 'Deny' } : undefined,
    matchResources: {
      namespaceSelector: maybe(random, 15, { matchLabels: { stage: 'live' } }),
      objectSelector: maybe(random, 15, { matchExpressions: [seen] }),
    },
  };
  const apiVersion = `admissionregistration.k8s.io/${isMutating ? 'v1beta1' : 'v1'}`;
  const kind = `${isMutating ? 'Mutating' : 'Validating'}AdmissionPolicy`;
  return [
    manifest(apiVersion, kind, name, { spec: policy }),
    manifest(apiVersion, `${kind}Binding`, name, { spec: binding }),
  ];
}

/** At most one mutates, since a server promises no order among several. */
export const policies = (random: Random, namespace: string): JsonObject[] =>
  [...some(random, 2, (index) => `checks-${index}`), ...some(random, 1, () => 'changes')].flatMap(
    (suffix) => policyAndBinding(random, namespace, suffix),
  );
