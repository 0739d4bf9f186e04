// Each policy runs once for each binding that matches, and for each of that binding's parameters.
import type { Author } from '../../base/author.ts';
import { groupBy, lastOfEach } from '../../base/collections.ts';
import { fingerprint, type JsonObject } from '../../base/json.ts';
import { memoByObject } from '../../base/memo.ts';
import { selects } from '../../base/selectors.ts';
import { DEFAULT_NAMESPACE } from '../../base/well-known.ts';
import type { AnyBinding, AnyPolicy } from '../../kinds/extension/policies.ts';
import type { Index } from '../../rules/surroundings.ts';
import type { ParamRef } from '../../schema/generated/types.ts';
import { identityOf, labelsOf } from '../../schema/identity.ts';
import { groupOf } from '../../schema/table.ts';
import { resourceOf } from '../resources.ts';
import { policyAt, type PolicyIndex } from './known.ts';
import { type Attributes, both, factsAbout, matches, versionSeen } from './match.ts';

export interface Invocation {
  policy: AnyPolicy;
  binding: AnyBinding;
  params?: JsonObject;
  /** Why it may not run at all, or what we lack. */
  doubt?: string;
  /** The server cannot run it, and follows the failure policy. */
  fault?: { message: string; by: Author };
  /** We lack its parameters or its form of the object, so nothing can be worked out. */
  lacksInput?: boolean;
}

/** An empty `namespace` stands for any. */
const parameters: Index<ParamRef & { group: string }, JsonObject> = memoByObject((all) => {
  const rows = all.map((object) => ({ object, ...identityOf(object) }));
  const byName = groupBy(rows, ({ name }) => name);
  return ({ group, namespace, name, selector }) => {
    const found = (name ? (byName.get(name) ?? []) : rows).filter(
      (row) =>
        groupOf(row.apiVersion) === group &&
        (!namespace || (row.namespace || DEFAULT_NAMESPACE) === namespace) &&
        selects(selector ?? {}, labelsOf(row.object)),
    );
    return lastOfEach(found, (row) => row.name).map((row) => row.object);
  };
});

/** The part of a kind that a binding asks for, as a snapshot lists it. */
export const parameterPart = ({ namespace, name, selector }: ParamRef) =>
  `${namespace || '*'}/${name || fingerprint(selector)}`;

/** Matches CollectParams. */
function withParams(invocation: Invocation, asked: Attributes): Invocation[] {
  const [{ paramKind }, { paramRef }] = [invocation.policy.spec, invocation.binding.spec];
  if (!paramKind || !paramRef) return [invocation];
  const { surroundings } = asked.request;
  const { apiVersion = '', kind = '' } = paramKind;
  const { namespaced } = resourceOf({ apiVersion, kind }, surroundings);
  const namespace = paramRef.namespace || (namespaced ? asked.namespace : '');
  if (namespaced !== undefined && namespaced !== Boolean(namespace)) {
    const message = namespaced
      ? `its binding must give the namespace of the ${kind}`
      : `its binding gives a namespace, which a ${kind} does not have`;
    return [{ ...invocation, fault: { message, by: policyAt(invocation.binding, 'paramRef') } }];
  }
  const wanted = { ...paramRef, namespace, group: groupOf(apiVersion) };
  const found = surroundings.find(kind, parameters, wanted);
  if (found.length === 0) {
    const which = `${paramRef.name ? `the ${kind} ${paramRef.name}` : `a ${kind}`}${namespace && ` in ${namespace}`}`;
    if (surroundings.hasAll(kind, parameterPart(paramRef))) {
      if (paramRef.parameterNotFoundAction !== 'Deny') return [];
      const message = `its parameters are missing: ${which}`;
      return [{ ...invocation, fault: { message, by: policyAt(invocation.binding, 'paramRef') } }];
    }
    const doubt = `the workspace lacks its parameters, ${which}`;
    return [{ ...invocation, doubt, lacksInput: true }];
  }
  return found.map((written) => {
    if (written.apiVersion === apiVersion && namespaced !== undefined)
      return { ...invocation, params: surroundings.stored(written) };
    const doubt = `its parameters are not known as a ${kind} of ${apiVersion}`;
    return { ...invocation, doubt, lacksInput: true };
  });
}

/** No policy sees these, so that none can lock people out. */
const EXEMPT =
  /^(admissionregistration\.k8s\.io \w+AdmissionPolicy(Binding)?|auth(entication|orization)\.k8s\.io \w+)$/;

const placesByName = memoByObject((policies: readonly AnyPolicy[]) =>
  groupBy(policies.entries(), ([, { metadata }]) => metadata.name),
);

export function invocationsOf(kind: string, asked: Attributes, index: PolicyIndex): Invocation[] {
  const { surroundings } = asked.request;
  if (EXEMPT.test(`${asked.group} ${asked.request.kind.kind}`)) return [];
  const policies = surroundings.find(kind, index.policies, asked.plural);
  if (policies.length === 0) return [];
  const bindings = surroundings.find(`${kind}Binding`, index.bindings, factsAbout(asked));
  const byPolicy = groupBy(bindings, ({ spec }) => spec.policyName);
  const places = placesByName(policies);
  const inOrder = [...byPolicy.keys()]
    .flatMap((name) => places.get(name) ?? [])
    .sort((a, b) => a[0] - b[0]);
  return inOrder.flatMap(([, policy]) => {
    const bound = byPolicy.get(policy.metadata.name);
    const { matchConstraints = {} } = policy.spec;
    const ofPolicy = bound && matches(matchConstraints, asked);
    if (!ofPolicy) return [];
    const seen = versionSeen(matchConstraints.resourceRules, matchConstraints, asked);
    return bound.flatMap((binding) => {
      const match = both(ofPolicy, matches(binding.spec.matchResources, asked));
      const doubt = match === true ? undefined : match;
      if (doubt === false) return [];
      if (seen === asked.version) return withParams({ policy, binding, doubt }, asked);
      return {
        policy,
        binding,
        doubt: `it reads the object converted to ${seen}`,
        lacksInput: true,
      };
    });
  });
}
