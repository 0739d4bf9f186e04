import { dnsLabel } from '../../../base/formats.ts';
import { gatesFor } from '../../../base/gates.ts';
import { clone } from '../../../base/json.ts';
import type { NamedVolume, PodLeniency } from '../../../pod/context.ts';
import { defaultPodTemplate } from '../../../pod/defaults.ts';
import { validateHostname } from '../../../pod/dns.ts';
import { validatePodTemplate, validateTemplateMetadata } from '../../../pod/validate.ts';
import { requireLongRunning } from '../../../pod/workload.ts';
import type { Cursor, Rule } from '../../../rules/cursor.ts';
import type { PodTemplateSpec } from '../../../schema/generated/types.ts';
import type { Templates } from '../pod-defaults.ts';

/** Kruise checks pods with its own copy of Kubernetes 1.32's rules, whatever the cluster runs. */
export const WEBHOOK_GATES = /* @__PURE__ */ gatesFor('1.32', {
  RelaxedEnvironmentVariableValidation: false,
});

/** Matches DefaultPodValidationOptions. */
export const WEBHOOK_LENIENCY: PodLeniency = {
  deletionCost: true,
  emptyImageVolumes: true,
  indivisibleHugePages: true,
  mountOptionPolicy: true,
  podAffinity: { allowInvalidLabelValues: true },
  spreadSelectors: true,
};

/** The claim templates count as volumes at the end of the pod's list. */
function claimsAsVolumes(
  { template, volumeClaimTemplates = [] }: Templates,
  at: Cursor<Templates>,
) {
  const { volumes = [] } = template.spec;
  const taken = new Set(volumes.map(({ name }) => name));
  const claims = new Map<string, NamedVolume>();
  volumeClaimTemplates.forEach(({ metadata: { name = '' } }, index) => {
    const where = ['volumeClaimTemplates', index, 'metadata', 'name'];
    const field = `template.spec.volumes[${volumes.length + index}].name`;
    if (!name) {
      at.as(field).required(
        where,
        'Give this claim template a name, by which containers mount it.',
      );
    } else if (taken.has(name)) {
      at.as(field).duplicate(
        where,
        'A volume or another claim template has this name. Rename one.',
      );
    } else {
      at.as(field).check(where, name, dnsLabel);
    }
    if (!taken.has(name)) {
      claims.set(name, { volume: { name, persistentVolumeClaim: { claimName: name } } });
    }
    taken.add(name);
  });
  return claims;
}

const validateDefaulted: Rule<PodTemplateSpec, Map<string, NamedVolume>> = (
  template,
  at,
  claims,
) => {
  validatePodTemplate(template, at, { claims, allow: WEBHOOK_LENIENCY });
  at.field('spec', validateHostname);
};

/** Kubernetes' rules for a template, on a copy that has the pod defaults. */
export function validateTemplate(spec: Templates, at: Cursor<Templates>): void {
  const template = clone(spec.template);
  defaultPodTemplate(template, at.gates);
  at.fieldAs('template', template, validateDefaulted, claimsAsVolumes(spec, at));
}

/** All that Kruise checks of a stateful set's pods. */
export const validatePodMetadata: Rule<PodTemplateSpec> = (template, at) =>
  validateTemplateMetadata(template, at, { allow: WEBHOOK_LENIENCY });

/** An absent restartPolicy counts as Always, also in a template that is stored without defaults. */
export function requireRunning({ template }: Templates, at: Cursor<Templates>): void {
  requireLongRunning({ ...template, spec: { restartPolicy: 'Always', ...template.spec } }, at);
}
