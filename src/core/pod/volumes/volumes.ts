import { changeTo } from '../../base/finding.ts';
import { dnsLabel, dnsSubdomain } from '../../base/formats.ts';
import { quantityOf } from '../../base/quantity.ts';
import { type Cursor, HERE, type Rule } from '../../rules/cursor.ts';
import { validateAnnotations, validateLabels } from '../../rules/labels.ts';
import type { Spelling } from '../../rules/reporter.ts';
import type * as api from '../../schema/generated/types.ts';
import { validateClaimSpec } from './claim.ts';
import type { PodContext } from '../context.ts';
import { relativePath } from '../formats.ts';
import { PULL_POLICIES } from '../containers/images.ts';
import { validateProjectedVolume } from './projected-volumes.ts';
import * as files from './files.ts';
import * as storage from './sources.ts';

type Sources = Required<Omit<api.Volume, 'name'>>;
type SourceName = keyof Sources;
/** As a method's type, it takes rules with and without a context. */
type SourceRule<T> = { rule(source: T, at: Cursor<T>, context: PodContext | void): void }['rule'];

const validateEmptyDir: Rule<api.EmptyDirVolumeSource> = ({ sizeLimit }, at) => {
  if (quantityOf(sizeLimit).nanos < 0n) at.forbidden('sizeLimit', 'Use 0 or more.');
  at.range('mode', 0, 0o1777);
};

const validateGitRepo: Rule<api.GitRepoVolumeSource> = (_volume, at) => {
  at.filled('repository', 'Give the repository’s address.');
  at.format('directory', relativePath);
};

const validateClaimVolume: Rule<api.PersistentVolumeClaimVolumeSource> = (_volume, at) => {
  at.filled('claimName', 'Name the PersistentVolumeClaim, in claimName.');
};

const validateCsi: Rule<api.CSIVolumeSource> = (volume, at) => {
  at.fieldAs('driver', volume.driver, storage.validateDriverName, undefined);
  at.field('nodePublishSecretRef', storage.validateSecretRef);
  const secret = volume.nodePublishSecretRef?.name;
  if (secret) at.as('name').check(['nodePublishSecretRef', 'name'], secret, dnsSubdomain);
};

// Matches ValidateTemplateObjectMeta.
const validateClaimMetadata: Rule<api.ObjectMeta> = (metadata, at) => {
  at.field('labels', validateLabels);
  at.field('annotations', validateAnnotations);
  for (const key of Object.keys(metadata)) {
    if (key === 'labels' || key === 'annotations') continue;
    const message = 'This claim’s metadata takes only labels and annotations. Remove this.';
    const details = { onKey: true, fixes: [at.fixRemoving([key], true)] };
    at.as(key === 'uid' ? 'uID' : key).forbidden([key], message, details);
  }
};

const validateClaimTemplate: Rule<api.PersistentVolumeClaimTemplate> = (_template, at) => {
  at.field('metadata', validateClaimMetadata);
  at.field('spec', validateClaimSpec);
};

const validateEphemeral: Rule<api.EphemeralVolumeSource> = ({ volumeClaimTemplate }, at) => {
  if (volumeClaimTemplate) at.field('volumeClaimTemplate', validateClaimTemplate);
  else at.required('volumeClaimTemplate', 'Describe the claim to create, in volumeClaimTemplate.');
};

const validateImage: Rule<api.ImageVolumeSource, PodContext> = (_volume, at, { pod, allow }) => {
  const needsReference = (pod || at.gates.TemplateImageVolumeChecks) && !allow.emptyImageVolumes;
  if (needsReference) at.filled('reference', 'Name the image.');
  at.requireOneOf('pullPolicy', PULL_POLICIES);
};

/** In the server's order: it checks the first that it finds, and refuses the others. */
const SOURCE_RULES: { [K in SourceName]: SourceRule<Sources[K]> } = {
  emptyDir: validateEmptyDir,
  hostPath: storage.validateHostPath,
  gitRepo: validateGitRepo,
  gcePersistentDisk: storage.validateGcePersistentDisk,
  awsElasticBlockStore: storage.validateAwsElasticBlockStore,
  secret: files.validateSecretVolume,
  nfs: storage.validateNfs,
  iscsi: storage.validateIscsi,
  glusterfs: storage.validateGlusterfs,
  flocker: storage.validateFlocker,
  persistentVolumeClaim: validateClaimVolume,
  rbd: storage.validateRbd,
  cinder: storage.validateCinder,
  cephfs: storage.validateCephfs,
  quobyte: storage.validateQuobyte,
  downwardAPI: files.validateDownwardApiVolume,
  fc: storage.validateFc,
  flexVolume: storage.validateFlexVolume,
  configMap: files.validateConfigMapVolume,
  azureFile: storage.validateAzureFile,
  vsphereVolume: storage.validateVsphereVolume,
  photonPersistentDisk: storage.validatePhotonPersistentDisk,
  portworxVolume: storage.validatePortworxVolume,
  azureDisk: storage.validateAzureDisk,
  storageos: storage.validateStorageOS,
  projected: validateProjectedVolume,
  scaleIO: storage.validateScaleIO,
  csi: validateCsi,
  ephemeral: validateEphemeral,
  image: validateImage,
};

const isSourceName = (key: string): key is SourceName => key in SOURCE_RULES;
const SOURCE_ORDER = Object.keys(SOURCE_RULES);
const SPELT_WHEN_EXTRA: Partial<Record<SourceName, Spelling>> = {
  cephfs: 'cephFS',
  downwardAPI: 'downwarAPI',
};

function validateSource<K extends SourceName>(
  name: K,
  at: Cursor<Partial<Sources>>,
  context: PodContext,
): void {
  const spelling = name === 'gcePersistentDisk' ? 'persistentDisk' : name;
  at.as(spelling).field(name, SOURCE_RULES[name], context);
}

function firstSource(volume: api.Volume): SourceName | undefined {
  let first: SourceName | undefined;
  for (const key in volume) {
    if (!isSourceName(key) || !volume[key]) continue;
    if (!first || SOURCE_ORDER.indexOf(key) < SOURCE_ORDER.indexOf(first)) first = key;
  }
  return first;
}

function refuseOtherSources(volume: api.Volume, at: Cursor<api.Volume>, first: SourceName): void {
  for (const key in volume) {
    if (key === first || !isSourceName(key)) continue;
    const message = `A volume has one source, and ${first} is set too. Remove one.`;
    at.as(SPELT_WHEN_EXTRA[key] ?? key).absent(key, message);
  }
}

const validateVolume: Rule<api.Volume, PodContext> = (volume, at, context) => {
  const { name, iscsi } = volume;
  const mark = at.findings.length;
  const source = firstSource(volume);
  if (source) {
    validateSource(source, at, context);
    refuseOtherSources(volume, at, source);
  } else {
    at.required(HERE, 'Give this volume a source, such as emptyDir or configMap.');
  }
  at.filled('name', 'Give this volume a name.', dnsLabel);
  const tooLong = iscsi && storage.iscsiInterfaceFault(name, iscsi);
  if (tooLong) at.invalid('name', tooLong);
  if (source === 'ephemeral' && name && context.pod?.name) {
    const fault = dnsSubdomain(`${context.pod.name}-${name}`);
    if (fault) at.invalid('name', `The claim is named after the pod and this volume. ${fault}`);
  }

  const earlier = context.volumes.get(name);
  if (earlier && !earlier.faultAt) {
    at.duplicate('name', 'Another volume has this name. Rename one.');
  } else {
    context.volumes.set(name, {
      volume,
      faultAt: at.hasErrorsSince(mark) ? at.pathTo() : undefined,
    });
  }
};

/** A StatefulSet's claims come first in the server's list, and push out volumes of the same name. */
const validateBehindClaims: Rule<api.Volume[], PodContext> = (volumes, at, context) => {
  const claims = new Set(context.volumes.keys());
  let position = claims.size;
  volumes.forEach(({ name }, index) => {
    if (!claims.has(name)) return at.as(`[${position++}]`).field(index, validateVolume, context);
    const message =
      'The claim template of the same name replaces this volume. Remove or rename it.';
    const fixes = [at.fixRemoving(index, false)];
    at.advise('ReplacedVolume', [index, 'name'], message, { fixes });
  });
};

/** Matches ValidateVolumes. At this point, the context holds only a StatefulSet's claims. */
export const validateVolumes: Rule<api.PodSpec, PodContext> = (_spec, at, context) => {
  if (context.volumes.size > 0) at.field('volumes', validateBehindClaims, context);
  else at.each('volumes', validateVolume, context);
};

const isEphemeral = (volume: api.Volume) => volume.ephemeral !== undefined;

const refuseOwnClaim: Rule<api.Volume, Set<string>> = (
  { persistentVolumeClaim },
  at,
  ownClaims,
) => {
  if (!persistentVolumeClaim || !ownClaims.has(persistentVolumeClaim.claimName)) return;
  const message = 'This claim belongs to one of the pod’s ephemeral volumes. Mount that volume.';
  at.invalid(['persistentVolumeClaim', 'claimName'], message);
};

const refuseTokens: Rule<api.Volume> = ({ projected }, at) => {
  projected?.sources?.forEach(({ serviceAccountToken }, index) => {
    if (!serviceAccountToken) return;
    const where = ['projected', 'sources', index, 'serviceAccountToken'];
    const message = 'A token needs the pod’s serviceAccountName. Set that.';
    const fix = changeTo(['spec', 'serviceAccountName'], 'default', true);
    at.forbidden(where, message, {
      onKey: true,
      fixes: [{ ...fix, title: 'Use the default account' }],
    });
  });
};

/** The rules for a Pod's volumes that a template is spared. */
export const validatePodOnlyVolumes: Rule<api.PodSpec, api.ObjectMeta> = (spec, at, pod) => {
  if (pod.name && spec.volumes?.some(isEphemeral)) {
    const ownClaims = spec.volumes.filter(isEphemeral).map(({ name }) => `${pod.name}-${name}`);
    at.each('volumes', refuseOwnClaim, new Set(ownClaims));
  }
  if (!spec.serviceAccountName) at.each('volumes', refuseTokens);
};
