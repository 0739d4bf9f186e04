// What ties a pod to a group of pods, and to those who answer for its eviction.
import { dnsSubdomain } from '../base/formats.ts';
import type { Rule } from '../rules/cursor.ts';
import { leaveUnchecked } from '../rules/gated-fields.ts';
import type { PodSchedulingGroup, PodSpec } from '../schema/generated/types.ts';

const validateSchedulingGroup: Rule<PodSchedulingGroup> = ({ podGroupName }, at) => {
  if (podGroupName === undefined) at.invalid('podGroupName', 'Name the PodGroup.');
  at.format('podGroupName', dnsSubdomain);
};

export const validatePodGroups: Rule<PodSpec> = (spec, at) => {
  at.field('schedulingGroup', validateSchedulingGroup);
  at.field('workloadRef', leaveUnchecked);
  if (!spec.evictionResponders?.length) return;
  at.field('evictionResponders', leaveUnchecked);
  at.absent(
    'schedulingGroup',
    'A pod in a group cannot have evictionResponders. Remove one of the two.',
  );
};
