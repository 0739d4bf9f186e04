import type { Author } from '../../base/author.ts';
import { clone, deepEqual } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import { type Cursor, HERE } from '../../rules/cursor.ts';
import type { AdmissionRequest, Kind, Plugin } from '../../rules/plugin.ts';
import type { KubernetesObject } from '../../rules/strategy.ts';
import { applyOverriders } from './apply.ts';
import { isPolicy, POLICY_API, POLICY_KINDS, type PolicyScope } from './kinds.ts';
import {
  explainUnseen,
  followsPodsOf,
  isLabelled,
  type Match,
  matchesIn,
  remark,
  remarkOnReach,
  type Subject,
} from './matches.ts';
import { type PlacedRule, policyStrategy } from './policy.ts';
import { Denial, type Run } from './run.ts';
import { policySchema } from './schema.ts';

function authorOfPart({ author, path }: PlacedRule, part: Path): Author {
  return { ...author, place: author.place && { ...author.place, path: [...path, ...part] } };
}

/** Runs the rules in turn on `subject.object`. Gives false if one has the request denied. */
function runRules(
  matches: readonly Match[],
  subject: Subject,
  at: Cursor<KubernetesObject>,
): boolean {
  const { owner, credit } = subject.request;
  const where = owner ? HERE : 'kind';
  for (const { policy, rule } of matches) {
    const details = { by: rule.author, onKey: owner !== undefined };
    const run: Run = {
      ...subject,
      note: (trap) => remark(subject, policy, { ...trap, path: [...rule.path, ...trap.path] }),
      doubt(reason, doubt) {
        const message = `Partly checked: ${rule.author.label} ${doubt}`;
        at.report('unchecked', reason, where, message, details);
      },
    };
    try {
      applyOverriders(rule.overriders ?? {}, run);
      credit?.(rule.author, subject.object);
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
  return true;
}

/** Matches ApplyOverridePolicies. */
function mutate(request: AdmissionRequest, at: Cursor<KubernetesObject>, scope: PolicyScope) {
  const { kind, object, old } = request;
  const namespace = kind.namespaced
    ? (object.metadata.namespace ?? old?.metadata.namespace ?? 'default')
    : '';
  const subject: Subject = { request, object, namespace };
  if (scope === 'labelled' && !isLabelled(object) && !isLabelled(old)) {
    if (!isPolicy(kind)) explainUnseen(subject, at);
    return undefined;
  }
  for (const tier of POLICY_KINDS) {
    const matches = matchesIn(tier, subject);
    if (matches.length > 0 && subject.object === object) subject.object = clone(object);
    remarkOnReach(matches, subject);
    if (!runRules(matches, subject, at)) return undefined;
  }
  return deepEqual(subject.object, object) ? undefined : subject.object;
}

/** Serves the two kinds of policy, and applies those of the workspace as their webhook, kinitiras, would. */
export function createPolicies(scope: PolicyScope): Plugin {
  const kinds = new Map<string, Kind>();
  for (const kind of POLICY_KINDS) {
    const schema = policySchema.kind(POLICY_API, kind);
    if (schema) kinds.set(kind, { ...schema, strategy: policyStrategy(kind) });
  }
  return {
    kind: (apiVersion, kind) => (apiVersion === POLICY_API ? kinds.get(kind) : undefined),
    followsPodsOf,
    mutate: (request, at) => mutate(request, at, scope),
  };
}
