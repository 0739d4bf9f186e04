import { dnsSubdomain } from '../../base/formats.ts';
import { defaultPodTemplate } from '../../pod/defaults.ts';
import { validateOwnSelector } from '../../pod/workload-selector.ts';
import {
  prepareWorkload,
  validateLongRunningTemplate,
  warnAboutWorkload,
} from '../../pod/workload.ts';
import type { Rule } from '../../rules/cursor.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type { ReplicaSet, ReplicaSetSpec } from '../../schema/generated/types.ts';

/** Matches ValidateReplicaSetSpec. A Deployment has these rules too. */
export const validateReplicaSetSpec: Rule<ReplicaSetSpec, ReplicaSetSpec | undefined> = (
  spec,
  at,
  old,
) => {
  at.range('replicas', 0);
  at.range('minReadySeconds', 0);
  if (validateOwnSelector(spec, at)) validateLongRunningTemplate(spec.template, at, old);
  if (old) at.immutable('selector', old.selector);
};

export const replicaSet: Strategy<ReplicaSet> = {
  apiVersion: 'apps/v1',
  kind: 'ReplicaSet',
  nameFormat: dnsSubdomain,
  freePrefixOnUpdate: true,
  generationFollows: [['spec']],
  defaults({ spec }, gates) {
    spec.replicas ??= 1;
    defaultPodTemplate(spec.template, gates);
  },
  prepare: prepareWorkload,
  validate: (_next, at, old) => at.field('spec', validateReplicaSetSpec, old?.spec),
  warnings: warnAboutWorkload,
};
