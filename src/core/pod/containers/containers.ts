import { dnsLabel } from '../../base/formats.ts';
import { isEmpty } from '../../base/json.ts';
import { quoted } from '../../base/wording.ts';
import type { Rule } from '../../rules/cursor.ts';
import type * as api from '../../schema/generated/types.ts';
import { isSidecar, type PodContext } from '../context.ts';
import { validateEnvFrom, validateEnvVar } from './env.ts';
import { unpadded } from '../formats.ts';
import { PULL_POLICIES } from './images.ts';
import { validateHostPorts, validatePorts } from './ports.ts';
import { PROBES, validateProbesAndHooks } from './probes.ts';
import { validateContainerResources } from '../resources/resources.ts';
import { validateInitRestart, validateResizePolicy, validateRestart } from './restarts.ts';
import { validateSecurityContext } from '../security/security-context.ts';
import { validateVolumeUses } from '../volumes/mounts.ts';

const MESSAGE_POLICIES = ['File', 'FallbackToLogsOnError'];
const PROBES_AND_HOOKS = [...PROBES, 'lifecycle'] as const;
const NOT_FOR_DEBUGGING = 'An ephemeral container cannot have this. Remove it.';
const NOT_EPHEMERAL = [
  ...PROBES_AND_HOOKS,
  'ports',
  'resizePolicy',
  'restartPolicy',
  'restartPolicyRules',
] as const;

// Matches validateContainerCommon.
const validateCommon: Rule<api.Container, PodContext> = (container, at, context) => {
  at.filled('name', 'Give this container a name.', dnsLabel);
  // A template may pad its image, as some tools use a space for one that they fill in later.
  at.filled('image', 'Name the image to run, such as nginx:1.27.', context.pod && unpadded);
  at.oneOf('imagePullPolicy', PULL_POLICIES);
  at.oneOf('terminationMessagePolicy', MESSAGE_POLICIES);
  validatePorts(container, at);
  at.each('env', validateEnvVar, context);
  at.each('envFrom', validateEnvFrom, context);
  validateVolumeUses(container, at, context);
  at.field('resources', validateContainerResources, context);
  validateResizePolicy(container, at, context);
  at.field('securityContext', validateSecurityContext, context);
};

const validateContainer: Rule<api.Container, PodContext> = (container, at, context) => {
  validateCommon(container, at, context);
  validateProbesAndHooks(container, at, context);
  validateRestart(container, at, context);
};

const validateInitContainer: Rule<api.Container, PodContext> = (container, at, context) => {
  validateCommon(container, at, context);
  validateInitRestart(container, at, context);
  if (isSidecar(container)) return validateProbesAndHooks(container, at, context);
  for (const key of PROBES_AND_HOOKS) {
    at.absent(
      key,
      'An init container can have this only as a sidecar, with restartPolicy: Always.',
    );
  }
};

const refuseSubPaths: Rule<api.VolumeMount> = (_mount, at) => {
  at.absent('subPath', NOT_FOR_DEBUGGING);
  at.absent('subPathExpr', NOT_FOR_DEBUGGING);
};

const validateEphemeralContainer: Rule<api.EphemeralContainer, PodContext> = (
  container,
  at,
  context,
) => {
  validateCommon(container, at, context);
  if (!context.pod) at.format('image', unpadded);
  for (const key of NOT_EPHEMERAL) at.absent(key, NOT_FOR_DEBUGGING);
  if (!isEmpty(container.resources)) at.absent('resources', NOT_FOR_DEBUGGING);
  at.each('volumeMounts', refuseSubPaths);
};

const claimName: Rule<api.Container, Set<string>> = ({ name }, at, taken) => {
  if (taken.has(name)) {
    const echoOf = name ? undefined : at.pathTo('name');
    at.duplicate('name', 'Another container has this name. Rename one.', { echoOf });
  }
  taken.add(name);
};

/** Among init containers alone, the server does not count a missing name as a repeat. */
const claimInitName: Rule<api.Container, Set<string>> = (container, at, taken) => {
  if (container.name || taken.has('')) claimName(container, at, taken);
};

const validateTarget: Rule<api.EphemeralContainer, Set<string>> = (
  { targetContainerName: target },
  at,
  names,
) => {
  if (target && !names.has(target)) {
    at.notFound('targetContainerName', `The pod has no container named ${quoted(target)}.`);
  }
};

const validateNames: Rule<api.PodSpec> = (spec, at) => {
  if (spec.containers?.length === 1 && !spec.initContainers && !spec.ephemeralContainers) return;
  const taken = new Set<string>();
  at.each('containers', claimName, taken);
  at.each('initContainers', claimInitName, taken);
  if (spec.initContainers?.some(({ name }) => !name)) taken.add('');
  at.each('ephemeralContainers', validateTarget, taken);
  at.each('ephemeralContainers', claimName, taken);
};

export const validateContainers: Rule<api.PodSpec, PodContext> = (spec, at, context) => {
  at.filled('containers', 'Add at least one container, with a name and an image.');
  at.each('containers', validateContainer, context);
  at.each('initContainers', validateInitContainer, context);
  at.each('ephemeralContainers', validateEphemeralContainer, context);
  validateNames(spec, at);
  validateHostPorts(spec, at);
};
