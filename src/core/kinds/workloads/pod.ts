import { dnsSubdomain } from '../../base/formats.ts';
import { defaultPod } from '../../pod/defaults.ts';
import { dropGatedPodFields } from '../../pod/gated-fields.ts';
import { mergeLabelKeys } from '../../pod/scheduling/label-keys.ts';
import {
  addAppArmorAnnotations,
  adoptAppArmorAnnotations,
} from '../../pod/security/profile-annotations.ts';
import { defaultPodResources } from '../../pod/resources/defaults.ts';
import { validatePodChanges } from '../../pod/update.ts';
import { validateNewPod, validatePod } from '../../pod/validate.ts';
import { warnAboutPod } from '../../pod/warnings.ts';
import { warnAboutName } from '../../pod/workload.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type { Pod } from '../../schema/generated/types.ts';

export const pod: Strategy<Pod> = {
  apiVersion: 'v1',
  kind: 'Pod',
  nameFormat: dnsSubdomain,
  defaults: defaultPod,
  prepare(next, old, gates, at) {
    // A client that does not know the field leaves it out.
    if (old?.spec.resources && gates.PodLevelResourcesFixDefaulting) {
      next.spec.resources ??= old.spec.resources;
    }
    dropGatedPodFields(next, at, old);
    if (!old) {
      mergeLabelKeys(next, gates);
      // By here, admission has added its containers.
      if (gates.PodLevelResourcesFixDefaulting) defaultPodResources(next.spec, gates);
      adoptAppArmorAnnotations(next, at);
      if (!gates.AppArmorFieldsOnly) addAppArmorAnnotations(next);
    }
    if (gates.PodGenerations && (!old || at.changed('spec', old.spec))) {
      next.metadata.generation = Number(old?.metadata.generation ?? 0) + 1;
    }
  },
  validate: (next, at) => validateNewPod(next, at),
  validateUpdate(next, old, at) {
    validatePod(next, at, { old });
    validatePodChanges(next, at, old);
  },
  warnings(next, at, old) {
    if (old) return;
    warnAboutName(next, at);
    warnAboutPod(next, at, 'pod');
  },
};
