import { isInPlace } from '../../schema/traits.ts';
import { KRUISE_ALPHA, KRUISE_BETA } from './extension.ts';
import { defaultKruiseContainer, defaultKruiseVolume } from './pod-defaults.ts';
import type { Installation } from './profiles.ts';
import type * as kruise from './types.ts';

type Defaults<Spec> = (object: kruise.Resource<Spec>, installation: Installation) => void;

const HISTORY = 10;
const MAX_INT32 = 2 ** 31 - 1;

export const defaultCloneSet: Defaults<kruise.CloneSetSpec> = ({ spec }) => {
  const strategy = spec.updateStrategy;
  spec.replicas ??= 1;
  spec.revisionHistoryLimit ??= HISTORY;
  strategy.type ??= 'ReCreate';
  strategy.partition ??= 0;
  strategy.maxUnavailable ??= '20%';
  strategy.maxSurge ??= 0;
  if (isInPlace(strategy.type)) strategy.inPlaceUpdateStrategy ??= {};
};

/** The settings of a rolling update, if the strategy is one. 0.7 discards those that came with no type. */
function rollingUpdateOf<Rolling extends object>(
  strategy: { type?: string; rollingUpdate?: Partial<Rolling> },
  { profile }: Installation,
): Partial<Rolling> | undefined {
  if (!strategy.type && profile === '0.7') strategy.rollingUpdate = {};
  strategy.type ??= 'RollingUpdate';
  return strategy.type === 'RollingUpdate' ? (strategy.rollingUpdate ??= {}) : undefined;
}

export const defaultStatefulSet: Defaults<kruise.StatefulSetSpec> = (
  { apiVersion, spec },
  installation,
) => {
  const { profile, gates } = installation;
  spec.replicas ??= 1;
  spec.revisionHistoryLimit ??= HISTORY;
  spec.podManagementPolicy ??= 'OrderedReady';
  const rolling = rollingUpdateOf<kruise.StatefulSetRollingUpdate>(
    spec.updateStrategy,
    installation,
  );
  if (rolling) {
    rolling.partition ??= 0;
    rolling.maxUnavailable ??= 1;
    rolling.podUpdatePolicy ??= 'ReCreate';
    rolling.minReadySeconds ??= 0;
  }
  if (profile === '0.7' || apiVersion !== KRUISE_BETA) return;
  if (gates.StatefulSetAutoDeletePVC) {
    const retention = (spec.persistentVolumeClaimRetentionPolicy ??= {});
    retention.whenDeleted ??= 'Retain';
    retention.whenScaled ??= 'Retain';
  }
  if (gates.StatefulSetAutoResizePVCGate) {
    (spec.volumeClaimUpdateStrategy ??= {}).type ??= 'OnDelete';
  }
};

export const defaultDaemonSet: Defaults<kruise.DaemonSetSpec> = (
  { apiVersion, spec },
  installation,
) => {
  spec.burstReplicas ??= 250;
  spec.revisionHistoryLimit ??= HISTORY;
  const rolling = rollingUpdateOf<kruise.DaemonSetRollingUpdate>(spec.updateStrategy, installation);
  if (!rolling) return;
  rolling.rollingUpdateType ??= 'Standard';
  const isSurging = rolling.rollingUpdateType === 'Surging' && apiVersion === KRUISE_ALPHA;
  if (isSurging) rolling.maxSurge ??= 1;
  if (installation.profile === '0.7') {
    rolling.partition ??= 0;
    rolling.maxUnavailable ??= 1;
  } else if (isSurging) {
    rolling.maxUnavailable ??= 0;
    rolling.rollingUpdateType = 'Standard';
  } else if (rolling.maxUnavailable === undefined && rolling.maxSurge === undefined) {
    rolling.maxUnavailable = 1;
    rolling.maxSurge = 0;
  }
};

export const defaultBroadcastJob: Defaults<kruise.BroadcastJobSpec> = ({ spec }) => {
  spec.parallelism ??= MAX_INT32;
  spec.completionPolicy.type ??= 'Always';
  spec.failurePolicy.type ??= 'FailFast';
};

export const hasFixedSize = ({ replicas }: kruise.Subset) => replicas !== undefined;
export const hasBounds = ({ minReplicas, maxReplicas }: kruise.Subset) =>
  minReplicas !== undefined || maxReplicas !== undefined;

export const defaultUnitedDeployment: Defaults<kruise.UnitedDeploymentSpec> = (
  { spec },
  { profile },
) => {
  const { subsets = [] } = spec.topology;
  if (profile === '0.7') spec.replicas ??= 1;
  spec.revisionHistoryLimit ??= HISTORY;
  spec.updateStrategy.type ??= 'Manual';
  if (spec.updateStrategy.type === 'Manual') spec.updateStrategy.manualUpdate ??= {};
  if (subsets.some(hasBounds) && !subsets.some(hasFixedSize)) {
    for (const subset of subsets) subset.minReplicas ??= 0;
  }
};

export const sidecarsOf = ({ initContainers = [], containers = [] }: kruise.SidecarSetSpec) => [
  ...initContainers,
  ...containers,
];

function defaultInjection(sidecar: kruise.Sidecar, position: string): void {
  sidecar.podInjectPolicy ??= position;
  (sidecar.upgradeStrategy ??= {}).upgradeType ??= 'ColdUpgrade';
  (sidecar.shareVolumePolicy ??= {}).type ??= 'disabled';
  if (sidecar.resourcesPolicy) sidecar.resourcesPolicy.targetContainersNameRegex ??= '.*';
  for (const { sourceContainerNameFrom: from } of sidecar.transferEnv ?? []) {
    if (from?.fieldRef) from.fieldRef.apiVersion ??= 'v1';
  }
}

export const defaultSidecarSet: Defaults<kruise.SidecarSetSpec> = ({ spec }, { profile }) => {
  for (const sidecar of sidecarsOf(spec)) defaultKruiseContainer(sidecar, false);
  if (profile === '0.7') {
    const rolling = ((spec.strategy ??= {}).rollingUpdate ??= {});
    rolling.maxUnavailable ??= 1;
    return;
  }
  for (const sidecar of spec.initContainers ?? []) defaultInjection(sidecar, 'AfterAppContainer');
  for (const sidecar of spec.containers ?? []) defaultInjection(sidecar, 'BeforeAppContainer');
  for (const volume of spec.volumes ?? []) defaultKruiseVolume(volume, profile);
  for (const patch of spec.patchPodMetadata ?? []) patch.patchPolicy ??= 'Retain';
  spec.revisionHistoryLimit ??= HISTORY;
  const strategy = (spec.updateStrategy ??= {});
  strategy.type ??= 'RollingUpdate';
  strategy.maxUnavailable ??= 1;
  strategy.partition ??= 0;
  const revision = spec.injectionStrategy?.revision;
  if (revision) revision.policy ??= 'Always';
};
