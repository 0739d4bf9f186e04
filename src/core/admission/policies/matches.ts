// Which rules reach an object, and what is worth saying about that.
import type { Finding } from '../../base/finding.ts';
import type { Intent } from '../../base/intent.ts';
import { clone, type JsonObject, valueAt } from '../../base/json.ts';
import { memoByObject } from '../../base/memo.ts';
import { formatPath } from '../../base/path.ts';
import type { Cursor } from '../../rules/cursor.ts';
import type { KubernetesObject } from '../../rules/strategy.ts';
import type { Surroundings } from '../../rules/surroundings.ts';
import { podTemplatePath } from '../../schema/pod-template.ts';
import { ADD_LABEL, ONLY_LABELLED } from './fixes.ts';
import { POLICY_KINDS, type PolicyScope } from './kinds.ts';
import { type PlacedRule, type Policy, readPolicy } from './policy.ts';
import { asSent, type Run, type Trap } from './run.ts';
import { indexBySelectors, namespaceOf } from './select.ts';

/** Go's sort keeps equal items in order only up to this many. */
const STABLE_SORT = 12;

export type Subject = Pick<Run, 'request' | 'object' | 'namespace'> & { index: PolicyIndex };

export interface Match {
  policy: Policy;
  rule: PlacedRule;
}

/** The path counts from the policy's root. */
export function remark({ request }: Subject, { written }: Policy, trap: Trap): void {
  const finding: Finding = { ...trap, source: 'advice', field: formatPath(trap.path), onKey: true };
  request.surroundings.remark({ about: written, finding });
}

export function createPolicyIndex(scope: PolicyScope) {
  const read = memoByObject((written: JsonObject) => readPolicy(written, scope) ?? []);
  return memoByObject((objects: readonly JsonObject[]) => {
    // By name, and a space sorts before all its characters. Of two manifests of one policy, the later stays.
    const byKey = new Map(
      objects.flatMap(read).map((one) => [`${one.name} ${one.namespace}`, one]),
    );
    const policies = [...byKey].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, policy]) => policy);
    const readsPodFields = policies.some(({ selectors }) =>
      selectors.some(({ kind, fieldSelector }) => kind === 'Pod' && fieldSelector),
    );
    return { selecting: indexBySelectors(policies), readsPodFields };
  });
}

type PolicyIndex = ReturnType<typeof createPolicyIndex>;

const choosingFor = (object: JsonObject, index: PolicyIndex) => (all: readonly JsonObject[]) =>
  index(all).selecting(object);

/** The rules of one kind of policy that match, in order. Matches getOverridersFromOverridePolicies. */
export function matchesIn(tier: string, subject: Subject): Match[] {
  const { surroundings, old } = subject.request;
  if (tier === 'OverridePolicy' && !subject.namespace) return [];
  // The choice is made again when policies change, by which time the object has moved on.
  const sent = clone(asSent(subject));
  const operation = old ? 'UPDATE' : 'CREATE';
  const runsNow = ({ targetOperations: only = [] }: PlacedRule) =>
    only.length === 0 || only.includes(operation);
  return surroundings
    .find(tier, choosingFor(sent, subject.index))
    .flatMap((policy) => policy.rules.filter(runsNow).map((rule) => ({ policy, rule })));
}

export function remarkOnReach(matches: readonly Match[], subject: Subject): void {
  matches.forEach(({ policy, rule }, index) => {
    const isFirst = matches[index - 1]?.policy !== policy;
    if (isFirst && policy.namespace && policy.namespace !== subject.namespace) {
      const { namespace, selectors } = policy;
      const intents = selectors.map((_selector, i): Intent => ({
        op: 'set',
        path: ['spec', 'resourceSelectors', i, 'namespace'],
        value: namespace,
      }));
      remark(subject, policy, {
        reason: 'PolicyEveryNamespace',
        path: selectors.length > 0 ? ['spec', 'resourceSelectors'] : ['spec'],
        message: `An OverridePolicy applies in every namespace, not only in ${namespace}, unless its selectors name one.`,
        fixes:
          intents.length > 0
            ? [{ title: `Select only in ${namespace}`, safe: false, intents }]
            : undefined,
      });
    }
    if (!isFirst && matches.length > STABLE_SORT) {
      const message = `Where more than ${STABLE_SORT} rules match an object, one policy’s rules may run in any order. Put rules whose order matters in separate policies.`;
      remark(subject, policy, { reason: 'PolicyOrder', path: rule.path.slice(0, -1), message });
    }
  });
}

export function explainUnseen(subject: Subject, at: Cursor<KubernetesObject>): void {
  const matches = POLICY_KINDS.flatMap((tier) => matchesIn(tier, subject));
  const [first] = matches;
  if (!first) return;
  for (const policy of new Set(matches.map((match) => match.policy))) {
    const message = `${ONLY_LABELLED} Others stay as they are.`;
    remark(subject, policy, { reason: 'PolicyWebhookLabel', path: ['spec'], message });
  }
  const { author } = first.rule;
  const what = subject.request.owner ? 'its pods' : 'this';
  at.advise(
    'PolicyWebhookLabel',
    ['metadata', 'labels'],
    `${author.label} matches ${what}, but changes nothing. ${ONLY_LABELLED}`,
    {
      by: author,
      onKey: true,
      fixes: ADD_LABEL,
    },
  );
}

/** Field selectors may ask about a Pod's defaults, so they are left to the pod's own review. */
const maySelect = (pod: JsonObject, index: PolicyIndex) => (all: readonly JsonObject[]) =>
  index(all).readsPodFields || index(all).selecting(pod).length > 0 ? [true] : [];

export function followsPodsOf(
  workload: JsonObject,
  surroundings: Surroundings,
  index: PolicyIndex,
): boolean {
  const path = podTemplatePath(workload);
  if (!path?.length) return false;
  const metadata = {
    namespace: namespaceOf(workload),
    labels: valueAt(workload, [...path, 'metadata', 'labels']),
  };
  const pod = { apiVersion: 'v1', kind: 'Pod', metadata };
  return POLICY_KINDS.some((tier) => surroundings.find(tier, maySelect(pod, index)).length > 0);
}
