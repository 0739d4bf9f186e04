import { dnsSubdomain } from '../../base/formats.ts';
import type { Rule } from '../../rules/cursor.ts';
import { dropGatedFields, type GatedField, leaveUnchecked } from '../../rules/gated-fields.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type { Lease, LeaseSpec } from '../../schema/generated/types.ts';

const GATED: GatedField[] = [
  { gate: 'CoordinatedLeaderElection', patterns: [['spec', ['strategy', 'preferredHolder']]] },
];

const validateSpec: Rule<LeaseSpec> = (_spec, at) => {
  at.range('leaseDurationSeconds', 1);
  at.range('leaseTransitions', 0);
  at.field('strategy', leaveUnchecked);
  at.field('preferredHolder', leaveUnchecked);
};

export const lease: Strategy<Lease> = {
  apiVersion: 'coordination.k8s.io/v1',
  kind: 'Lease',
  nameFormat: dnsSubdomain,
  freeFinalizers: true,
  prepare: (next, old, _gates, at) => dropGatedFields(GATED, next, old, at),
  validate: (_next, at) => at.field('spec', validateSpec),
};
