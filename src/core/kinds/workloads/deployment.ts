import { dnsSubdomain } from '../../base/formats.ts';
import type { Gates } from '../../base/gates.ts';
import { defaultPodTemplate } from '../../pod/defaults.ts';
import { prepareWorkload, warnAboutWorkload } from '../../pod/workload.ts';
import type { Rule } from '../../rules/cursor.ts';
import { amountOf, validateIntOrPercent, validateShare } from '../../rules/int-or-percent.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type * as api from '../../schema/generated/types.ts';
import { validateReplicaSetSpec } from './replica-set.ts';

function defaultDeployment({ spec }: api.Deployment, gates: Gates): void {
  spec.replicas ??= 1;
  spec.revisionHistoryLimit ??= 10;
  spec.progressDeadlineSeconds ??= 600;
  spec.strategy.type ??= 'RollingUpdate';
  if (spec.strategy.type === 'RollingUpdate') {
    const rollingUpdate = (spec.strategy.rollingUpdate ??= {});
    rollingUpdate.maxUnavailable ??= '25%';
    rollingUpdate.maxSurge ??= '25%';
  }
  defaultPodTemplate(spec.template, gates);
}

const validateRollingUpdate: Rule<api.RollingUpdateDeployment> = (
  { maxSurge, maxUnavailable },
  at,
) => {
  at.field('maxUnavailable', validateShare);
  at.field('maxSurge', validateIntOrPercent);
  if (amountOf(maxSurge) === 0 && amountOf(maxUnavailable) === 0) {
    at.invalid(
      'maxUnavailable',
      'With maxSurge and maxUnavailable both 0, no pod could be replaced. Raise one.',
    );
  }
};

const validateStrategy: Rule<api.DeploymentStrategy> = ({ type = '' }, at) => {
  if (type === 'RollingUpdate') at.field('rollingUpdate', validateRollingUpdate);
  else if (type === 'Recreate') {
    at.absent('rollingUpdate', 'Recreate takes no rollingUpdate settings. Remove them.');
  } else at.as('').unsupported('type', type, ['RollingUpdate', 'Recreate']);
};

// Matches ValidateDeploymentSpec.
const validateSpec: Rule<api.DeploymentSpec, api.DeploymentSpec | undefined> = (spec, at, old) => {
  validateReplicaSetSpec(spec, at, old);
  at.field('strategy', validateStrategy);
  at.range('revisionHistoryLimit', 0);
  const { progressDeadlineSeconds: deadline = 0, minReadySeconds = 0 } = spec;
  if (deadline < 0) {
    at.range('progressDeadlineSeconds', 1);
  } else if (deadline <= minReadySeconds) {
    const message = `progressDeadlineSeconds (${deadline}) must be more than minReadySeconds (${minReadySeconds}).`;
    at.invalid('progressDeadlineSeconds', message);
  }
};

export const deployment: Strategy<api.Deployment> = {
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  nameFormat: dnsSubdomain,
  freePrefixOnUpdate: true,
  // Annotations count, as the controller copies them to its ReplicaSets.
  generationFollows: [['spec'], ['metadata', 'annotations']],
  defaults: defaultDeployment,
  prepare: prepareWorkload,
  validate: (_next, at, old) => at.field('spec', validateSpec, old?.spec),
  warnings: warnAboutWorkload,
};
