import { dnsSubdomain, type Format } from '../../base/formats.ts';
import { byteLength } from '../../base/text.ts';
import type { Rule } from '../../rules/cursor.ts';
import { inField } from '../../rules/within.ts';
import type * as api from '../../schema/generated/types.ts';
import { allContainers, CONTAINER_LISTS, eachContainer } from '../context.ts';

const SYSTEMS = ['linux', 'windows'];
const MAX_CREDENTIAL_BYTES = 64 * 1024;
const NETBIOS_DOMAIN = /^[^\\/:*?"<>|.][^\\/:*?"<>|]{0,14}$/u;
const DNS_DOMAIN =
  /^[a-z0-9](?:[-a-z0-9]{0,61}[a-z0-9])?(?:\.[a-z0-9](?:[-a-z0-9]{0,61}[a-z0-9])?)*$/i;

const NOT_ON_WINDOWS = 'A Windows pod cannot have this. Remove it.';
const LINUX_ONLY = [
  'appArmorProfile',
  'seLinuxOptions',
  'seccompProfile',
  'runAsUser',
  'runAsGroup',
] as const;
const LINUX_ONLY_IN_SPEC = ['hostUsers', 'hostPID', 'hostIPC', 'shareProcessNamespace'] as const;
const LINUX_ONLY_FOR_POD = [
  ...LINUX_ONLY,
  'fsGroup',
  'fsGroupChangePolicy',
  'supplementalGroups',
  'supplementalGroupsPolicy',
  'seLinuxChangePolicy',
] as const;
const LINUX_ONLY_FOR_CONTAINER = [
  ...LINUX_ONLY,
  'capabilities',
  'readOnlyRootFilesystem',
  'privileged',
  'allowPrivilegeEscalation',
  'procMount',
] as const;

const windowsUser: Format = (name) => {
  const parts = name.split('\\');
  const user = parts.pop() ?? '';
  const [domain, ...extra] = parts;
  if (!user || extra.length > 0) return 'Write a user’s name, or DOMAIN\\user with one backslash.';
  if (/[^ -~\u0080-\uffff]/.test(name)) return 'Remove the control characters from this name.';
  if (
    domain !== undefined &&
    (byteLength(domain) > 255 || !(NETBIOS_DOMAIN.test(domain) || DNS_DOMAIN.test(domain)))
  ) {
    return 'The part before the backslash must be a NetBIOS name, or a DNS name of at most 255 characters.';
  }
  if (byteLength(user) > 104) return 'A user’s name has at most 104 characters.';
  if (/^[. ]+$/.test(user)) return 'A user’s name cannot be only dots and spaces.';
  return /["/:;|=,+*?<>@[\]]/.test(user)
    ? 'A user’s name cannot contain any of " / : ; | = , + * ? < > @ [ ]'
    : undefined;
};

const credentialSpec: Format = (spec) =>
  spec && byteLength(spec) <= MAX_CREDENTIAL_BYTES
    ? undefined
    : 'Give a credential spec of at most 64 KiB, or remove the field.';

export const validateWindowsOptions: Rule<api.WindowsSecurityContextOptions> = (_options, at) => {
  at.format('gmsaCredentialSpecName', dnsSubdomain);
  at.format('gmsaCredentialSpec', credentialSpec);
  at.format('runAsUserName', windowsUser);
};

type Secured = { securityContext?: { windowsOptions?: api.WindowsSecurityContextOptions } };

const HOST_PROCESS = ['securityContext', 'windowsOptions', 'hostProcess'];
const hostProcessOf = (holder: Secured) => holder.securityContext?.windowsOptions?.hostProcess;
const setsHostProcess = (holder: Secured) => hostProcessOf(holder) !== undefined;

function mentionsHostProcess(spec: api.PodSpec): boolean {
  for (const list of CONTAINER_LISTS) if (spec[list]?.some(setsHostProcess)) return true;
  return setsHostProcess(spec);
}

const matchPodHostProcess: Rule<api.Container, boolean> = (container, at, ofPod) => {
  if (hostProcessOf(container) !== !ofPod) return;
  const fixes = [at.fixRemoving(HOST_PROCESS, false)];
  at.invalid(HOST_PROCESS, `The pod sets hostProcess to ${ofPod}, and a container cannot differ.`, {
    fixes,
  });
};

// Matches validateWindowsHostProcessPod.
const validateHostProcess: Rule<api.PodSpec> = (spec, at) => {
  const ofPod = hostProcessOf(spec);
  if (ofPod !== undefined) eachContainer(at, matchPodHostProcess, ofPod);
  const isHostProcess = (container: api.Container) => hostProcessOf(container) ?? ofPod;
  if (!allContainers(spec).some(isHostProcess)) return;
  for (const list of CONTAINER_LISTS) {
    const index = spec[list]?.findIndex((container) => !isHostProcess(container)) ?? -1;
    if (index < 0) continue;
    const message = 'If one container is a host process, all must be. Set hostProcess on the pod.';
    at.as('').invalid([list, index, ...HOST_PROCESS], message);
    break;
  }
  if (spec.hostNetwork) return;
  const fixes = [{ ...at.fixTo('hostNetwork', true, true), title: 'Set hostNetwork' }];
  at.invalid('hostNetwork', 'Host processes need hostNetwork: true.', { fixes });
};

const refuseWindowsOptions: Rule<NonNullable<Secured['securityContext']>> = (_context, at) => {
  at.absent('windowsOptions', 'A Linux pod cannot have Windows options. Remove them.');
};

const validateOnLinux = inField('securityContext', refuseWindowsOptions);

const refuseLinuxContainerSettings: Rule<api.SecurityContext> = (_context, at) => {
  for (const key of LINUX_ONLY_FOR_CONTAINER) at.absent(key, NOT_ON_WINDOWS);
};

const refuseLinuxPodSettings: Rule<api.PodSecurityContext> = ({ sysctls }, at) => {
  for (const key of LINUX_ONLY_FOR_POD) at.absent(key, NOT_ON_WINDOWS);
  if (sysctls?.length) at.absent('sysctls', NOT_ON_WINDOWS);
};

const validateContainerOnWindows = inField('securityContext', refuseLinuxContainerSettings);

/** Matches validateOS, validateLinux and validateWindows. */
export const validateOperatingSystem: Rule<api.PodSpec> = (spec, at) => {
  if (mentionsHostProcess(spec)) validateHostProcess(spec, at);
  const name = spec.os?.name;
  if (name === 'linux') {
    validateOnLinux(spec, at);
    eachContainer(at, validateOnLinux, undefined);
  } else if (name === 'windows') {
    for (const key of LINUX_ONLY_IN_SPEC) at.absent(key, NOT_ON_WINDOWS);
    at.field('securityContext', refuseLinuxPodSettings);
    eachContainer(at, validateContainerOnWindows, undefined);
  } else if (name) {
    at.as('os').unsupported(['os', 'name'], name, SYSTEMS);
  } else if (spec.os) {
    at.required(['os', 'name'], 'Set name to linux or windows.');
  }
};
