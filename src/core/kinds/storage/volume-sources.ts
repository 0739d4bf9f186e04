import { dnsLabel, dnsSubdomain } from '../../base/formats.ts';
import { noBacksteps } from '../../pod/formats.ts';
import * as sources from '../../pod/volumes/sources.ts';
import { type Cursor, HERE, type Rule } from '../../rules/cursor.ts';
import type * as api from '../../schema/generated/types.ts';

type Spec = api.PersistentVolumeSpec;

interface SourceRule {
  key: keyof Spec;
  validate: Rule<Spec>;
}

function source<K extends keyof Spec>(
  key: K,
  rule: Rule<NonNullable<Spec[K]>>,
  spelling: string = key,
): SourceRule {
  return { key, validate: (_spec, at) => at.as(spelling).field(key, rule) };
}

const requireNamespace: Rule<api.SecretReference> = (_reference, at) => {
  at.filled('namespace', 'Say which namespace the Secret is in.');
};

const validateCsiSecret: Rule<api.SecretReference> = (_reference, at) => {
  at.filled('name', 'Name the Secret.', dnsSubdomain);
  at.filled('namespace', 'Say which namespace the Secret is in.', dnsLabel);
};

// The server leaves nodeStageSecretRef unchecked.
const validateCsi: Rule<api.CSIPersistentVolumeSource> = (csi, at) => {
  at.fieldAs('driver', csi.driver, sources.validateDriverName, undefined);
  if (!csi.driver) at.invalid('driver', 'Name the CSI driver.');
  at.filled('volumeHandle', 'Give the ID by which the driver knows the volume.');
  at.field('controllerPublishSecretRef', validateCsiSecret);
  at.field('controllerExpandSecretRef', validateCsiSecret);
  at.field('nodePublishSecretRef', validateCsiSecret);
  at.field('nodeExpandSecretRef', validateCsiSecret);
};

const validateGlusterfs: Rule<api.GlusterfsPersistentVolumeSource> = (volume, at) => {
  sources.validateGlusterfs(volume, at);
  at.format('endpointsNamespace', dnsLabel);
};

const validateIscsi: Rule<api.ISCSIPersistentVolumeSource> = (iscsi, at) => {
  sources.validateIscsi(iscsi, at);
  at.field('secretRef', sources.validateSecretRef);
};

const validateInterfaceName: Rule<api.ISCSIPersistentVolumeSource, string> = (iscsi, at, name) => {
  const fault = sources.iscsiInterfaceFault(name, iscsi);
  if (fault) at.as('targetportal').invalid('targetPortal', fault);
};

const validateCinder: Rule<api.CinderPersistentVolumeSource> = (volume, at) => {
  sources.validateCinder(volume, at);
  at.field('secretRef', requireNamespace);
};

const validateAzureFile: Rule<api.AzureFilePersistentVolumeSource> = (volume, at) => {
  sources.validateAzureFile(volume, at);
  if (volume.secretNamespace === '') at.required('secretNamespace', 'Name one, or remove this.');
};

const validateLocal: Rule<api.LocalVolumeSource> = (_volume, at) => {
  at.filled('path', 'Give the path on the node.', noBacksteps);
};

const validateStorageOS: Rule<api.StorageOSPersistentVolumeSource> = (volume, at) => {
  sources.validateStorageOS(volume, at);
  at.field('secretRef', requireNamespace);
};

/** In the server's order: it checks the first that is set, and refuses the others. */
const SOURCES: readonly SourceRule[] = [
  source('hostPath', sources.validateHostPath),
  source('gcePersistentDisk', sources.validateGcePersistentDisk, 'persistentDisk'),
  source('awsElasticBlockStore', sources.validateAwsElasticBlockStore),
  source('glusterfs', validateGlusterfs),
  source('flocker', sources.validateFlocker),
  source('nfs', sources.validateNfs),
  source('rbd', sources.validateRbd),
  source('quobyte', sources.validateQuobyte),
  source('cephfs', sources.validateCephfs),
  source('iscsi', validateIscsi),
  source('cinder', validateCinder),
  source('fc', sources.validateFc),
  source('flexVolume', sources.validateFlexVolume),
  source('azureFile', validateAzureFile),
  source('vsphereVolume', sources.validateVsphereVolume),
  source('photonPersistentDisk', sources.validatePhotonPersistentDisk),
  source('portworxVolume', sources.validatePortworxVolume),
  source('azureDisk', sources.validateAzureDisk),
  source('scaleIO', sources.validateScaleIO),
  source('local', validateLocal),
  source('storageos', validateStorageOS),
  source('csi', validateCsi),
];

/** `name` is the volume's own. */
export const validateSource: Rule<Spec, string> = (spec, at, name) => {
  let first: keyof Spec | undefined;
  for (const { key, validate } of SOURCES) {
    if (!spec[key]) continue;
    // The server lets a flexVolume stand beside an earlier source.
    if (!first || key === 'flexVolume') {
      validate(spec, at);
    } else {
      const message = `A volume has one source, and this one has ${first} too. Keep one of them.`;
      at.as(key === 'cephfs' ? 'cephFS' : key).absent(key, message);
    }
    first ??= key;
  }
  if (!first) at.required(HERE, 'Say where the data is, with a source such as csi, nfs or local.');
  if (first === 'iscsi') at.field('iscsi', validateInterfaceName, name);
  if (first === 'local' && !spec.nodeAffinity) {
    at.required('nodeAffinity', 'Say with nodeAffinity which node has this local volume.');
  }
};

/** Only the secret for expansion may be added later. */
export function validateSourceKept(spec: Spec, at: Cursor<Spec>, old: Spec): void {
  const controllerExpandSecretRef =
    old.csi?.controllerExpandSecretRef ?? spec.csi?.controllerExpandSecretRef;
  const allowed = { ...old, csi: old.csi && { ...old.csi, controllerExpandSecretRef } };
  for (const { key } of SOURCES) {
    const changed = at.changed(key, allowed[key]);
    if (!changed) continue;
    const message = 'A volume’s source cannot change. Restore it, or create another volume.';
    return at.as('persistentvolumesource').forbidden(changed, message);
  }
}
