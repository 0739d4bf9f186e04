// Storage that a pod and a PersistentVolume describe alike.
import { dnsLabel, dnsSubdomain, type Format } from '../../base/formats.ts';
import { byteLength } from '../../base/text.ts';
import { HERE, type Rule } from '../../rules/cursor.ts';
import { inEntries } from '../../rules/within.ts';
import type * as api from '../../schema/generated/types.ts';
import { noBacksteps } from '../formats.ts';

const HOST_PATH_TYPES = [
  '',
  'DirectoryOrCreate',
  'Directory',
  'FileOrCreate',
  'File',
  'Socket',
  'CharDevice',
  'BlockDevice',
];
const AZURE_CACHING_MODES = ['None', 'ReadOnly', 'ReadWrite'];
const AZURE_DISK_KINDS = ['Shared', 'Dedicated', 'Managed'];
const ISCSI_NAMES = [
  /^(?=iqn).*iqn\.\d{4}-\d\d\.[-.a-zA-Z0-9]+:[^,;*&$| \t\n\f\r]+$/s,
  /^eui[^\n][a-zA-Z0-9]{16}$/u,
  /^naa[^\n][a-zA-Z0-9]{32}$/u,
];
const HOST_AND_PORT = /^(?:\[[^[\]]*\]|[^[\]:]*):[^[\]:]*$/;

export const validateSecretRef: Rule<api.LocalObjectReference> = (_reference, at) => {
  at.filled('name', 'Name the Secret.');
};

export const validateHostPath: Rule<api.HostPathVolumeSource> = ({ path }, at) => {
  at.filled('path', 'Give the path on the node.', noBacksteps);
  if (path) at.oneOf('type', HOST_PATH_TYPES);
};

export const validateNfs: Rule<api.NFSVolumeSource> = ({ path }, at) => {
  at.filled('server', 'Give the NFS server’s name or address.');
  at.filled('path', 'Give the path that the server exports.');
  if (!path.startsWith('/')) {
    const fixes = path ? [at.fixTo('path', `/${path}`, false)] : undefined;
    at.invalid('path', 'The path must start with a slash.', { fixes });
  }
};

const iscsiName: Format = (name) =>
  ISCSI_NAMES.some((syntax) => syntax.test(name))
    ? undefined
    : 'Use an iSCSI name such as iqn.2001-04.com.example:disk1, or one in eui or naa form.';

export const validateIscsi: Rule<api.ISCSIVolumeSource> = (iscsi, at) => {
  at.filled('targetPortal', 'Give the target’s address, such as 10.0.0.1:3260.');
  at.filled('iqn', 'Give the target’s iSCSI name.', iscsiName);
  at.range('lun', 0, 255);
  if ((iscsi.chapAuthDiscovery || iscsi.chapAuthSession) && !iscsi.secretRef) {
    at.required('secretRef', 'CHAP authentication needs a Secret. Name it in secretRef.');
  }
  at.as('initiatorname').format('initiatorName', iscsiName);
};

/** With an initiator name, the volume's name and the portal make up an interface name. */
export function iscsiInterfaceFault(
  name: string,
  iscsi: api.ISCSIVolumeSource,
): string | undefined {
  if (iscsi.initiatorName === undefined || byteLength(name + iscsi.targetPortal) < 64) {
    return undefined;
  }
  return 'With initiatorName, the volume’s name and targetPortal may have 63 characters together. Shorten the name.';
}

export const validateFc: Rule<api.FCVolumeSource> = ({ targetWWNs, wwids, lun }, at) => {
  if (!targetWWNs?.length) {
    if (!wwids?.length) at.required('targetWWNs', 'Give either targetWWNs and lun, or wwids.');
    return;
  }
  if (wwids?.length) at.invalid('targetWWNs', 'Keep either targetWWNs or wwids, not both.');
  if (lun === undefined) at.required('lun', 'targetWWNs needs a lun.');
  at.range('lun', 0, 255);
};

export const validateGcePersistentDisk: Rule<api.GCEPersistentDiskVolumeSource> = (_disk, at) => {
  at.filled('pdName', 'Name the disk.');
  at.range('partition', 0, 255);
};

export const validatePortworxVolume: Rule<{ volumeID: string }> = (_volume, at) => {
  at.filled('volumeID', 'Give the volume’s ID.');
};

export const validateAwsElasticBlockStore: Rule<api.AWSElasticBlockStoreVolumeSource> = (
  _disk,
  at,
) => {
  at.filled('volumeID', 'Give the volume’s ID.');
  at.range('partition', 0, 255);
};

export const validateCinder: Rule<api.CinderVolumeSource> = (_volume, at) => {
  at.filled('volumeID', 'Give the volume’s ID.');
  at.field('secretRef', validateSecretRef);
};

export const validateGlusterfs: Rule<api.GlusterfsVolumeSource> = (_volume, at) => {
  at.filled('endpoints', 'Name the Endpoints object of the Gluster cluster.');
  at.filled('path', 'Name the Gluster volume.');
};

export const validateFlocker: Rule<api.FlockerVolumeSource> = (
  { datasetName, datasetUUID },
  at,
) => {
  if (!datasetName && !datasetUUID) at.required(HERE, 'Give datasetName or datasetUUID.');
  if (datasetName && datasetUUID) at.invalid(HERE, 'Keep either datasetName or datasetUUID.');
  if (datasetName?.includes('/')) at.invalid('datasetName', 'This name cannot contain a slash.');
};

export const validateCephfs: Rule<{ monitors?: string[] }> = (_volume, at) => {
  at.filled('monitors', 'List at least one Ceph monitor.');
};

export const validateRbd: Rule<api.RBDVolumeSource> = (volume, at) => {
  validateCephfs(volume, at);
  at.filled('image', 'Name the RADOS image.');
};

export const validateQuobyte: Rule<api.QuobyteVolumeSource> = ({ registry, tenant = '' }, at) => {
  const message = 'Give the registry as host:port, with commas between several.';
  if (!registry) at.required('registry', message);
  else if (byteLength(tenant) > 64) at.required('tenant', 'Use at most 64 characters.');
  else if (!registry.split(',').every((pair) => HOST_AND_PORT.test(pair))) {
    at.invalid('registry', message);
  }
  at.filled('volume', 'Name the Quobyte volume.');
};

const validateFlexOption: Rule<string> = (_value, at) => {
  if (/^(?:[^/]*\.)?(?:kubernetes|k8s)\.io(?:\/|$)/i.test(String(at.key))) {
    at.invalid(HERE, 'Keys under kubernetes.io and k8s.io are reserved. Use another.', {
      onKey: true,
    });
  }
};

const validateFlexOptions = inEntries(validateFlexOption);

export const validateFlexVolume: Rule<api.FlexVolumeSource> = (_volume, at) => {
  at.filled('driver', 'Name the driver.');
  at.field('options', validateFlexOptions);
};

export const validateAzureFile: Rule<api.AzureFileVolumeSource> = (_volume, at) => {
  at.filled('secretName', 'Name the Secret that holds the storage account’s key.');
  at.filled('shareName', 'Name the file share.');
};

export const validateAzureDisk: Rule<api.AzureDiskVolumeSource> = ({ kind, diskURI }, at) => {
  at.filled('diskName', 'Name the disk.');
  at.filled('diskURI', 'Give the disk’s URI.');
  at.oneOf('cachingMode', AZURE_CACHING_MODES);
  at.oneOf('kind', AZURE_DISK_KINDS);
  if (diskURI.startsWith(kind === 'Managed' ? '/subscriptions/' : 'https://')) return;
  const message =
    'The URI starts with /subscriptions/ for kind Managed, and otherwise with https://.';
  at.report('error', 'FieldValueNotSupported', 'diskURI', message);
};

export const validateVsphereVolume: Rule<api.VsphereVirtualDiskVolumeSource> = (_volume, at) => {
  at.filled('volumePath', 'Give the path of the disk.');
};

export const validatePhotonPersistentDisk: Rule<api.PhotonPersistentDiskVolumeSource> = (
  _disk,
  at,
) => {
  at.filled('pdID', 'Give the disk’s ID.');
};

export const validateScaleIO: Rule<api.ScaleIOVolumeSource> = (_volume, at) => {
  at.filled('gateway', 'Give the address of the ScaleIO gateway.');
  at.filled('system', 'Name the storage system.');
  at.filled('volumeName', 'Name the ScaleIO volume.');
};

export const validateStorageOS: Rule<api.StorageOSVolumeSource> = (_volume, at) => {
  at.filled('volumeName', 'Name the StorageOS volume.', dnsLabel);
  at.format('volumeNamespace', dnsLabel);
  at.field('secretRef', validateSecretRef);
};

/** Of a storage or device driver. Matches ValidateCSIDriverName. */
export const validateDriverName: Rule<string> = (name, at) => {
  if (!name) at.required(HERE, 'Name the driver, such as ebs.csi.aws.com.');
  if (byteLength(name) > 63) at.tooLong(HERE, 'Use at most 63 characters.');
  at.check(HERE, name.toLowerCase(), dnsSubdomain, name ? undefined : { echoOf: at.pathTo() });
};
