import type { Author } from '../../base/author.ts';
import { deepEqual } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import { type Cursor, HERE } from '../../rules/cursor.ts';
import type { AdmissionRequest, Kind, Plugin } from '../../rules/plugin.ts';
import type { KubernetesObject } from '../../rules/strategy.ts';
import { applyRule } from './apply.ts';
import { fixesFor } from './remedies.ts';
import { isPolicy, POLICY_API, POLICY_KINDS, type PolicyScope } from './kinds.ts';
import {
  createPolicyIndex,
  explainUnseen,
  followsPodsOf,
  type Match,
  matchesIn,
  remark,
  remarkOnReach,
  type Subject,
} from './matches.ts';
import { type PlacedRule, policyStrategy } from './policy.ts';
import { judge, serialized, Writers } from './result.ts';
import { Denial, type Run } from './run.ts';
import { policySchema } from './schema.ts';
import { isSeen } from './select.ts';

function authorOfPart({ author, path }: PlacedRule, part: Path): Author {
  return { ...author, place: author.place && { ...author.place, path: [...path, ...part] } };
}

/** Does one rule's work on `subject.object`. Gives false if that has the request denied. */
function attempt(
  match: Match,
  subject: Subject,
  at: Cursor<KubernetesObject>,
  writers: Writers<Match>,
  work: (run: Run) => void,
): boolean {
  const { policy, rule } = match;
  const { owner } = subject.request;
  const where = owner ? HERE : 'kind';
  const details = { by: rule.author, onKey: owner !== undefined };
  const run: Run = {
    ...subject,
    note: (trap) =>
      remark(subject, policy, {
        ...trap,
        path: [...rule.path, ...trap.path],
        fixes: fixesFor(trap, rule.context),
      }),
    wrote: (path, source) => writers.add(path, match, source),
    doubt(reason, doubt) {
      const message = `Partly checked: ${rule.author.label} ${doubt}`;
      at.report('unchecked', reason, where, message, details);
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
      const by = authorOfPart(rule, path);
      const denial = `${by.label} fails, so the request is denied. ${message}`;
      at.report('error', 'PolicyDenied', where, denial, { ...details, by });
    }
    return false;
  }
}

/** Matches ApplyOverridePolicies. */
function mutate(
  request: AdmissionRequest,
  at: Cursor<KubernetesObject>,
  scope: PolicyScope,
  index: Subject['index'],
) {
  const { kind, object, old, credit } = request;
  if (isPolicy(kind)) return undefined;
  const namespace = kind.namespaced
    ? (object.metadata.namespace ?? old?.metadata.namespace ?? 'default')
    : '';
  const subject: Subject = { request, object, namespace, index };
  if (!isSeen(object, scope) && !isSeen(old, scope)) {
    explainUnseen(subject, at);
    return undefined;
  }
  const writers = new Writers<Match>();
  for (const tier of POLICY_KINDS) {
    const matches = matchesIn(tier, subject);
    if (matches.length > 0 && subject.object === object) subject.object = serialized(object, kind);
    remarkOnReach(matches, subject);
    for (const match of matches) {
      if (!attempt(match, subject, at, writers, (run) => applyRule(match.rule, run)))
        return undefined;
      credit?.(match.rule.author, subject.object);
    }
  }
  for (const { writer, source, fault } of writers.faultsIn(subject.object, kind)) {
    if (!attempt(writer, subject, at, writers, (run) => judge(fault, source, run)))
      return undefined;
  }
  return deepEqual(subject.object, object) ? undefined : subject.object;
}

/** Serves the two kinds of policy, and applies those of the workspace as their webhook, kinitiras, would. */
export function createPolicies(scope: PolicyScope): Plugin {
  const index = createPolicyIndex(scope);
  const kinds = new Map<string, Kind>();
  for (const kind of POLICY_KINDS) {
    const schema = policySchema.kind(POLICY_API, kind);
    if (schema) kinds.set(kind, { ...schema, strategy: policyStrategy(kind, scope) });
  }
  return {
    kind: (apiVersion, kind) => (apiVersion === POLICY_API ? kinds.get(kind) : undefined),
    followsPodsOf: (workload, surroundings) => followsPodsOf(workload, surroundings, index),
    mutate: (request, at) => mutate(request, at, scope, index),
  };
}
