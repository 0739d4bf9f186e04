import { nameFormat } from '../../base/formats.ts';
import { nameIfAny, repeats } from '../../base/repeats.ts';
import { HERE, type Rule } from '../../rules/cursor.ts';
import type * as api from '../../schema/generated/types.ts';
import { eachContainer, type PodContext } from '../context.ts';
import { validateWindowsOptions } from './operating-systems.ts';
import { validateAppArmorProfile, validateSeccompProfile } from './security-profiles.ts';

export const MAX_ID = 2 ** 31 - 1;
const PROC_MOUNTS = ['Default', 'Unmasked'];
const FS_GROUP_POLICIES = ['OnRootMismatch', 'Always'];
const GROUPS_POLICIES = ['Merge', 'Strict'];
const RELABELLING = ['Recursive'];
const RELABELLING_OR_MOUNT_OPTION = ['Recursive', 'MountOption'];
const IPC_SYSCTL =
  /^(?:kernel\.(?:sem|shmall|shmmax|shmmni|shm_rmid_forced|shm|msgmax|msgmnb|msgmni|msg)$|fs\.mqueue\.)/;

const sysctlName = nameFormat({
  subject: 'A sysctl’s name',
  syntax: /^[a-z0-9](?:[-_a-z0-9]*[a-z0-9])?(?:[./][a-z0-9](?:[-_a-z0-9]*[a-z0-9])?)*$/,
  maxLength: 253,
  stray: /[^-_./a-z0-9]/u,
  alphabet:
    'lower-case letters, digits, hyphens and underscores, in parts joined by dots or slashes',
  arrangement: 'have a letter or digit at both ends of each part',
});

const validateShared: Rule<api.SecurityContext | api.PodSecurityContext> = (_context, at) => {
  at.range('runAsUser', 0, MAX_ID);
  at.range('runAsGroup', 0, MAX_ID);
  at.field('seccompProfile', validateSeccompProfile);
  at.field('appArmorProfile', validateAppArmorProfile);
  at.field('windowsOptions', validateWindowsOptions);
};

/** Matches ValidateSecurityContext. */
export const validateSecurityContext: Rule<api.SecurityContext, PodContext> = (
  security,
  at,
  { spec, allow },
) => {
  validateShared(security, at);
  at.oneOf('procMount', PROC_MOUNTS);
  if (security.procMount === 'Unmasked' && spec.hostUsers !== false) {
    at.invalid('procMount', 'Unmasked needs a user namespace. Set the pod’s hostUsers to false.');
  }
  if (security.allowPrivilegeEscalation !== false) return;
  const isSysAdmin = !allow.sysAdmin && security.capabilities?.add?.includes('CAP_SYS_ADMIN');
  if (security.privileged || isSysAdmin) {
    const cause = security.privileged ? 'A privileged container' : 'A container with CAP_SYS_ADMIN';
    const message = `${cause} can always gain privileges, so this cannot be false. Remove one of the two.`;
    at.as('').invalid('allowPrivilegeEscalation', message);
  }
};

/** The host's namespace that a sysctl would change, by the field that shares it. Matches ValidateHostSysctl. */
export function sharedNamespace(name: string, spec: api.PodSpec): string | undefined {
  if (!spec.hostNetwork && !spec.hostIPC) return undefined;
  const isSlashed = /^[^.]*\//.test(name);
  const dotted = isSlashed ? name.replace(/[./]/g, (mark) => (mark === '.' ? '/' : '.')) : name;
  const [fixed = ''] = dotted.split('*');
  if (spec.hostNetwork && fixed.startsWith('net.')) return 'hostNetwork';
  return spec.hostIPC && IPC_SYSCTL.test(fixed) ? 'hostIPC' : undefined;
}

const validateSysctl: Rule<api.Sysctl, PodContext> = ({ name }, at, { spec, allow }) => {
  at.filled('name', 'Name the sysctl.', sysctlName);
  const shared = !allow.hostSysctls && sharedNamespace(name, spec);
  if (shared) {
    at.invalid('name', `With ${shared}, this would change the node itself. Remove one of the two.`);
  }
};

const validateGroup: Rule<number | bigint> = (group, at) => {
  if (group < 0 || group > MAX_ID) at.invalid(HERE, `Use a number from 0 to ${MAX_ID}.`);
};

// Matches validatePodSpecSecurityContext.
const validatePodSecurityContext: Rule<api.PodSecurityContext, PodContext> = (
  security,
  at,
  context,
) => {
  validateShared(security, at);
  at.field('fsGroup', validateGroup);
  at.each('supplementalGroups', validateGroup);
  at.oneOf('fsGroupChangePolicy', FS_GROUP_POLICIES);
  at.oneOf('supplementalGroupsPolicy', GROUPS_POLICIES);
  const mayMount = at.gates.SELinuxMount || context.allow.mountOptionPolicy;
  at.oneOf('seLinuxChangePolicy', mayMount ? RELABELLING_OR_MOUNT_OPTION : RELABELLING);
  at.each('sysctls', validateSysctl, context);
  for (const index of repeats(security.sysctls, nameIfAny)) {
    if (sysctlName(security.sysctls?.[index]?.name ?? '')) continue;
    at.duplicate(['sysctls', index, 'name'], 'This sysctl is already set. Remove one.');
  }
};

const refuseDevices: Rule<api.Container> = ({ volumeDevices }, at) => {
  if (volumeDevices?.length) {
    at.absent('volumeDevices', 'Block devices do not work with hostUsers: false.');
  }
};

// Matches validateHostUsers.
const validateUserNamespace: Rule<api.PodSpec, PodContext> = (_spec, at, { allow }) => {
  const message =
    'A pod with hostUsers: false cannot share the node’s namespaces. Remove one of the two.';
  if (!at.gates.UserNamespacesHostNetworkSupport && !allow.userNamespaceHostNetwork) {
    at.absent('hostNetwork', message);
  }
  at.as('HostPID').absent('hostPID', message);
  at.as('HostIPC').absent('hostIPC', message);
  if (at.gates.UserNamespaceDeviceChecks && !allow.userNamespaceDevices) {
    eachContainer(at, refuseDevices, undefined);
  }
};

export const validatePodSecurity: Rule<api.PodSpec, PodContext> = (spec, at, context) => {
  at.field('securityContext', validatePodSecurityContext, context);
  if (spec.shareProcessNamespace && spec.hostPID) {
    const message = 'Keep either shareProcessNamespace or hostPID, not both.';
    const parent = at.gates.FlatHostNamespaces ? '' : 'securityContext.';
    at.as(`${parent}shareProcessNamespace`).invalid('shareProcessNamespace', message);
  }
  if (spec.hostUsers === false) validateUserNamespace(spec, at, context);
};
