import { pathSegment } from '../../base/formats.ts';
import type { Rule } from '../../rules/cursor.ts';
import { validateShare } from '../../rules/int-or-percent.ts';
import { leniencyFor, validateLabelSelector } from '../../rules/labels.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type { PodDisruptionBudget, PodDisruptionBudgetSpec } from '../../schema/generated/types.ts';

type Spec = PodDisruptionBudgetSpec;

const EVICTION_POLICIES = ['IfHealthyBudget', 'AlwaysAllow'];

// Matches ValidatePodDisruptionBudgetSpec.
const validateSpec: Rule<Spec, Spec | undefined> = (spec, at, old) => {
  if (spec.minAvailable !== undefined && spec.maxUnavailable !== undefined) {
    const message = 'Keep either minAvailable or maxUnavailable, not both.';
    const fixes = [at.fixRemoving('maxUnavailable', false)];
    at.as('').invalid('maxUnavailable', message, { onKey: true, fixes });
  }
  at.field('minAvailable', validateShare);
  at.field('maxUnavailable', validateShare);
  at.field('selector', validateLabelSelector, leniencyFor(old?.selector));
  at.oneOf('unhealthyPodEvictionPolicy', EVICTION_POLICIES);
};

export const disruptionBudget: Strategy<PodDisruptionBudget> = {
  apiVersion: 'policy/v1',
  kind: 'PodDisruptionBudget',
  nameFormat: pathSegment,
  metadataLast: true,
  freeFinalizers: true,
  generationFollows: [['spec']],
  validate: (_next, at, old) => at.field('spec', validateSpec, old?.spec),
};
