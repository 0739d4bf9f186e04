import { listOf } from '../../base/wording.ts';
import {
  addedCapabilities,
  hostPathVolumes,
  nonDefaultCapabilities,
  procMount,
  unconfinedSeccomp,
  unmaskedProcMounts,
} from './baseline.ts';
import { type Check, fixSetting, forbid, type Subject } from './check.ts';

const VOLUME_TYPES = [
  'configMap',
  'csi',
  'downwardAPI',
  'emptyDir',
  'ephemeral',
  'image',
  'persistentVolumeClaim',
  'projected',
  'secret',
] as const;

const ADDABLE_CAPABILITIES = new Set(['NET_BIND_SERVICE']);

/** Windows pods cannot set the Linux-only fields, so the standard stopped asking for them. */
const isExemptAsWindows = ({ spec, minor }: Subject) => minor >= 25 && spec.os?.name === 'windows';

const privilegeEscalation: Check = {
  name: 'allowPrivilegeEscalation != false',
  since: 8,
  *violations(pod) {
    if (isExemptAsWindows(pod)) return;
    for (const { value, path } of pod.containerContexts) {
      if (value.allowPrivilegeEscalation === false) continue;
      const at = [...path, 'allowPrivilegeEscalation'];
      // The server refuses `false` beside either of these.
      const needsIt = value.privileged || value.capabilities?.add?.includes('CAP_SYS_ADMIN');
      const isSafe = !value.allowPrivilegeEscalation && !needsIt;
      const fix = fixSetting('Forbid privilege escalation', at, false, isSafe);
      yield { path: at, message: 'needs allowPrivilegeEscalation: false on each container.', fix };
    }
  },
};

const capabilities: Check = {
  name: 'unrestricted capabilities',
  since: 22,
  replaces: nonDefaultCapabilities,
  *violations(pod) {
    if (isExemptAsWindows(pod)) return;
    for (const { value, path } of pod.containerContexts) {
      const dropped = value.capabilities?.drop ?? [];
      if (dropped.includes('ALL')) continue;
      const at = [...path, 'capabilities', 'drop'];
      const fix = fixSetting('Drop all capabilities', at, [...dropped, 'ALL'], true);
      yield { path: at, message: 'needs each container to drop the capability ALL.', fix };
    }
    yield* addedCapabilities(pod, ADDABLE_CAPABILITIES);
  },
};

const maskedProcMount: Check = {
  name: 'procMount',
  since: 35,
  replaces: procMount,
  violations: unmaskedProcMounts,
};

const volumeTypes: Check = {
  name: 'restricted volume types',
  replaces: hostPathVolumes,
  *violations({ spec, specPath }) {
    for (const [index, volume] of spec.volumes?.entries() ?? []) {
      const type = Object.keys(volume).find((key) => key !== 'name');
      if (!type || VOLUME_TYPES.some((allowed) => volume[allowed])) continue;
      const message = `does not allow ${type} volumes. Use ${listOf(VOLUME_TYPES)}.`;
      yield { path: [...specPath, 'volumes', index, type], onKey: true, message };
    }
  },
};

const nonRoot: Check = {
  name: 'runAsNonRoot != true',
  *violations({ contexts, podContext, containerContexts, hasOwnUsers }) {
    if (hasOwnUsers) return;
    const title = 'Require a user other than root';
    for (const { value, path } of contexts) {
      if (value.runAsNonRoot !== false) continue;
      const at = [...path, 'runAsNonRoot'];
      const message = 'does not allow runAsNonRoot: false.';
      yield { path: at, message, fix: fixSetting(title, at, true, false) };
    }
    if (podContext.value.runAsNonRoot !== undefined) return;
    if (containerContexts.every(({ value }) => value.runAsNonRoot !== undefined)) return;
    const at = [...podContext.path, 'runAsNonRoot'];
    const asksForRoot = contexts.some(({ value }) => value.runAsUser === 0);
    const message = 'needs runAsNonRoot: true, and so images that run as a user other than root.';
    yield { path: at, message, fix: fixSetting(title, at, true, !asksForRoot) };
  },
};

const rootUser: Check = {
  name: 'runAsUser=0',
  since: 23,
  violations: ({ contexts, hasOwnUsers }) =>
    contexts
      .filter(({ value }) => value.runAsUser === 0 && !hasOwnUsers)
      .map(({ path }) => forbid([...path, 'runAsUser'], 'does not allow user 0, which is root.')),
};

const seccomp: Check = {
  name: 'seccompProfile',
  since: 19,
  replaces: unconfinedSeccomp,
  *violations(pod) {
    if (isExemptAsWindows(pod)) return;
    yield* unconfinedSeccomp.violations(pod);
    if (pod.podContext.value.seccompProfile) return;
    if (pod.containerContexts.every(({ value }) => value.seccompProfile)) return;
    const at = [...pod.podContext.path, 'seccompProfile'];
    const fix = fixSetting('Use the default profile', at, { type: 'RuntimeDefault' }, true);
    yield { path: at, message: 'needs a seccompProfile, such as type: RuntimeDefault.', fix };
  },
};

/** What `restricted` adds to `baseline`. */
export const RESTRICTED: readonly Check[] = [
  privilegeEscalation,
  capabilities,
  maskedProcMount,
  volumeTypes,
  nonRoot,
  rootUser,
  seccomp,
];
