import type { Gates } from '../../base/gates.ts';
import type * as api from '../../schema/generated/types.ts';
import { defaultClaimSpec } from './claim.ts';
import { defaultPullPolicy } from '../containers/images.ts';

const FILE_MODE = 0o644;
const TOKEN_SECONDS = 3600;

export function defaultIscsi(iscsi: api.ISCSIVolumeSource): void {
  iscsi.iscsiInterface ??= 'default';
}

export function defaultRbd(rbd: api.RBDVolumeSource): void {
  rbd.pool ??= 'rbd';
  rbd.user ??= 'admin';
  rbd.keyring ??= '/etc/ceph/keyring';
}

export function defaultAzureDisk(disk: api.AzureDiskVolumeSource): void {
  disk.cachingMode ??= 'ReadWrite';
  disk.fsType ??= 'ext4';
  disk.kind ??= 'Shared';
}

export function defaultScaleIO(volume: api.ScaleIOVolumeSource): void {
  volume.storageMode ??= 'ThinProvisioned';
  volume.fsType ??= 'xfs';
}

function defaultDownwardApiFiles(files: api.DownwardAPIProjection | undefined): void {
  for (const { fieldRef } of files?.items ?? []) if (fieldRef) fieldRef.apiVersion ??= 'v1';
}

function defaultProjected(projected: api.ProjectedVolumeSource): void {
  projected.defaultMode ??= FILE_MODE;
  for (const { downwardAPI, serviceAccountToken } of projected.sources ?? []) {
    defaultDownwardApiFiles(downwardAPI);
    if (serviceAccountToken) serviceAccountToken.expirationSeconds ??= TOKEN_SECONDS;
  }
}

function hasSource(volume: api.Volume): boolean {
  for (const key in volume) if (key !== 'name') return true;
  return false;
}

/** The sources that need no storage system. */
export function defaultCommonSources(volume: api.Volume): void {
  if (!hasSource(volume)) volume.emptyDir = {};
  if (volume.hostPath) volume.hostPath.type ??= '';
  if (volume.secret) volume.secret.defaultMode ??= FILE_MODE;
  if (volume.configMap) volume.configMap.defaultMode ??= FILE_MODE;
  if (volume.downwardAPI) {
    volume.downwardAPI.defaultMode ??= FILE_MODE;
    defaultDownwardApiFiles(volume.downwardAPI);
  }
  if (volume.projected) defaultProjected(volume.projected);
}

export function defaultVolume(volume: api.Volume, gates: Gates): void {
  defaultCommonSources(volume);
  if (volume.iscsi) defaultIscsi(volume.iscsi);
  if (volume.rbd) defaultRbd(volume.rbd);
  if (volume.azureDisk) defaultAzureDisk(volume.azureDisk);
  if (volume.scaleIO) defaultScaleIO(volume.scaleIO);
  if (volume.ephemeral?.volumeClaimTemplate) {
    defaultClaimSpec(volume.ephemeral.volumeClaimTemplate.spec);
  }
  if (volume.image && gates.ImageVolume) {
    volume.image.pullPolicy ??= defaultPullPolicy(volume.image.reference);
  }
}
