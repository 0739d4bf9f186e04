// Kruise keeps its own list of the places that get Kubernetes' pod defaults. This is where it differs.
import { roundUpAmounts } from '../../base/quantity.ts';
import { defaultClaimSpec } from '../../pod/volumes/claim.ts';
import { defaultContainer, defaultHostPorts, defaultPodSettings } from '../../pod/defaults.ts';
import {
  defaultAzureDisk,
  defaultCommonSources,
  defaultIscsi,
  defaultRbd,
  defaultScaleIO,
} from '../../pod/volumes/defaults.ts';
import type * as api from '../../schema/generated/types.ts';
import type { KruiseProfile } from './profiles.ts';

/** Runs Kubernetes' defaults on a container, and puts back what Kruise leaves alone. */
export function defaultKruiseContainer(container: api.Container, withStartupProbe: boolean): void {
  const { livenessProbe, readinessProbe, startupProbe } = container;
  const unnamed = [livenessProbe, readinessProbe, startupProbe].flatMap((probe) =>
    probe?.grpc && probe.grpc.service === undefined ? [probe.grpc] : [],
  );
  if (!withStartupProbe) delete container.startupProbe;
  defaultContainer(container);
  if (startupProbe) container.startupProbe = startupProbe;
  for (const grpc of unnamed) delete grpc.service;
}

export function defaultKruiseVolume(volume: api.Volume, profile: KruiseProfile): void {
  defaultCommonSources(volume);
  if (profile !== '0.7') return;
  if (volume.iscsi) defaultIscsi(volume.iscsi);
  if (volume.rbd) defaultRbd(volume.rbd);
  if (volume.scaleIO) defaultScaleIO(volume.scaleIO);
  if (volume.azureDisk) {
    defaultAzureDisk(volume.azureDisk);
    volume.azureDisk.readOnly ??= false;
  }
}

/** Matches SetDefaultPodSpec. */
function defaultPodSpec(spec: api.PodSpec, profile: KruiseProfile): void {
  const isOld = profile === '0.7';
  const { containers = [], initContainers = [], ephemeralContainers = [], volumes = [] } = spec;
  defaultPodSettings(spec);
  // An in-place update restarts a container on the same tag, and should then get the new image.
  for (const container of containers) container.imagePullPolicy ??= 'Always';
  for (const container of [...initContainers, ...containers]) {
    defaultKruiseContainer(container, !isOld);
    if (isOld && spec.hostNetwork) defaultHostPorts(container);
  }
  for (const volume of volumes) defaultKruiseVolume(volume, profile);
  if (isOld) return;
  // The copy takes the pull policy and the termination fields, which these do not get.
  for (const container of ephemeralContainers) defaultKruiseContainer({ ...container }, true);
  roundUpAmounts(spec.overhead);
}

function defaultClaim({ spec, status }: api.PersistentVolumeClaim, profile: KruiseProfile): void {
  status.phase ??= 'Pending';
  roundUpAmounts(status.capacity);
  // The copy takes the volume mode.
  defaultClaimSpec(profile === '0.7' ? spec : { ...spec });
}

export interface Templates {
  template: api.PodTemplateSpec;
  volumeClaimTemplates?: api.PersistentVolumeClaim[];
}

export function defaultTemplates(spec: Templates, profile: KruiseProfile): void {
  defaultPodSpec(spec.template.spec, profile);
  for (const claim of spec.volumeClaimTemplates ?? []) defaultClaim(claim, profile);
}
