// Seeded roles and bindings, and questions about them.
import type { JsonObject } from '../../../src/core/base/json.ts';
import { analyze } from '../../../src/core/index.ts';
import {
  type Account,
  answers,
  permissionsOf,
  type Question,
} from '../../../src/core/permissions/grants.ts';
import { maybe, some } from '../admission/objects.ts';
import { Random } from '../fuzz/random.ts';

export const QUESTIONS_PER_SCENARIO = 100;
export const NAMESPACES = ['shop', 'tools', 'kube-system'];
export const RECORDED = { seed: 1, scenarios: 10 };
export const ANSWERS_FILE = new URL('answers.json', import.meta.url);

const apiVersion = 'rbac.authorization.k8s.io/v1';
const ACCOUNTS = ['web', 'ci'];
const VERBS = ['get', 'list', 'create', 'delete', 'bind'];
const RESOURCES = [
  ['', 'pods'],
  ['', 'pods/log'],
  ['', 'secrets'],
  ['', 'configmaps'],
  ['apps', 'deployments'],
  ['apps', 'deployments/scale'],
  ['rbac.authorization.k8s.io', 'roles'],
  ['authentication.k8s.io', 'tokenreviews'],
  ['example.com', 'widgets'],
] as const;
const NAMES = ['one', 'two', 'extension-apiserver-authentication'];
const URLS = ['/metrics', '/metrics/slis', '/healthz', '/logs', '/apis/apps'];
const ROLES = ['a', 'b', 'c', 'd'];
const BUILT_IN = ['view', 'edit', 'admin', 'system:auth-delegator', 'system:monitoring', 'absent'];
const LABELS = ['team', 'tier', 'rbac.authorization.k8s.io/aggregate-to-view'];

const several = (random: Random, values: readonly string[]) => [
  ...new Set([random.pick(values), ...some(random, 3, () => random.pick(values))]),
];

function rule(random: Random, mayHaveUrls: boolean) {
  const verbs = several(random, [...VERBS, ...VERBS, '*']);
  if (mayHaveUrls && random.percent(20))
    return { verbs, nonResourceURLs: several(random, [...URLS, '/metrics*', '/metrics/*', '*']) };
  return {
    verbs,
    apiGroups: several(random, [...RESOURCES.map(([group]) => group), '*']),
    resources: several(random, [...RESOURCES.map(([, one]) => one), '*', '*/scale', 'pods/*']),
    resourceNames: maybe(random, 20, several(random, [...NAMES, '*'])),
  };
}

const rules = (random: Random, mayHaveUrls: boolean) => [
  rule(random, mayHaveUrls),
  ...some(random, 3, () => rule(random, mayHaveUrls)),
];

/** Only the first two aggregate, and never in a circle, whose outcome depends on the past. */
function clusterRole(random: Random, name: string, index: number) {
  const aggregates = index < 2 && random.percent(50);
  const labels = { [aggregates ? 'team' : random.pick(LABELS)]: 'true' };
  const clusterRoleSelectors = [{ matchLabels: { [index === 0 ? 'team' : 'tier']: 'true' } }];
  return {
    kind: 'ClusterRole',
    metadata: { name, labels: index === 0 ? undefined : labels },
    aggregationRule: aggregates ? { clusterRoleSelectors } : undefined,
    rules: rules(random, true),
  };
}

function subject(random: Random, isNamespaced: boolean) {
  const [name, namespace] = [random.pick(ACCOUNTS), random.pick(NAMESPACES)];
  const groups = ['system:serviceaccounts', `system:serviceaccounts:${namespace}`, name];
  if (random.percent(15)) return { kind: 'Group', name: random.pick(groups) };
  if (random.percent(20))
    return {
      kind: 'User',
      name: random.pick([name, `system:serviceaccount:${namespace}:${name}`]),
    };
  const stated = isNamespaced ? maybe(random, 60, namespace) : namespace;
  return { kind: 'ServiceAccount', name, namespace: stated };
}

function binding(random: Random, index: number) {
  const namespace = maybe(random, 70, random.pick(NAMESPACES));
  const roleRef =
    namespace && random.percent(40)
      ? { kind: 'Role', name: random.pick(['a', 'a', 'extension-apiserver-authentication-reader']) }
      : { kind: 'ClusterRole', name: random.pick([...ROLES, ...ROLES, ...BUILT_IN]) };
  return {
    kind: namespace ? 'RoleBinding' : 'ClusterRoleBinding',
    metadata: { name: `binding-${index}`, namespace },
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', ...roleRef },
    subjects: some(random, 4, () => subject(random, namespace !== undefined)),
  };
}

function question(random: Random): { account: Account; asked: Question } {
  const account = { name: random.pick(ACCOUNTS), namespace: random.pick(NAMESPACES) };
  const verb = random.pick(VERBS);
  if (random.percent(15)) return { account, asked: { verb, url: random.pick(URLS) } };
  const [group, resource] = random.pick(RESOURCES);
  const [name, namespace] = [
    maybe(random, 50, random.pick(NAMES)),
    random.pick(['', ...NAMESPACES]),
  ];
  return { account, asked: { verb, group, resource, name, namespace } };
}

export function scenario(seed: number, index: number) {
  const random = new Random(seed, index);
  const objects = [
    ...ROLES.map((name, at) => clusterRole(random, name, at)),
    ...NAMESPACES.map((namespace) => ({
      kind: 'Role',
      metadata: { name: 'a', namespace },
      rules: rules(random, false),
    })),
    ...Array.from({ length: 16 }, (_, at) => binding(random, at)),
  ].map((one) => JSON.parse(JSON.stringify({ apiVersion, ...one })) as JsonObject);
  const questions = Array.from({ length: QUESTIONS_PER_SCENARIO }, () => question(random));
  return { objects, questions };
}

export type Scenario = ReturnType<typeof scenario>;

/** A digit for each question: 1 if it is allowed. */
export async function ourAnswers({ objects, questions }: Scenario): Promise<string> {
  const { documents } = await analyze(objects.map((one) => JSON.stringify(one)).join('\n---\n'));
  const stored = documents.map((one) => one.stored ?? {});
  return questions
    .map(({ account, asked }) =>
      Number(permissionsOf(account, stored).grants.some((grant) => answers(grant, asked))),
    )
    .join('');
}
