import { dnsLabel, dnsSubdomain } from '../../base/formats.ts';
import { quantityOf, roundUpAmounts } from '../../base/quantity.ts';
import { HERE, type Rule } from '../../rules/cursor.ts';
import { type SelectorLeniency, validateLabelSelector } from '../../rules/labels.ts';
import { inField } from '../../rules/within.ts';
import type {
  PersistentVolumeClaimSpec,
  TypedObjectReference,
} from '../../schema/generated/types.ts';
import { warnAboutBytes } from '../resources/warnings.ts';
import { eachUnnumbered } from '../spelling.ts';

const ACCESS_MODES = ['ReadWriteOnce', 'ReadWriteOncePod', 'ReadOnlyMany', 'ReadWriteMany'];
export const VOLUME_MODES = ['Filesystem', 'Block'];
export const REQUESTED_STORAGE = ['resources', 'requests', 'storage'];

/** What an update may keep, because the stored claim has it. */
interface ClaimLeniency extends SelectorLeniency {
  allowInvalidSourceGroup?: boolean;
}

export function defaultClaimSpec(spec: PersistentVolumeClaimSpec): void {
  spec.volumeMode ??= 'Filesystem';
  roundUpAmounts(spec.resources.requests);
  roundUpAmounts(spec.resources.limits);
}

const validateEachMode = eachUnnumbered<string>((mode, at) => {
  if (!ACCESS_MODES.includes(mode)) at.unsupported(HERE, mode, ACCESS_MODES);
});

export const validateAccessModes: Rule<{ accessModes?: string[] }> = ({ accessModes = [] }, at) => {
  if (accessModes.length === 0) {
    at.required('accessModes', 'Give at least one access mode, such as ReadWriteOnce.');
  }
  at.field('accessModes', validateEachMode);
  const exclusive = accessModes.indexOf('ReadWriteOncePod');
  if (exclusive < 0) return;
  if (accessModes.some((mode) => mode !== 'ReadWriteOncePod' && ACCESS_MODES.includes(mode))) {
    const message = 'ReadWriteOncePod cannot be combined with other modes. Keep it or the others.';
    at.as('accessModes').forbidden(['accessModes', exclusive], message);
  }
};

// Matches validateDataSource and validateDataSourceRef.
const validateDataSource: Rule<TypedObjectReference, ClaimLeniency | void> = (
  { apiGroup, kind, name, namespace },
  at,
  leniency,
) => {
  if (!name) at.required('name', 'Name the object to copy the data from.');
  if (!kind) at.required('kind', 'Give the source’s kind, such as PersistentVolumeClaim.');
  if (!apiGroup && kind !== 'PersistentVolumeClaim') {
    const message =
      'Without apiGroup, the source must be a PersistentVolumeClaim. For a VolumeSnapshot, set apiGroup to snapshot.storage.k8s.io.';
    at.as('').invalid('kind', message, kind ? undefined : { echoOf: at.pathTo('kind') });
  }
  if (apiGroup && !leniency?.allowInvalidSourceGroup) at.format('apiGroup', dnsSubdomain);
  if (namespace) at.format('namespace', dnsLabel);
};

const validateSourcesAgree: Rule<PersistentVolumeClaimSpec> = (spec, at) => {
  const { dataSource: source, dataSourceRef: ref } = spec;
  if (!source || !ref) return;
  const isSame =
    source.apiGroup === ref.apiGroup && source.kind === ref.kind && source.name === ref.name;
  if (isSame && !ref.namespace) return;
  const message = ref.namespace
    ? 'dataSource cannot be set when dataSourceRef names a namespace. Remove it.'
    : 'dataSource and dataSourceRef must name the same object. Keep only one of them.';
  at.as('').invalid('dataSource', message, { fixes: [at.fixRemoving('dataSource', false)] });
};

/** Matches ValidatePersistentVolumeClaimSpec. */
export const validateClaimSpec: Rule<PersistentVolumeClaimSpec, ClaimLeniency | void> = (
  spec,
  at,
  leniency,
) => {
  validateAccessModes(spec, at);
  at.field('selector', validateLabelSelector, leniency);
  const storage = spec.resources.requests?.storage;
  if (storage === undefined) {
    const message = 'Say how much storage to request, as in resources.requests.storage: 1Gi.';
    at.as('resources[storage]').required(REQUESTED_STORAGE, message);
  } else if (quantityOf(storage).nanos <= 0n) {
    at.as('resources[storage]').invalid(REQUESTED_STORAGE, 'Request more than zero, such as 1Gi.');
  }
  if (spec.storageClassName) at.format('storageClassName', dnsSubdomain);
  at.oneOf('volumeMode', VOLUME_MODES);
  at.field('dataSource', validateDataSource, leniency);
  at.field('dataSourceRef', validateDataSource, leniency);
  validateSourcesAgree(spec, at);
  if (spec.volumeAttributesClassName && at.gates.VolumeAttributesClass) {
    at.format('volumeAttributesClassName', dnsSubdomain);
  }
};

const warnAboutStorage: Rule<Record<string, string>> = (_amounts, at) => {
  at.as('[storage]').field('storage', warnAboutBytes);
};

const warnAboutResources: Rule<PersistentVolumeClaimSpec['resources']> = (_resources, at) => {
  at.field('requests', warnAboutStorage);
  at.field('limits', warnAboutStorage);
};

/** Matches GetWarningsForPersistentVolumeClaimSpec. */
export const warnAboutClaimSpec = inField('resources', warnAboutResources);
