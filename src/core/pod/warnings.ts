import { nameOf, repeats } from '../base/repeats.ts';
import type { Rule } from '../rules/cursor.ts';
import type * as api from '../schema/generated/types.ts';
import { warnAboutAffinity } from './scheduling/affinity.ts';
import { eachContainer } from './context.ts';
import { warnAboutRetiredAnnotations } from './deprecations.ts';
import { warnAboutDns } from './dns.ts';
import { warnAboutEnv } from './containers/env.ts';
import { warnAboutNodeLabels } from './scheduling/node-labels.ts';
import { warnAboutPorts } from './containers/port-warnings.ts';
import { warnAboutProfileAnnotations } from './security/profile-annotations.ts';
import { warnAboutAmounts, warnAboutResources } from './resources/warnings.ts';
import { warnAboutSpread } from './scheduling/topology-spread.ts';
import { warnAboutVolume } from './volumes/warnings.ts';

const warnAboutContainer: Rule<api.Container> = (_container, at) => {
  at.field('resources', warnAboutResources);
  at.field('env', warnAboutEnv);
};

const warnAboutPullSecrets: Rule<api.LocalObjectReference[]> = (secrets, at) => {
  for (const index of repeats(secrets, nameOf)) {
    const fixes = [at.fixRemoving(index, true)];
    at.warn([index, 'name'], 'This Secret is already listed. Remove one.', { fixes });
  }
  for (let index = 0; index < secrets.length; index++) {
    if (secrets[index]?.name) continue;
    const fixes = [at.fixRemoving(index, true)];
    at.warn([index, 'name'], 'Name the Secret, or remove this item.', { fixes });
  }
};

const warnAboutSpec: Rule<api.PodSpec> = (spec, at) => {
  at.field('nodeSelector', warnAboutNodeLabels);
  at.field('affinity', warnAboutAffinity);
  at.each('topologySpreadConstraints', warnAboutSpread);
  at.each('volumes', warnAboutVolume);
  at.field('imagePullSecrets', warnAboutPullSecrets);
  at.field('overhead', warnAboutAmounts);
  eachContainer(at, warnAboutContainer, undefined);
  warnAboutPorts(spec, at);
  warnAboutDns(spec, at);
  if ((spec.terminationGracePeriodSeconds ?? 0) < 0) {
    const fixes = [at.fixTo('terminationGracePeriodSeconds', 1, true)];
    at.warn('terminationGracePeriodSeconds', 'A negative value counts as 1. Use 0 or more.', {
      fixes,
    });
  }
};

/** Matches warningsForPodSpecAndMeta. */
export const warnAboutPod: Rule<api.PodTemplateSpec, 'pod' | 'template'> = (pod, at, place) => {
  at.field('spec', warnAboutSpec);
  warnAboutRetiredAnnotations(pod, at);
  warnAboutProfileAnnotations(pod, at, place);
};
