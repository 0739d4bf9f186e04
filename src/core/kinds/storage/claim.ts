import { dnsSubdomain } from '../../base/formats.ts';
import { compareQuantities } from '../../base/quantity.ts';
import {
  defaultClaimSpec,
  REQUESTED_STORAGE,
  validateClaimSpec,
  warnAboutClaimSpec,
} from '../../pod/volumes/claim.ts';
import type { Cursor, Rule } from '../../rules/cursor.ts';
import { adviseDropped, dropGatedFields, type GatedField } from '../../rules/gated-fields.ts';
import { annotationPath, leniencyFor } from '../../rules/labels.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type {
  PersistentVolumeClaim,
  PersistentVolumeClaimSpec,
  TypedLocalObjectReference,
} from '../../schema/generated/types.ts';
import { adviseDiscarded } from '../dropped.ts';
import { CLASS_ANNOTATION, validateStorageUpdate, warnIfAnnotated } from './claims-and-volumes.ts';

type Claim = PersistentVolumeClaim;
type Spec = PersistentVolumeClaimSpec;

const STORAGE = ['spec', ...REQUESTED_STORAGE];
const GATED_FIELDS: GatedField[] = [
  { gate: 'VolumeAttributesClass', patterns: [['volumeAttributesClassName']] },
  { gate: 'AnyVolumeDataSource', patterns: [['dataSourceRef']] },
];

const isClaimOrSnapshot = ({ apiGroup, kind }: TypedLocalObjectReference) =>
  apiGroup
    ? apiGroup === 'snapshot.storage.k8s.io' && kind === 'VolumeSnapshot'
    : kind === 'PersistentVolumeClaim';

/** Each of the two fields fills in the other. Matches NormalizeDataSources. */
function mirrorDataSource(spec: Spec): void {
  if (spec.dataSource) {
    spec.dataSourceRef ??= { ...spec.dataSource };
  } else if (spec.dataSourceRef && !spec.dataSourceRef.namespace) {
    const { apiGroup, kind, name } = spec.dataSourceRef;
    spec.dataSource = { apiGroup, kind, name };
  }
}

const prepareSpec: Rule<Spec, Spec | undefined> = (spec, at, old) => {
  dropGatedFields(GATED_FIELDS, spec, old, at);
  const allowsNamespace = at.gates.CrossNamespaceVolumeDataSource || old?.dataSourceRef;
  if (spec.dataSourceRef?.namespace && !allowsNamespace) {
    adviseDropped({ gate: 'CrossNamespaceVolumeDataSource' }, ['dataSourceRef'], at);
    delete spec.dataSourceRef;
  }

  // Matches EnforceDataSourceBackwardsCompatibility.
  const hasOtherSource = spec.dataSourceRef ?? old?.dataSource ?? old?.dataSourceRef;
  if (spec.dataSource && !hasOtherSource && !isClaimOrSnapshot(spec.dataSource)) {
    const when =
      'unless it is a PersistentVolumeClaim, or a VolumeSnapshot with apiGroup snapshot.storage.k8s.io, so the volume would be empty. For other sources use dataSourceRef';
    adviseDiscarded(at, ['dataSource'], when);
    delete spec.dataSource;
  }
  if (!at.gates.AnyVolumeDataSource) return;
  mirrorDataSource(spec);
  if (old) mirrorDataSource(old);
};

const annotatedClass = ({ metadata }: Claim) => metadata.annotations?.[CLASS_ANNOTATION];

/** A claim may move its class from the annotation to the field, and name a class once. */
function mayNameClass(next: Claim, old: Claim): boolean {
  const annotated = annotatedClass(old);
  const name = next.spec.storageClassName;
  return (
    old.spec.storageClassName === undefined && name !== undefined && (annotated ?? name) === name
  );
}

function validateClassAnnotationKept(next: Claim, old: Claim, at: Cursor<Claim>): void {
  const annotated = annotatedClass(next);
  if ((annotated ?? '') === (annotatedClass(old) ?? '')) return;
  if (annotated === undefined && mayNameClass(next, old)) return;
  const message =
    'This annotation cannot change. It can only give way to an equal storageClassName.';
  at.invalid(annotationPath(CLASS_ANNOTATION), message);
}

/** A baseline that is a plain manifest does not say whether the claim is bound. */
const mayBeBound = ({ status }: Claim) => (status.phase ?? 'Bound') === 'Bound';

/** The stored spec, with the changes that are allowed. */
function allowedSpec(next: Claim, old: Claim): Spec {
  const allowed = { ...old.spec, volumeName: old.spec.volumeName ?? next.spec.volumeName };
  if (mayNameClass(next, old)) allowed.storageClassName = next.spec.storageClassName;
  if (!mayBeBound(old)) return allowed;
  const { resources, volumeAttributesClassName } = next.spec;
  if (resources.requests) {
    const { storage: _, ...others } = old.spec.resources.requests ?? {};
    const { storage } = resources.requests;
    const requests = storage === undefined ? others : { ...others, storage };
    allowed.resources = { ...old.spec.resources, requests };
  }
  allowed.volumeAttributesClassName = volumeAttributesClassName;
  return allowed;
}

function validateSize(next: Claim, old: Claim, at: Cursor<Claim>): void {
  const size = next.spec.resources.requests?.storage;
  const before = old.spec.resources.requests?.storage;
  const growth = compareQuantities(size, before);
  if (growth > 0 && !old.status.phase) {
    const message =
      'A claim grows only once it is bound, and if its StorageClass allows expansion.';
    at.report('unchecked', 'ClaimPhase', STORAGE, message);
  }
  if (growth >= 0) return;
  const { allocatedResources, allocatedResourceStatuses, capacity, phase } = old.status;
  const mayRecover =
    at.gates.RecoverVolumeExpansionFailure || allocatedResources || allocatedResourceStatuses;
  const reached = phase ? capacity?.storage : before;
  if (!mayRecover || compareQuantities(size, reached) <= 0) {
    at.forbidden(STORAGE, `A claim cannot shrink. Request ${before} or more.`);
  }
}

// Matches ValidatePersistentVolumeClaimUpdate.
function validateUpdate(next: Claim, old: Claim, at: Cursor<Claim>): void {
  const source = old.spec.dataSource ?? old.spec.dataSourceRef;
  at.field('spec', validateClaimSpec, {
    ...leniencyFor(old.spec.selector),
    allowInvalidSourceGroup: source?.apiGroup !== undefined,
  });
  validateClassAnnotationKept(next, old, at);
  validateSize(next, old, at);

  const inUse = at.gates.VolumeAttributesClassRollback
    ? old.status.currentVolumeAttributesClassName
    : old.spec.volumeAttributesClassName;
  const losesClass = inUse !== undefined && !next.spec.volumeAttributesClassName;
  validateStorageUpdate(next, old, at, losesClass);

  const changed = at.changed('spec', allowedSpec(next, old));
  if (!changed) return;
  const message =
    'This cannot change. Only the storage request and the attributes class of a claim can, once it is bound.';
  at.as('spec').forbidden(changed, message);
}

export const claim: Strategy<Claim> = {
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  nameFormat: dnsSubdomain,
  defaults: ({ spec }) => defaultClaimSpec(spec),
  prepare(_next, old, _gates, at) {
    at.field('spec', prepareSpec, old?.spec);
  },
  validate: (_next, at) => at.field('spec', validateClaimSpec),
  validateUpdate,
  warnings(next, at) {
    warnIfAnnotated(next, at, CLASS_ANNOTATION, 'storageClassName');
    at.field('spec', warnAboutClaimSpec);
  },
};
