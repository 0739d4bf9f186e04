import { labelValue } from '../base/formats.ts';
import { REQUIRED } from '../base/well-known.ts';
import type { Cursor } from '../rules/cursor.ts';
import { validateLabelSelector } from '../rules/labels.ts';
import type { Container, PodSpec, PodTemplateSpec } from '../schema/generated/types.ts';
import { DELETION_COST, deletionCost } from './annotations.ts';
import { allContainers, isSidecar, type PodLeniency } from './context.ts';
import { anyEnvName, classicEnvName } from './containers/env.ts';
import { projectedPath } from './formats.ts';
import { usesRestartRules } from './gated-fields.ts';
import { podAffinityTerms } from './scheduling/label-keys.ts';
import { isHugePages } from './resources/names.ts';
import { isWholePages } from './resources/resources.ts';
import { restartsAll, restartsOnResize } from './containers/restarts.ts';
import { sharedNamespace } from './security/security-context.ts';
import { comparesNumbers } from './scheduling/tolerations.ts';
import { spreadKeyRule } from './scheduling/topology-spread.ts';

export const STRICT: PodLeniency = {};

const envNames = (spec: PodSpec) =>
  allContainers(spec).flatMap(({ env = [], envFrom = [] }) => [
    ...env.map(({ name }) => name),
    ...envFrom.map(({ prefix = '' }) => prefix),
  ]);

function keepsRelaxedEnvName(next: PodSpec, old: PodSpec): boolean {
  const relaxed = new Set(
    envNames(old).filter((name) => classicEnvName(name) && !anyEnvName(name)),
  );
  return relaxed.size > 0 && envNames(next).some((name) => relaxed.has(name));
}

function hasIndivisibleHugePages(spec: PodSpec): boolean {
  const amounts = allContainers(spec).flatMap(({ resources }) => [
    resources.limits,
    resources.requests,
  ]);
  return [...amounts, spec.overhead]
    .flatMap((list) => Object.entries(list ?? {}))
    .some(([name, amount]) => isHugePages(name) && !isWholePages(name, amount));
}

function hasInvalidNodeValue({ affinity }: PodSpec): boolean {
  return (affinity?.nodeAffinity?.[REQUIRED]?.nodeSelectorTerms ?? [])
    .flatMap((term) => term.matchExpressions ?? [])
    .some(({ values }) => values?.some(labelValue));
}

function hasInvalidTokenPath({ volumes = [] }: PodSpec): boolean {
  return volumes
    .flatMap(({ projected }) => projected?.sources ?? [])
    .some(({ serviceAccountToken: token }) => token && projectedPath(token.path));
}

const hasSysAdminWithoutEscalation = ({ securityContext: security }: Container) =>
  !security?.allowPrivilegeEscalation && security?.capabilities?.add?.includes('CAP_SYS_ADMIN');

const sleepsZero = ({ lifecycle }: Container) =>
  lifecycle?.preStop?.sleep?.seconds === 0 || lifecycle?.postStart?.sleep?.seconds === 0;

/** Rules that came after an object was stored do not block its updates. Matches GetValidationOptionsFromPodSpecAndMeta. */
export function podLeniencyFor(
  next: PodSpec,
  { metadata, spec }: PodTemplateSpec,
  at: Cursor<unknown>,
): PodLeniency {
  const containers = allContainers(spec);
  const spreads = spec.topologySpreadConstraints ?? [];
  const selectors = podAffinityTerms(spec).flatMap((term) => [
    term.labelSelector,
    term.namespaceSelector,
  ]);
  const cost = metadata.annotations?.[DELETION_COST];
  return {
    comparingTolerations: spec.tolerations?.some(comparesNumbers),
    deletionCost: cost !== undefined && deletionCost(cost) !== undefined,
    dnsSearches: spec.dnsConfig?.searches?.some((domain) => domain === '.' || domain.includes('_')),
    emptyImageVolumes: spec.volumes?.some(({ image }) => image && !image.reference),
    envNames: !at.gates.RelaxedEnvironmentVariableValidation && keepsRelaxedEnvName(next, spec),
    hostSysctls: spec.securityContext?.sysctls?.some(({ name }) => sharedNamespace(name, spec)),
    indivisibleHugePages: hasIndivisibleHugePages(spec),
    initResizeRestart: spec.initContainers?.some(
      (one) => !isSidecar(one) && one.resizePolicy?.some(restartsOnResize),
    ),
    mountOptionPolicy: spec.securityContext?.seLinuxChangePolicy === 'MountOption',
    nodeAffinity: { allowInvalidLabelValues: hasInvalidNodeValue(spec) },
    podAffinity: {
      allowInvalidLabelValues: selectors.some((selector) =>
        at.refuses(selector, validateLabelSelector),
      ),
    },
    restartAll: containers.some(restartsAll),
    restartRules: usesRestartRules(spec),
    sidecarResizePolicy: spec.initContainers?.some(
      (one) => isSidecar(one) && one.resizePolicy?.length,
    ),
    spreadSelectors: spreads.some(({ labelSelector }) =>
      at.refuses(labelSelector, validateLabelSelector),
    ),
    otherSpreadKeyRule: spreads.some((spread) => at.refuses(spread, spreadKeyRule(at.gates))),
    sysAdmin: at.gates.SysAdminKeptOnUpdate && containers.some(hasSysAdminWithoutEscalation),
    tokenPaths: hasInvalidTokenPath(spec),
    userNamespaceDevices:
      spec.hostUsers === false && containers.some((one) => one.volumeDevices?.length),
    userNamespaceHostNetwork: spec.hostUsers === false && spec.hostNetwork,
    zeroSleep: containers.some(sleepsZero),
  };
}
