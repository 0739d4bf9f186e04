import { itemPathsAt, itemsAt, type JsonObject, mapOf, valueAt } from '../../base/json.ts';
import { compareQuantities } from '../../base/quantity.ts';
import { CLASS_ANNOTATION } from '../../kinds/storage/claims-and-volumes.ts';
import type { KubernetesObject } from '../../rules/strategy.ts';
import type { Surroundings } from '../../rules/surroundings.ts';
import { decodeAs } from '../../schema/decode-as.ts';
import type { PersistentVolumeClaim } from '../../schema/generated/types.ts';
import { podTemplatePath } from '../../schema/pod-template.ts';
import { authorOf, pluginNamed } from '../authors.ts';
import type { Stage } from './arrival.ts';
import { chosenDefault } from './default-class.ts';
import { defaultStorageClasses, storageClassesNamed } from './known.ts';

const PROTECTION = pluginNamed('StorageObjectInUseProtection');

const namedClass = ({ metadata, spec }: PersistentVolumeClaim) =>
  metadata.annotations?.[CLASS_ANNOTATION] ?? spec.storageClassName;

const defaultClass = (surroundings: Surroundings) =>
  chosenDefault(defaultStorageClasses(surroundings));

/** The class that a claim has, or would be given. */
export const storageClassOf = (claim: PersistentVolumeClaim, surroundings: Surroundings) =>
  namedClass(claim) ?? defaultClass(surroundings)?.metadata.name;

export const addStorageClass: Stage<PersistentVolumeClaim> = (arrival) => {
  const { object: claim, old, surroundings, credit } = arrival;
  const found = !old && namedClass(claim) === undefined && defaultClass(surroundings);
  if (!found) return;
  claim.spec.storageClassName = found.metadata.name;
  credit(authorOf(found, ['metadata', 'annotations']));
};

export const protect =
  (abbreviation: string): Stage<KubernetesObject> =>
  ({ object: { metadata }, old, credit }) => {
    const finalizer = `kubernetes.io/${abbreviation}-protection`;
    if (old || metadata.finalizers?.includes(finalizer)) return;
    (metadata.finalizers ??= []).push(finalizer);
    credit(PROTECTION);
  };

/** Matches the PersistentVolumeClaimResize plugin. Validation has refused a claim that is not bound. */
export const checkResize: Stage<PersistentVolumeClaim> = ({ object, old, surroundings, at }) => {
  const sizeOf = ({ spec }: PersistentVolumeClaim) => spec.resources.requests?.storage;
  if (!old || compareQuantities(sizeOf(object), sizeOf(old)) <= 0) return;
  const name = namedClass(old);
  const found = name ? storageClassesNamed(surroundings, name).at(0) : undefined;
  // The cluster may have a class that is not here, and may have given it to a claim that names none.
  const isClassless = name === '' || (!name && old.status.phase === 'Bound');
  const isMissing = name !== undefined && surroundings.hasAll('StorageClass', name);
  if (found ? found.allowVolumeExpansion : !isClassless && !isMissing) return;
  const by = found && authorOf(found, ['allowVolumeExpansion']);
  const message = by
    ? `${by.label} does not let a claim grow. Give it allowVolumeExpansion: true, or keep ${sizeOf(old)}.`
    : `A claim with no storage class cannot grow. Keep ${sizeOf(old)}.`;
  const path = ['spec', 'resources', 'requests', 'storage'];
  at.report('error', 'PersistentVolumeClaimResize', path, message, { by });
};

/** The claims that are made for each pod: those of an ordered workload, and of ephemeral volumes. */
export function claimTemplatesOf(object: JsonObject) {
  const root = podTemplatePath(object);
  if (!root) return [];
  const paths = itemPathsAt(object, [...root.slice(0, -1), 'volumeClaimTemplates']);
  const volumes = [...root, 'spec', 'volumes'];
  itemsAt(object, volumes).forEach((volume, index) => {
    if (mapOf(volume).ephemeral)
      paths.push([...volumes, index, 'ephemeral', 'volumeClaimTemplate']);
  });
  return paths.flatMap((path) => {
    const template = valueAt(object, path);
    return template ? [{ path, claim: decodeAs('PersistentVolumeClaim', template) }] : [];
  });
}
