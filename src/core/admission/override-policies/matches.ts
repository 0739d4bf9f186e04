// Which rules reach an object, and what is worth saying about that.
import { lastOfEach, sortedByText } from '../../base/collections.ts';
import type { Finding } from '../../base/finding.ts';
import type { Intent } from '../../base/intent.ts';
import { clone, type JsonObject } from '../../base/json.ts';
import { memoByObject } from '../../base/memo.ts';
import { formatPath, type Path } from '../../base/path.ts';
import type { Cursor } from '../../rules/cursor.ts';
import type { KubernetesObject } from '../../rules/strategy.ts';
import type { Index } from '../../rules/surroundings.ts';
import { ADD_LABEL, fix, ONLY_LABELLED } from './fixes.ts';
import { POLICY_KINDS, type PolicyScope } from './kinds.ts';
import { type PlacedRule, type Policy, readPolicy } from './policy.ts';
import { asSent, type Run, type Trap } from './run.ts';
import { indexPolicies } from './select.ts';

/** Go's sort keeps equal items in order only up to this many. */
const STABLE_SORT = 12;

/** One object on its way through the webhook. */
export interface Subject extends Pick<Run, 'request' | 'object' | 'namespace'> {
  at: Cursor<KubernetesObject>;
  index: PolicyIndex;
  /** Which part of which rule last wrote to each place. */
  writers: Map<string, { rule: PlacedRule; source: Path }>;
}

/** The path counts from the policy's root. */
export function remark({ request }: Subject, { written }: Policy, trap: Trap): void {
  const finding: Finding = { ...trap, source: 'advice', field: formatPath(trap.path), onKey: true };
  request.surroundings.remark({ about: written, finding });
}

const readsPodFields = ({ selectors }: Policy) =>
  selectors.some(({ kind, fieldSelector }) => kind === 'Pod' && fieldSelector);

export function createPolicyIndex(scope: PolicyScope) {
  const read = memoByObject((written: JsonObject) => readPolicy(written, scope) ?? []);
  const selecting: Index<JsonObject, Policy> = memoByObject((all) => {
    // By name, and a space sorts before all its characters. Of two manifests of one policy, the later stays.
    const keyOf = ({ name, namespace }: Policy) => `${name} ${namespace}`;
    return indexPolicies(sortedByText(lastOfEach(all.flatMap(read), keyOf), keyOf));
  });
  // Field selectors may ask about a Pod's defaults, so they are left to the pod's own review.
  const maySelectPod: Index<JsonObject, true> = memoByObject((all) => {
    const isUndecided = all.flatMap(read).some(readsPodFields);
    return (pod) => (isUndecided || selecting(all)(pod).length > 0 ? [true] : []);
  });
  return { selecting, maySelectPod };
}

type PolicyIndex = ReturnType<typeof createPolicyIndex>;

/** The rules of one kind of policy that match, in order. Matches getOverridersFromOverridePolicies. */
export function matchesIn(tier: string, subject: Subject): PlacedRule[] {
  const { surroundings, old } = subject.request;
  if (tier === 'OverridePolicy' && !subject.namespace) return [];
  // The question is asked again when policies change, by which time the object has moved on.
  const sent = clone(asSent(subject));
  const operation = old ? 'UPDATE' : 'CREATE';
  const runsNow = ({ rule: { targetOperations: only = [] } }: PlacedRule) =>
    only.length === 0 || only.includes(operation);
  const policies = surroundings.find(tier, subject.index.selecting, sent);
  return policies.flatMap(({ rules }) => rules.filter(runsNow));
}

export function remarkOnReach(matches: readonly PlacedRule[], subject: Subject): void {
  matches.forEach(({ policy, path }, index) => {
    const isFirst = matches[index - 1]?.policy !== policy;
    if (isFirst && policy.namespace && policy.namespace !== subject.namespace) {
      const { namespace, selectors } = policy;
      const list = ['spec', 'resourceSelectors'];
      const intents = selectors.map((_selector, i): Intent => ({
        op: 'set',
        path: [...list, i, 'namespace'],
        value: namespace,
      }));
      remark(subject, policy, {
        reason: 'PolicyEveryNamespace',
        path: intents.length > 0 ? list : ['spec'],
        message: `An OverridePolicy applies in every namespace, not only in ${namespace}, unless its selectors name one.`,
        fixes: intents.length > 0 ? fix(`Select only in ${namespace}`, ...intents) : undefined,
      });
    }
    if (!isFirst && matches.length > STABLE_SORT) {
      const message = `Where more than ${STABLE_SORT} rules match an object, one policy’s rules may run in any order. Put rules whose order matters in separate policies.`;
      remark(subject, policy, { reason: 'PolicyOrder', path: path.slice(0, -1), message });
    }
  });
}

export function explainUnseen(subject: Subject): void {
  const matches = POLICY_KINDS.flatMap((tier) => matchesIn(tier, subject));
  const [first] = matches;
  if (!first) return;
  for (const policy of new Set(matches.map((match) => match.policy))) {
    const message = `${ONLY_LABELLED} Others stay as they are.`;
    remark(subject, policy, { reason: 'PolicyWebhookLabel', path: ['spec'], message });
  }
  const { author } = first;
  const what = subject.request.owner ? 'its pods' : 'this';
  const message = `${author.label} matches ${what}, but changes nothing. ${ONLY_LABELLED}`;
  const details = { by: author, onKey: true, fixes: ADD_LABEL };
  subject.at.advise('PolicyWebhookLabel', ['metadata', 'labels'], message, details);
}
