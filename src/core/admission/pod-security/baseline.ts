import { own, valueAt } from '../../base/json.ts';
import { quoted } from '../../base/wording.ts';
import { PROBES } from '../../pod/containers/probes.ts';
import {
  CONTAINER_APP_ARMOR,
  CONTAINER_SECCOMP,
  POD_SECCOMP,
} from '../../pod/security/profile-annotations.ts';
import { type Check, fixSetting, forbid, type Subject, type Violation } from './check.ts';

const DEFAULT_CAPABILITIES = new Set([
  'AUDIT_WRITE',
  'CHOWN',
  'DAC_OVERRIDE',
  'FOWNER',
  'FSETID',
  'KILL',
  'MKNOD',
  'NET_BIND_SERVICE',
  'SETFCAP',
  'SETGID',
  'SETPCAP',
  'SETUID',
  'SYS_CHROOT',
]);

// These two tables give the first minor version that allows each value.
const SAFE_SYSCTLS: Record<string, number> = {
  'kernel.shm_rmid_forced': 0,
  'net.ipv4.ip_local_port_range': 0,
  'net.ipv4.ip_local_reserved_ports': 27,
  'net.ipv4.ip_unprivileged_port_start': 0,
  'net.ipv4.ping_group_range': 0,
  'net.ipv4.tcp_fin_timeout': 29,
  'net.ipv4.tcp_keepalive_intvl': 29,
  'net.ipv4.tcp_keepalive_probes': 29,
  'net.ipv4.tcp_keepalive_time': 29,
  'net.ipv4.tcp_notsent_lowat': 37,
  'net.ipv4.tcp_rmem': 32,
  'net.ipv4.tcp_slow_start_after_idle': 37,
  'net.ipv4.tcp_syncookies': 0,
  'net.ipv4.tcp_wmem': 32,
};

const SELINUX_TYPES: Record<string, number> = {
  container_engine_t: 31,
  container_init_t: 0,
  container_kvm_t: 0,
  container_t: 0,
};

const HANDLERS = [
  ...PROBES.map((probe) => [probe]),
  ['lifecycle', 'postStart'],
  ['lifecycle', 'preStop'],
];
const HOST_FIELDS = HANDLERS.flatMap((handler) =>
  ['httpGet', 'tcpSocket'].map((action) => [...handler, action, 'host']),
);

const isAllowed = (table: Record<string, number>, value: string, minor: number) =>
  minor >= (own(table, value) ?? Infinity);

const isConfining = (type: string) => type === 'RuntimeDefault' || type === 'Localhost';

function* unconfinedProfiles(pod: Subject, key: 'seccompProfile' | 'appArmorProfile') {
  for (const { value, path } of pod.contexts) {
    const type = value[key]?.type;
    if (type === undefined || isConfining(type)) continue;
    const at = [...path, key, 'type'];
    const message = `allows only RuntimeDefault or Localhost as the type of ${key}.`;
    const fix = fixSetting('Change to RuntimeDefault', at, 'RuntimeDefault', false);
    yield { path: at, message, fix, type };
  }
}

const appArmor: Check = {
  name: 'forbidden AppArmor profile',
  violations(pod) {
    const profiles = [...unconfinedProfiles(pod, 'appArmorProfile')];
    const annotations = Object.entries(pod.annotations.value)
      .filter(([key]) => key.startsWith(CONTAINER_APP_ARMOR))
      .filter(([, profile]) => !/^(runtime\/default$|localhost\/|$)/.test(profile))
      .map(([key]) =>
        forbid(
          [...pod.annotations.path, key],
          'allows only runtime/default or localhost/… as an AppArmor profile.',
        ),
      );
    const distinct = new Set(profiles.map(({ type }) => type)).size + annotations.length;
    const name = distinct > 1 ? 'forbidden AppArmor profiles' : undefined;
    return [...profiles, ...annotations].map((violation) => ({ ...violation, name }));
  },
};

export function* addedCapabilities(pod: Subject, allowed: ReadonlySet<string>) {
  for (const { value, path } of pod.containerContexts) {
    for (const [index, capability] of value.capabilities?.add?.entries() ?? []) {
      if (allowed.has(capability)) continue;
      const message = `does not allow adding the capability ${quoted(capability)}.`;
      yield forbid([...path, 'capabilities', 'add', index], message);
    }
  }
}

export const nonDefaultCapabilities: Check = {
  name: 'non-default capabilities',
  violations: (pod) => addedCapabilities(pod, DEFAULT_CAPABILITIES),
};

const hostNamespaces: Check = {
  name: 'host namespaces',
  violations: ({ spec, specPath }) =>
    (['hostNetwork', 'hostPID', 'hostIPC'] as const)
      .filter((key) => spec[key])
      .map((key) => forbid([...specPath, key], `does not allow ${key}.`)),
};

export const hostPathVolumes: Check = {
  name: 'hostPath volumes',
  *violations({ spec, specPath }) {
    for (const [index, volume] of spec.volumes?.entries() ?? []) {
      if (!volume.hostPath) continue;
      const message = 'does not allow hostPath volumes. Use an emptyDir or a volume claim.';
      yield { path: [...specPath, 'volumes', index, 'hostPath'], onKey: true, message };
    }
  },
};

const hostPorts: Check = {
  name: 'hostPort',
  *violations({ containers }) {
    for (const { value, path } of containers) {
      for (const [index, port] of value.ports?.entries() ?? []) {
        if (!port.hostPort) continue;
        const message = 'does not allow ports on the node. Reach the pod through a Service.';
        yield forbid([...path, 'ports', index, 'hostPort'], message);
      }
    }
  },
};

const probeHosts: Check = {
  name: 'probe or lifecycle host',
  since: 34,
  violations: ({ containers }) =>
    containers.flatMap(({ value, path }) =>
      HOST_FIELDS.filter((field) => valueAt(value, field)).map((field) =>
        forbid([...path, ...field], 'does not let a probe or hook name a host.'),
      ),
    ),
};

const privileged: Check = {
  name: 'privileged',
  violations: ({ containerContexts }) =>
    containerContexts
      .filter(({ value }) => value.privileged)
      .map(({ path }) => forbid([...path, 'privileged'], 'does not allow privileged containers.')),
};

export function unmaskedProcMounts({ containerContexts }: Subject): Violation[] {
  return containerContexts
    .filter(({ value }) => (value.procMount ?? 'Default') !== 'Default')
    .map(({ path }) => forbid([...path, 'procMount'], 'allows only the Default procMount.'));
}

export const procMount: Check = {
  name: 'procMount',
  violations: (pod) => (pod.hasOwnUsers ? [] : unmaskedProcMounts(pod)),
};

const seLinux: Check = {
  name: 'seLinuxOptions',
  *violations({ contexts, minor }) {
    for (const { value, path } of contexts) {
      const options = value.seLinuxOptions ?? {};
      const at = (key: string) => [...path, 'seLinuxOptions', key];
      if (options.type && !isAllowed(SELINUX_TYPES, options.type, minor)) {
        yield forbid(at('type'), `does not allow the SELinux type ${quoted(options.type)}.`);
      }
      if (options.user) yield forbid(at('user'), 'does not allow choosing an SELinux user.');
      if (options.role) yield forbid(at('role'), 'does not allow choosing an SELinux role.');
    }
  },
};

/** Before 1.19, seccomp profiles were annotations. */
function unconfinedSeccompAnnotations({ annotations, containers }: Subject): Violation[] {
  const keys = containers.map(({ value }) => CONTAINER_SECCOMP + value.name);
  const confining = /^((runtime|docker)\/default$|localhost\/)/;
  return [POD_SECCOMP, ...keys]
    .filter((key) => !confining.test(own(annotations.value, key) ?? 'runtime/default'))
    .map((key) => forbid([...annotations.path, key], 'does not allow this seccomp profile.'));
}

export const unconfinedSeccomp: Check = {
  name: 'seccompProfile',
  violations: (pod) =>
    pod.minor < 19 ? unconfinedSeccompAnnotations(pod) : unconfinedProfiles(pod, 'seccompProfile'),
};

const sysctls: Check = {
  name: 'forbidden sysctls',
  *violations({ podContext, minor }) {
    for (const [index, { name }] of podContext.value.sysctls?.entries() ?? []) {
      if (isAllowed(SAFE_SYSCTLS, name, minor)) continue;
      const item = [...podContext.path, 'sysctls', index];
      yield forbid([...item, 'name'], `does not allow the sysctl ${quoted(name)}.`, item);
    }
  },
};

const hostProcess: Check = {
  name: 'hostProcess',
  violations: ({ contexts }) =>
    contexts
      .filter(({ value }) => value.windowsOptions?.hostProcess)
      .map(({ path }) =>
        forbid([...path, 'windowsOptions', 'hostProcess'], 'does not allow host processes.'),
      ),
};

export const BASELINE: readonly Check[] = [
  appArmor,
  nonDefaultCapabilities,
  hostNamespaces,
  hostPathVolumes,
  hostPorts,
  probeHosts,
  privileged,
  procMount,
  seLinux,
  unconfinedSeccomp,
  sysctls,
  hostProcess,
];
