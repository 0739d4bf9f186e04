// A Job's template is frozen, but for what may change while the Job is suspended.
import { withNodeAffinityOf } from '../../pod/update.ts';
import type { Rule } from '../../rules/cursor.ts';
import type { Container, Job, JobSpec, PodTemplateSpec } from '../../schema/generated/types.ts';

/** Matches shouldAllowMutablePodTemplate. */
function isIdle({ spec, status: { startTime, conditions, active } }: Job): boolean {
  const isSuspended = conditions?.some(
    ({ type, status }) => type === 'Suspended' && status === 'True',
  );
  return Boolean(spec.suspend && (!startTime || isSuspended) && !active);
}

function placedLike({ metadata, spec }: PodTemplateSpec, old: PodTemplateSpec): PodTemplateSpec {
  const { nodeSelector, tolerations, schedulingGates } = spec;
  const affinity = withNodeAffinityOf(spec.affinity, old.spec.affinity);
  return {
    metadata: { ...old.metadata, labels: metadata.labels, annotations: metadata.annotations },
    spec: { ...old.spec, nodeSelector, tolerations, schedulingGates, affinity },
  };
}

function sizedLike(next: Container[] = [], old: Container[] | undefined): Container[] | undefined {
  return old?.map((container, index) => ({
    ...container,
    resources: next[index]?.resources ?? container.resources,
  }));
}

/** Matches validatePodTemplateUpdate. */
export const validateTemplateChanges: Rule<JobSpec, Job> = ({ template }, at, old) => {
  const mayMove = at.gates.MutableSchedulingDirectivesForSuspendedJobs
    ? isIdle(old)
    : old.spec.suspend && !old.status.startTime;
  const kept = mayMove ? placedLike(template, old.spec.template) : old.spec.template;
  if (!at.gates.MutablePodResourcesForSuspendedJobs || !isIdle(old)) {
    return at.immutable('template', kept);
  }
  const containers = sizedLike(template.spec.containers, kept.spec.containers);
  const initContainers = sizedLike(template.spec.initContainers, kept.spec.initContainers);
  at.immutable(['template', 'spec'], { ...kept.spec, containers, initContainers });
};
