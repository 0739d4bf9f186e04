import { describe, expect, test } from 'vitest';
import { analyze, createAnalyzer, readSnapshot } from '../../index.ts';
import { partFor } from '../../snapshot/part.ts';
import { objectsIn } from '../../yaml/read.ts';

const WEB = `apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  replicas: 9
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - {name: app, image: 'web:1'}
        - {name: proxy, image: 'proxy:latest'}
        - {name: logs, image: 'logs:1'}
`;

function policy(
  expression,
  { resource = 'deployments', version = '*', spec = '', binding = '' } = {},
) {
  return `apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: rule}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: ['*'], apiVersions: ['${version}'], operations: ['*'], resources: [${resource}]}]
  validations: [{expression: ${JSON.stringify(expression)}}]
  ${spec}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: rule}
spec:
  policyName: rule
  validationActions: [Deny]
  ${binding}
`;
}

async function answerTo(context, object = WEB, options = {}) {
  const { documents, diagnostics } = await analyze(`${context}---\n${object}`, options);
  const found = diagnostics.filter(({ document, by }) => document === documents.length - 1 && by);
  return { ...documents.at(-1), found };
}

const CONTAINERS = 'object.spec.template.spec.containers';

test.each([
  ['object.spec.replicas <= 5', 'spec.replicas'],
  [`${CONTAINERS}.all(c, !c.image.endsWith(':latest'))`, 'spec.template.spec.containers[1].image'],
  ['object.spec.template.spec.volumes.all(v, !has(v.hostPath))', 'spec.template.spec.volumes'],
  ['variables.count <= 5', 'spec.replicas'],
  ['1 > 2', 'kind'],
])('the denial by %s is on %s, and leads to the expression', async (expression, field) => {
  const spec = 'variables: [{name: count, expression: object.spec.replicas}]';
  const { verdict, found } = await answerTo(policy(expression, { spec }));
  expect(verdict).toBe('rejected');
  expect(found).toMatchObject([
    { field, by: { place: { name: 'rule', path: ['spec', 'validations', 0, 'expression'] } } },
  ]);
});

test('a policy for pods fails the workload that makes them', async () => {
  const expression = "object.spec.containers.all(c, !c.image.endsWith(':latest'))";
  expect(await answerTo(policy(expression, { resource: 'pods' }))).toMatchObject({
    verdict: 'accepted',
    podsRefused: true,
    found: [{ field: 'spec.template.spec.containers[1].image' }],
  });
});

test('a workload’s pods have an owner', async () => {
  const { verdict, found } = await answerTo(
    policy('has(object.metadata.ownerReferences)', { resource: 'pods' }),
  );
  expect({ verdict, found }).toEqual({ verdict: 'accepted', found: [] });
});

describe('what only a cluster knows reads unchecked, unless it cannot matter', () => {
  const asks = "request.userInfo.username == 'admin'";
  const labelled = 'matchResources: {namespaceSelector: {matchLabels: {stage: live}}}';
  const elsewhere = labelled.replace('stage', 'a: b, kubernetes.io/metadata.name');
  const condition = `matchConditions: [{name: a, expression: "${asks}"}]`;
  const params = {
    spec: 'paramKind: {apiVersion: v1, kind: ConfigMap}',
    binding: 'paramRef: {name: limits, parameterNotFoundAction: Deny}',
  };
  test.each([
    [asks, {}, 'unchecked'],
    [`${asks} || object.spec.replicas == 9`, {}, 'accepted'],
    [`${asks} && object.spec.replicas == 1`, {}, 'rejected'],
    ["authorizer.path('/').check('get').allowed()", {}, 'unchecked'],
    ["object.metadata.uid != ''", {}, 'unchecked'],
    ["'a' in namespaceObject.metadata.labels", {}, 'unchecked'],
    ['false', { spec: condition }, 'unchecked'],
    ['true', { spec: condition }, 'accepted'],
    ['false', { binding: labelled }, 'unchecked'],
    ['true', { binding: labelled }, 'accepted'],
    ['false', { binding: elsewhere }, 'accepted'],
    ['true', params, 'unchecked'],
  ])('%s with %j is %s', async (expression, options, verdict) => {
    expect((await answerTo(policy(expression, options))).verdict).toBe(verdict);
  });

  test('as does an object that the policy sees in another version', async () => {
    const scaler = `apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}
`;
    const rule = policy('!has(object.spec.targetCPUUtilizationPercentage)', {
      resource: 'horizontalpodautoscalers',
      version: 'v1',
    });
    expect((await answerTo(rule, scaler)).verdict).toBe('unchecked');
  });
});

test('an update is compared with its baseline', async () => {
  const rule = policy('oldObject == null || object.spec.replicas <= oldObject.spec.replicas');
  const verdictAfter = async (replicas) =>
    (await answerTo(rule, WEB, { baselines: [WEB.replace('9', replicas)] })).verdict;
  expect([await verdictAfter('9'), await verdictAfter('8')]).toEqual(['accepted', 'rejected']);
});

test('an object follows edits to the policy and to its parameters', async () => {
  const analyzer = createAnalyzer();
  async function verdictWith(sign, most) {
    const rule = policy(`object.spec.replicas ${sign} int(params.data.most)`, {
      spec: 'paramKind: {apiVersion: v1, kind: ConfigMap}',
      binding: 'paramRef: {name: limits, parameterNotFoundAction: Deny}',
    });
    const limits = `{apiVersion: v1, kind: ConfigMap, metadata: {name: limits, namespace: shop}, data: {most: '${most}'}}`;
    const files = [WEB, rule, limits].map((text, index) => ({ name: `${index}.yaml`, text }));
    return (await analyzer.analyze(files)).documents[0].verdict;
  }
  expect(await verdictWith('<', 10)).toBe('accepted');
  expect(await verdictWith('<', 5)).toBe('rejected');
  expect(await verdictWith('>', 5)).toBe('accepted');
});

describe('Kyverno and Gatekeeper', () => {
  const kyverno = (rule) =>
    `apiVersion: kyverno.io/v1\nkind: ClusterPolicy\nmetadata: {name: rule}\nspec: {rules: [{${rule}}]}\n`;
  const constraint = (match) =>
    `apiVersion: constraints.gatekeeper.sh/v1beta1\nkind: Labelled\nmetadata: {name: rule}\nspec: {match: {${match}}}\n`;
  const pods = 'match: {any: [{resources: {kinds: [Pod]}}]}';
  test.each([
    [kyverno(pods), 'ClusterPolicy rule'],
    [
      kyverno('match: {resources: {kinds: [apps/v1/Deployment], namespaces: [sh*]}}'),
      'ClusterPolicy rule',
    ],
    [kyverno('match: {all: [{resources: {kinds: [Service, Pod/exec]}}]}'), undefined],
    [kyverno(`${pods}, exclude: {any: [{resources: {namespaces: [shop]}}]}`), undefined],
    [
      kyverno(`${pods}, exclude: {any: [{resources: {namespaces: [shop], names: [a]}}]}`),
      'ClusterPolicy rule',
    ],
    [constraint('kinds: [{apiGroups: [apps], kinds: [Deployment]}]'), 'Labelled rule'],
    [constraint("kinds: [{apiGroups: [''], kinds: [Deployment]}]"), undefined],
    [constraint('excludedNamespaces: [shop]'), undefined],
  ])('%s', async (context, label) => {
    const { verdict, found } = await answerTo(context);
    expect([verdict, found[0]?.by.label]).toEqual([label ? 'unchecked' : 'accepted', label]);
  });
});

test('a beta binding gets its rules with no other kind beside it', async () => {
  const binding = `apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicyBinding
metadata: {name: rule}
`;
  const { documents } = await analyze(binding, { gates: { MutatingAdmissionPolicy: true } });
  expect(documents[0].errors).toMatchObject([
    { field: 'spec.policyName', reason: 'FieldValueRequired' },
  ]);
});

describe('what a controller makes on the way to a pod', () => {
  const HAS_TEAM = "'team' in object.metadata.labels";
  const labelled = (text) => text.replace('namespace: shop', 'namespace: shop, labels: {team: a}');

  test('a ReplicaSet has the labels of the pods, and not those of its Deployment', async () => {
    const both = policy(HAS_TEAM, { resource: 'deployments, replicasets' });
    const { verdict, podsRefused, found } = await answerTo(both, labelled(WEB));
    expect([verdict, podsRefused, found.map(({ field }) => field)]).toEqual([
      'accepted',
      true,
      ['spec.template.metadata.labels'],
    ]);
    const mended = labelled(WEB).replace('{labels: {app: web}}', '{labels: {app: web, team: a}}');
    expect((await answerTo(both, mended)).found).toEqual([]);
  });

  test.each([
    [4, ['spec.jobTemplate.spec.backoffLimit']],
    [3, []],
  ])('a CronJob’s Job with a backoff limit of %i', async (limit, fields) => {
    const cronJob = `apiVersion: batch/v1
kind: CronJob
metadata: {name: report}
spec:
  schedule: '@daily'
  jobTemplate:
    spec:
      backoffLimit: ${limit}
      template: {spec: {restartPolicy: Never, containers: [{name: app, image: 'a:1'}]}}
`;
    const rule = policy('object.spec.backoffLimit <= 3', { resource: 'jobs' });
    expect((await answerTo(rule, cronJob)).found.map(({ field }) => field)).toEqual(fields);
  });
});

test.each(['deployments', 'deployments/*', '*', '*/*'])(
  'a Kyverno policy on %s may see a Deployment',
  async (resource) => {
    const engine = `apiVersion: policies.kyverno.io/v1
kind: ValidatingPolicy
metadata: {name: rule}
spec: {matchConstraints: {resourceRules: [{apiGroups: [apps], resources: ['${resource}']}]}}
`;
    expect((await answerTo(engine)).verdict).toBe('unchecked');
  },
);

test('a link keeps the cluster’s policies on what a controller makes', async () => {
  const snapshot = readSnapshot(policy('false', { resource: 'replicasets' }));
  const { documents } = await analyze(WEB, { snapshot: partFor(snapshot, objectsIn(WEB)) });
  expect(documents[0].podsRefused).toBe(true);
});
