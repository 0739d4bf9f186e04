import { dnsSubdomain, qualifiedName } from '../base/formats.ts';
import { nameOf, repeats } from '../base/repeats.ts';
import { PREEMPTION_POLICIES } from '../base/well-known.ts';
import type { Cursor, Rule } from '../rules/cursor.ts';
import { validateAnnotations, validateLabels } from '../rules/labels.ts';
import { inField } from '../rules/within.ts';
import type * as api from '../schema/generated/types.ts';
import { validateAffinity } from './scheduling/affinity.ts';
import { validatePodAnnotations } from './annotations.ts';
import { validateContainers } from './containers/containers.ts';
import type { NamedVolume, PodContext, PodLeniency } from './context.ts';
import { validateDns, validateHostname } from './dns.ts';
import { validatePodGroups } from './groups.ts';
import { podLeniencyFor, STRICT } from './leniency.ts';
import { validateOperatingSystem } from './security/operating-systems.ts';
import { validateProfilesMatch } from './security/profile-annotations.ts';
import { validatePodClaims } from './resources/claims.ts';
import { validateOverhead, validatePodResources } from './resources/resources.ts';
import { RESTART_POLICIES } from './containers/restarts.ts';
import { validatePodSecurity } from './security/security-context.ts';
import { validateToleration } from './scheduling/tolerations.ts';
import { validateTopologySpread } from './scheduling/topology-spread.ts';
import { validatePodOnlyVolumes, validateVolumes } from './volumes/volumes.ts';

const MAX_DEADLINE_SECONDS = 2 ** 31 - 1;

export interface TemplateOptions {
  /** The stored template, on an update. */
  old?: api.PodTemplateSpec | undefined;
  /** Set for a StatefulSet: the volumes that its claim templates add. It also names the pod's host. */
  claims?: ReadonlyMap<string, NamedVolume>;
  /** For a checker that is always lenient, as a webhook may be. */
  allow?: PodLeniency;
}

const validateReadinessGate: Rule<api.PodReadinessGate> = (_gate, at) => {
  at.format('conditionType', qualifiedName);
};

const validateSchedulingGate: Rule<api.PodSchedulingGate> = (_gate, at) => {
  at.as('').format('name', qualifiedName);
};

const validateScheduling: Rule<api.PodSpec, PodContext> = (spec, at, context) => {
  at.format('nodeName', dnsSubdomain);
  at.field('nodeSelector', validateLabels);
  at.field('affinity', validateAffinity, context);
  at.each('tolerations', validateToleration, context);
  validateTopologySpread(spec, at, context);
  at.each('schedulingGates', validateSchedulingGate);
  for (const index of repeats(spec.schedulingGates, nameOf)) {
    at.duplicate(['schedulingGates', index], 'This gate is already listed. Remove one.');
  }
  if (at.gates.NewerPodFields) validatePodGroups(spec, at);
  at.format('priorityClassName', dnsSubdomain);
  if (spec.preemptionPolicy !== undefined) at.requireOneOf('preemptionPolicy', PREEMPTION_POLICIES);
};

// Matches ValidatePodSpec.
const validatePodSpec: Rule<api.PodSpec, PodContext> = (spec, at, context) => {
  validateVolumes(spec, at, context);
  at.field('resourceClaims', validatePodClaims, context);
  validateContainers(spec, at, context);
  validatePodResources(spec, at, context);
  at.field('overhead', validateOverhead, context);
  at.oneOf('restartPolicy', RESTART_POLICIES);
  at.range('activeDeadlineSeconds', 1, MAX_DEADLINE_SECONDS);
  at.format('serviceAccountName', dnsSubdomain);
  at.format('runtimeClassName', dnsSubdomain);
  at.each('readinessGates', validateReadinessGate);
  validateScheduling(spec, at, context);
  validateDns(spec, at, context);
  validatePodSecurity(spec, at, context);
  validateOperatingSystem(spec, at);
};

function contextFor(spec: api.PodSpec, at: Cursor<unknown>, options?: TemplateOptions): PodContext {
  const allow = options?.old ? podLeniencyFor(spec, options.old, at) : (options?.allow ?? STRICT);
  return { spec, allow, pod: undefined, volumes: new Map(options?.claims), claimNames: undefined };
}

const validateSpecialAnnotations = inField('annotations', validatePodAnnotations);

const validateLabelsAndAnnotations: Rule<api.ObjectMeta, PodContext> = (metadata, at, context) => {
  at.field('labels', validateLabels);
  at.field('annotations', validateAnnotations);
  validateSpecialAnnotations(metadata, at, context);
};

/** The server leaves `metadata` out of these paths. */
export const validateTemplateMetadata: Rule<api.PodTemplateSpec, TemplateOptions> = (
  { spec },
  at,
  options,
) => {
  at.as('').field('metadata', validateLabelsAndAnnotations, contextFor(spec, at, options));
};

function refuseEphemeralContainers(
  { spec }: api.PodTemplateSpec,
  at: Cursor<api.PodTemplateSpec>,
): void {
  if (!spec.ephemeralContainers?.length) return;
  const where = ['spec', 'ephemeralContainers'];
  const message =
    'Ephemeral containers are added to a running pod, with kubectl debug. Remove them.';
  at.forbidden(where, message, { onKey: true, fixes: [at.fixRemoving(where, false)] });
}

/** Matches ValidatePodTemplateSpec. */
export const validatePodTemplate: Rule<api.PodTemplateSpec, TemplateOptions | void> = (
  template,
  at,
  options,
) => {
  const context = contextFor(template.spec, at, options ?? undefined);
  at.as('').field('metadata', validateLabelsAndAnnotations, context);
  at.field('spec', validatePodSpec, context);
  if (!options?.claims) at.field('spec', validateHostname);
  validateProfilesMatch(template, at);
  refuseEphemeralContainers(template, at);
};

/** What holds for a Pod on create and on update. Matches validatePodMetadataAndSpec. */
export function validatePod(
  pod: api.PodTemplateSpec,
  at: Cursor<api.PodTemplateSpec>,
  options: TemplateOptions,
): void {
  const context = contextFor(pod.spec, at, options);
  context.pod = pod.metadata;
  at.field('metadata', validateSpecialAnnotations, context);
  at.field('spec', validatePodSpec, context);
  at.field('spec', validateHostname);
  at.field('spec', validatePodOnlyVolumes, pod.metadata);
}

/** Matches ValidatePodCreate. */
export const validateNewPod: Rule<api.PodTemplateSpec, PodLeniency | void> = (pod, at, allow) => {
  validatePod(pod, at, { allow: allow ?? STRICT });
  validateProfilesMatch(pod, at);
  refuseEphemeralContainers(pod, at);
  if (pod.spec.nodeName && pod.spec.schedulingGates?.length) {
    at.forbidden(
      ['spec', 'nodeName'],
      'A pod that waits for schedulingGates cannot have a node yet.',
    );
  }
};
