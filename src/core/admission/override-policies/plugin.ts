import type { Author } from '../../base/author.ts';
import { deepEqual, type JsonObject } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import type { Plugin } from '../../rules/plugin.ts';
import { reportOnWhole } from '../authors.ts';
import { namespaceOf } from '../resources.ts';
import { serialized } from '../serialized.ts';
import { applyRule } from './apply.ts';
import { fixesFor } from './remedies.ts';
import { isPolicy, POLICY_KINDS, type PolicyScope } from './kinds.ts';
import {
  createPolicyIndex,
  explainUnseen,
  matchesIn,
  remark,
  remarkOnReach,
  type Subject,
} from './matches.ts';
import { type PlacedRule, policyStrategy } from './policy.ts';
import { faultsIn, judge, placeOf } from './result.ts';
import { Denial, type Run } from './run.ts';
import { policySchema } from './schema.ts';
import { isSeen } from './select.ts';

const movedTo = (author: Author, path: Path): Author => ({
  ...author,
  place: author.place && { ...author.place, path },
});

/** Does one rule's work on `subject.object`. Gives false if that has the request denied. */
function attempt(rule: PlacedRule, subject: Subject, work: (run: Run) => void): boolean {
  const { at, writers, request } = subject;

  const run: Run = {
    ...subject,
    note(trap) {
      const [path, fixes] = [[...rule.path, ...trap.path], fixesFor(trap, rule)];
      remark(subject, rule.policy, { ...trap, path, fixes });
    },
    wrote: (path, source) => writers.set(placeOf(path), { rule, source }),
    doubt(reason, doubt) {
      const message = `Partly checked: ${rule.author.label} ${doubt}`;
      reportOnWhole(request, at, { source: 'unchecked', reason, message, by: rule.author });
    },
  };
  try {
    work(run);
    return true;
  } catch (error) {
    if (!(error instanceof Denial)) throw error;
    const { reason, path, message } = error;
    // What could not be carried out before may have supplied what this rule misses.
    if (at.findings.some(({ source, by }) => source === 'unchecked' && by?.type === 'policy')) {
      run.doubt('PolicyMayDeny', `may have the request denied. ${message}`);
    } else {
      run.note({ reason, path, message: `${message} The webhook then denies the request.` });
      const by = movedTo(rule.author, [...rule.path, ...path]);
      const denial = `${by.label} fails, so the request is denied. ${message}`;
      reportOnWhole(request, at, { source: 'error', reason: 'PolicyDenied', message: denial, by });
    }
    return false;
  }
}

/** Tracing reads the whole object after each rule, so those past this many are credited together. */
const MOST_CREDITED = 250;

function runRules(rules: readonly PlacedRule[], subject: Subject): boolean {
  const { object, request } = subject;
  for (const [place, rule] of rules.entries()) {
    if (!attempt(rule, subject, (run) => applyRule(rule, run))) return false;
    if (place < MOST_CREDITED) request.credit?.(rule.author, object);
  }
  const next = rules[MOST_CREDITED]?.author;
  if (next)
    request.credit?.(
      { ...movedTo(next, ['spec']), label: `${next.label} or a later rule` },
      object,
    );
  return true;
}

/** Matches ApplyOverridePolicies. */
function mutate(subject: Subject): JsonObject | undefined {
  const { kind, object } = subject.request;
  for (const tier of POLICY_KINDS) {
    const rules = matchesIn(tier, subject);
    if (rules.length > 0 && subject.object === object) subject.object = serialized(object, kind);
    remarkOnReach(rules, subject);
    if (!runRules(rules, subject)) return undefined;
  }
  for (const { rule, source, fault } of faultsIn(subject.object, kind, subject.writers)) {
    if (!attempt(rule, subject, (run) => judge(fault, source, run))) return undefined;
  }
  return deepEqual(subject.object, object) ? undefined : subject.object;
}

/** Serves the two kinds of policy, and applies those of the workspace as their webhook, kinitiras, would. */
export function createPolicies(scope: PolicyScope): Plugin {
  const index = createPolicyIndex(scope);
  return {
    kind(apiVersion, kind) {
      const schema = policySchema.kind(apiVersion, kind);
      return schema && { ...schema, strategy: policyStrategy(kind, scope) };
    },
    followsPod: (pod, around) =>
      POLICY_KINDS.some((tier) => around.find(tier, index.maySelectPod, pod).length > 0),
    mutate(request, at) {
      const { kind, object, old } = request;
      if (isPolicy(kind)) return undefined;
      const namespace = namespaceOf(request);
      const subject: Subject = { request, object, namespace, at, index, writers: new Map() };
      if (isSeen(object, scope) || isSeen(old, scope)) return mutate(subject);
      explainUnseen(subject);
      return undefined;
    },
  };
}
