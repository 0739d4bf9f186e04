import type { Author } from '../../base/author.ts';
import { dnsSubdomain } from '../../base/formats.ts';
import { gatesFor } from '../../base/gates.ts';
import { type JsonObject, stringOf } from '../../base/json.ts';
import { DEFAULT_VERSION } from '../../base/versions.ts';
import { DEFAULT_NAMESPACE } from '../../base/well-known.ts';
import { Cursor } from '../../rules/cursor.ts';
import { validateMetadata } from '../../rules/metadata.ts';
import type { Strategy } from '../../rules/strategy.ts';
import { decode } from '../../schema/decode.ts';
import type { RuleContext } from './fixes.ts';
import { POLICY_API, type PolicyScope } from './kinds.ts';
import { policySchema } from './schema.ts';
import { isSeen } from './select.ts';
import { cueFaults } from './template/compile.ts';
import { adviseOnPolicy } from './traps.ts';
import type { OverridePolicy, Overriders, ResourceSelector, Template } from './types.ts';
import { validatePolicy } from './validate.ts';

export const policyStrategy = (kind: string, scope: PolicyScope): Strategy<OverridePolicy> => ({
  apiVersion: POLICY_API,
  kind,
  nameFormat: dnsSubdomain,
  freeFinalizers: true,
  generationFollows: [['spec']],
  validate: (policy, at) => validatePolicy(policy, at, isSeen(policy, scope)),
  warnings: (policy, at) => adviseOnPolicy(policy, at, isSeen(policy, scope)),
});

export interface PlacedRule extends RuleContext {
  author: Author;
  policy: Policy;
  /** Its template, if that runs as it is written. */
  rendered: Template | undefined;
  hasCue: boolean;
}

/** A policy that the cluster would accept. */
export interface Policy {
  written: JsonObject;
  name: string;
  /** Empty for a ClusterOverridePolicy. */
  namespace: string;
  selectors: readonly ResourceSelector[];
  rules: readonly PlacedRule[];
}

/** Only the CUE that the webhook writes into a policy runs, and not the template itself. */
function programsOf({ template, cue, renderedCue }: Overriders, isRendered: boolean) {
  const isOpaque = template && (isRendered ? cueFaults(template).length > 0 : renderedCue);
  return {
    rendered: isRendered && !isOpaque ? template : undefined,
    hasCue: Boolean(cue || isOpaque),
  };
}

/** Nothing for a policy that the cluster would refuse, as that never takes effect. */
export function readPolicy(
  written: JsonObject,
  scope: PolicyScope = 'labelled',
): Policy | undefined {
  const schema = policySchema.kind(stringOf(written.apiVersion), stringOf(written.kind));
  if (!schema) return undefined;
  const { kind, shape, namespaced } = schema;
  const { object, faults } = decode(written, shape);
  // Decoding is where JSON becomes a declared type.
  const policy = object as OverridePolicy;
  const { name = '', namespace = '', generateName = '' } = policy.metadata;
  const at = new Cursor(policy, shape, gatesFor(DEFAULT_VERSION));
  policy.metadata.namespace = namespaced ? namespace || DEFAULT_NAMESPACE : undefined;
  policy.metadata.name ??= generateName && `${generateName}x`;
  at.field('metadata', validateMetadata, policyStrategy(kind, scope));
  validatePolicy(policy, at, isSeen(policy, scope));
  if (faults.length > 0 || at.hasErrorsSince(0)) return undefined;

  const { resourceSelectors: selectors = [], overrideRules = [] } = policy.spec ?? {};
  const home = policy.metadata.namespace ?? '';
  const read: Policy = {
    written,
    name: name || generateName,
    namespace: home,
    selectors,
    rules: [],
  };
  read.rules = overrideRules.map((rule, index) => {
    const path = ['spec', 'overrideRules', index];
    const label = `${kind} ${read.name}, rule ${index + 1}`;
    const author: Author = { type: 'policy', label, place: { kind, name, namespace, path } };
    const programs = programsOf(rule.overriders ?? {}, isSeen(policy, scope));
    return { rule, path, spec: policy.spec ?? {}, author, policy: read, ...programs };
  });
  return read;
}
