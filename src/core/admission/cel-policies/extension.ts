import type { ObjectsByKind } from '../../rules/surroundings.ts';
import type { KindId } from '../../schema/table.ts';

export const VALIDATING = 'ValidatingAdmissionPolicy';
export const MUTATING = 'MutatingAdmissionPolicy';

export const needsAdmissionPolicies = (objects: ObjectsByKind) =>
  objects.has(VALIDATING) || objects.has(MUTATING);

/** Gatekeeper's constraints have kinds of any name, so these are all looked up under this one. */
export const ENGINE_POLICIES = 'Kyverno and Gatekeeper';

const ENGINE_POLICY =
  /^((constraints|mutations)\.gatekeeper\.sh\/|kyverno\.io\/\w+ (Cluster)?Policy$|policies\.kyverno\.io\/\w+ \w*(Valid|Mut)atingPolicy$)/;

export const isEnginePolicy = ({ apiVersion, kind }: KindId) =>
  /kyverno|gatekeeper/.test(apiVersion) && ENGINE_POLICY.test(`${apiVersion} ${kind}`);
