import { dnsSubdomain } from '../../base/formats.ts';
import { clone, isEmpty } from '../../base/json.ts';
import { quantityOf, roundUpAmounts } from '../../base/quantity.ts';
import { validateAccessModes, VOLUME_MODES } from '../../pod/volumes/claim.ts';
import { warnIfRetiredSource } from '../../pod/deprecations.ts';
import { validateNodeSelector, warnAboutNodeSelector } from '../../pod/scheduling/node-affinity.ts';
import { NODE_LABEL_SUCCESSORS } from '../../pod/scheduling/node-labels.ts';
import {
  defaultAzureDisk,
  defaultIscsi,
  defaultRbd,
  defaultScaleIO,
} from '../../pod/volumes/defaults.ts';
import { type Cursor, HERE, type Rule } from '../../rules/cursor.ts';
import { dropGatedFields, type GatedField } from '../../rules/gated-fields.ts';
import { annotationPath } from '../../rules/labels.ts';
import type { Strategy } from '../../rules/strategy.ts';
import { inEntries, inField } from '../../rules/within.ts';
import type {
  PersistentVolume,
  PersistentVolumeSpec,
  VolumeNodeAffinity,
} from '../../schema/generated/types.ts';
import { CLASS_ANNOTATION, validateStorageUpdate, warnIfAnnotated } from './claims-and-volumes.ts';
import { validateSource, validateSourceKept } from './volume-sources.ts';

type Volume = PersistentVolume;
type Spec = PersistentVolumeSpec;

const RECLAIM_POLICIES = ['Retain', 'Delete', 'Recycle'];
const MOUNT_OPTIONS = 'volume.beta.kubernetes.io/mount-options';
const GATED_FIELDS: GatedField[] = [
  { gate: 'VolumeAttributesClass', patterns: [['spec', 'volumeAttributesClassName']] },
];

const SOURCES_WITH_MOUNT_OPTIONS = [
  'gcePersistentDisk',
  'awsElasticBlockStore',
  'glusterfs',
  'nfs',
  'rbd',
  'quobyte',
  'iscsi',
  'cinder',
  'cephfs',
  'azureFile',
  'vsphereVolume',
  'azureDisk',
  'photonPersistentDisk',
] as const;

/** A pod is warned about more. */
const RETIRED_SOURCES = [
  'cephfs',
  'photonPersistentDisk',
  'scaleIO',
  'storageos',
  'glusterfs',
  'rbd',
] as const;

function defaultSpec(spec: Spec): void {
  spec.persistentVolumeReclaimPolicy ??= 'Retain';
  spec.volumeMode ??= 'Filesystem';
  roundUpAmounts(spec.capacity);
  if (spec.hostPath) spec.hostPath.type ??= '';
  if (spec.iscsi) defaultIscsi(spec.iscsi);
  if (spec.rbd) defaultRbd(spec.rbd);
  if (spec.azureDisk) defaultAzureDisk(spec.azureDisk);
  if (spec.scaleIO) defaultScaleIO(spec.scaleIO);
}

const validateAmount: Rule<string> = (amount, at) => {
  if (quantityOf(amount).nanos <= 0n) at.invalid(HERE, 'Use more than zero, such as 10Gi.');
};

const validateAmounts = inEntries(validateAmount);

const validateCapacity: Rule<Spec> = ({ capacity = {} }, at) => {
  const message = 'Give the volume’s size and nothing else, as in capacity.storage: 10Gi.';
  const stray = Object.keys(capacity).find((name) => name !== 'storage');
  if (isEmpty(capacity)) at.required('capacity', message);
  if (isEmpty(capacity) || stray !== undefined) {
    const path = stray === undefined ? ['capacity'] : ['capacity', stray];
    const onKey = stray !== undefined;
    at.as('capacity').report('error', 'FieldValueNotSupported', path, message, { onKey });
  }
  at.field('capacity', validateAmounts);
};

const validateAffinity: Rule<VolumeNodeAffinity, Spec | undefined> = ({ required }, at, old) => {
  if (!required) at.required('required', 'Give the terms that a node must match, in required.');
  const allowInvalidLabelValues = at.refuses(old?.nodeAffinity?.required, validateNodeSelector);
  at.field('required', validateNodeSelector, { allowInvalidLabelValues });
};

const validateAttributesClass: Rule<Spec> = ({ volumeAttributesClassName, csi }, at) => {
  if (volumeAttributesClassName === undefined) return;
  at.filled('volumeAttributesClassName', 'Name a class, or remove this.', dnsSubdomain);
  const message = 'Only a csi volume can have an attributes class. Remove this.';
  if (!csi) at.as('csi').required('volumeAttributesClassName', message);
};

const isRootDirectory = (path: string) =>
  path.startsWith('/') &&
  path
    .split('/')
    .filter((step) => step && step !== '.')
    .reduce((depth, step) => (step === '..' ? Math.max(depth - 1, 0) : depth + 1), 0) === 0;

// Matches ValidatePersistentVolumeSpec.
const validateSpec: Rule<Spec, Spec | undefined> = (spec, at, old) => {
  validateAccessModes(spec, at);
  validateCapacity(spec, at);
  at.oneOf('persistentVolumeReclaimPolicy', RECLAIM_POLICIES);
  const isRecycled = spec.persistentVolumeReclaimPolicy === 'Recycle';
  if (isRecycled && spec.hostPath && isRootDirectory(spec.hostPath.path)) {
    const message = 'Recycling a hostPath of / would erase the node. Use Retain.';
    at.forbidden('persistentVolumeReclaimPolicy', message);
  }
  at.field('nodeAffinity', validateAffinity, old);
  at.format('storageClassName', dnsSubdomain);
  at.oneOf('volumeMode', VOLUME_MODES);
  validateAttributesClass(spec, at);
};

function validate({ metadata, spec }: Volume, at: Cursor<Volume>, old?: Volume): void {
  at.field('spec', validateSpec, old?.spec);
  at.field('spec', validateSource, metadata.name ?? '');
  if (metadata.annotations?.[MOUNT_OPTIONS] === undefined) return;
  if (SOURCES_WITH_MOUNT_OPTIONS.some((key) => spec[key])) return;
  const message = 'This type of volume does not take the annotation. Use spec.mountOptions.';
  at.forbidden(annotationPath(MOUNT_OPTIONS), message, { onKey: true });
}

/** The stored affinity, with those beta labels replaced that the update replaces. */
function allowedAffinity(next: Spec, old: Spec): VolumeNodeAffinity | undefined {
  const allowed = clone(old.nodeAffinity);
  allowed?.required?.nodeSelectorTerms?.forEach(({ matchExpressions }, term) => {
    const updated = next.nodeAffinity?.required?.nodeSelectorTerms?.[term]?.matchExpressions;
    matchExpressions?.forEach((expression, index) => {
      const successor =
        expression.key.includes('beta') && NODE_LABEL_SUCCESSORS.get(expression.key);
      if (successor && updated?.[index]?.key === successor) expression.key = successor;
    });
  });
  return allowed;
}

// Matches ValidatePersistentVolumeUpdate.
function validateUpdate(next: Volume, old: Volume, at: Cursor<Volume>): void {
  validate(next, at, old);
  at.field('spec', validateSourceKept, old.spec);
  if (old.spec.nodeAffinity && !at.gates.MutablePVNodeAffinity) {
    at.as('nodeAffinity').immutable(['spec', 'nodeAffinity'], allowedAffinity(next.spec, old.spec));
  }
  validateStorageUpdate(next, old, at, next.spec.volumeAttributesClassName === undefined);
}

const warnAboutAffinity = inField('required', warnAboutNodeSelector);

const warnAboutSpec: Rule<Spec> = (spec, at) => {
  if (spec.persistentVolumeReclaimPolicy === 'Recycle') {
    const message = 'Recycle is deprecated. Use Retain, or a StorageClass that provisions volumes.';
    at.warn('persistentVolumeReclaimPolicy', message);
  }
  at.field('nodeAffinity', warnAboutAffinity);
  for (const key of RETIRED_SOURCES) if (spec[key]) warnIfRetiredSource(at, key);
};

export const volume: Strategy<Volume> = {
  apiVersion: 'v1',
  kind: 'PersistentVolume',
  nameFormat: dnsSubdomain,
  defaults: ({ spec }) => defaultSpec(spec),
  prepare(next, old, _gates, at) {
    dropGatedFields(GATED_FIELDS, next, old, at);
  },
  validate,
  validateUpdate,
  warnings(next, at) {
    warnIfAnnotated(next, at, CLASS_ANNOTATION, 'storageClassName');
    warnIfAnnotated(next, at, MOUNT_OPTIONS, 'mountOptions');
    at.field('spec', warnAboutSpec);
  },
};
