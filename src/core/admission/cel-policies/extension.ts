import type { ObjectsByKind } from '../../rules/surroundings.ts';

export const VALIDATING = 'ValidatingAdmissionPolicy';
export const MUTATING = 'MutatingAdmissionPolicy';

export const needsAdmissionPolicies = (objects: ObjectsByKind) =>
  objects.has(VALIDATING) || objects.has(MUTATING);
