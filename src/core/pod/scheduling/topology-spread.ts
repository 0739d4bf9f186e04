import type { Gates } from '../../base/gates.ts';
import type { Rule } from '../../rules/cursor.ts';
import { validateLabelSelector } from '../../rules/labels.ts';
import type { PodSpec, TopologySpreadConstraint } from '../../schema/generated/types.ts';
import { warnWithoutSelector } from './affinity.ts';
import type { PodContext } from '../context.ts';
import { validateMergedLabelKeys, validateUnmergedLabelKeys } from './label-keys.ts';
import { warnAboutNodeLabel } from './node-labels.ts';

const ACTIONS = ['DoNotSchedule', 'ScheduleAnyway'];
const NODE_POLICIES = ['Honor', 'Ignore'];

export function spreadKeyRule(gates: Gates, useOther = false): Rule<TopologySpreadConstraint> {
  const isMerged = gates.MatchLabelKeysInPodTopologySpreadSelectorMerge !== useOther;
  return gates.MatchLabelKeysInPodTopologySpread && isMerged
    ? validateMergedLabelKeys
    : validateUnmergedLabelKeys;
}

const validateConstraint: Rule<TopologySpreadConstraint, PodContext> = (
  constraint,
  at,
  { allow },
) => {
  at.range('maxSkew', 1);
  at.filled(
    'topologyKey',
    'Name the node label to spread over, such as topology.kubernetes.io/zone.',
  );
  at.oneOf('whenUnsatisfiable', ACTIONS);
  at.range('minDomains', 1);
  if (constraint.minDomains !== undefined && constraint.whenUnsatisfiable !== 'DoNotSchedule') {
    const fixes = [at.fixRemoving('minDomains', false)];
    at.invalid('minDomains', 'This works only with whenUnsatisfiable: DoNotSchedule.', { fixes });
  }
  at.oneOf('nodeAffinityPolicy', NODE_POLICIES);
  at.oneOf('nodeTaintsPolicy', NODE_POLICIES);
  spreadKeyRule(at.gates, allow.otherSpreadKeyRule)(constraint, at);
  if (!allow.spreadSelectors) at.field('labelSelector', validateLabelSelector);
};

/** The server names the earlier of two constraints; the mark goes on the later. */
const refuseRepeats: Rule<TopologySpreadConstraint[]> = (constraints, at) => {
  if (constraints.length < 2) return;
  const latest = new Map<string, number>();
  constraints.forEach(({ topologyKey, whenUnsatisfiable }, index) => {
    const key = JSON.stringify([topologyKey, whenUnsatisfiable]);
    const earlier = latest.get(key);
    latest.set(key, index);
    if (earlier === undefined) return;
    const message = 'Another constraint has the same topologyKey and whenUnsatisfiable. Keep one.';
    at.as(`[${earlier}].{topologyKey, whenUnsatisfiable}`).duplicate(
      [index, 'topologyKey'],
      message,
    );
  });
};

export const validateTopologySpread: Rule<PodSpec, PodContext> = (_spec, at, context) => {
  at.each('topologySpreadConstraints', validateConstraint, context);
  at.field('topologySpreadConstraints', refuseRepeats);
};

export const warnAboutSpread: Rule<TopologySpreadConstraint> = (constraint, at) => {
  at.field('topologyKey', warnAboutNodeLabel);
  warnWithoutSelector(constraint, at);
};
