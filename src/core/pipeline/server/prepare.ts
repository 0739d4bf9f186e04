import { clone, valueAt } from '../../base/json.ts';
import { DEFAULT_NAMESPACE } from '../../base/well-known.ts';
import type { Cursor } from '../../rules/cursor.ts';
import { generatedName } from '../../rules/metadata.ts';
import type { AdmissionRequest } from '../../rules/plugin.ts';
import type { KubernetesObject } from '../../rules/strategy.ts';
import { firstDifference } from '../../schema/compare.ts';
import { shapeAt } from '../../schema/shape.ts';

/** Metadata that only the server writes. */
const SYSTEM_METADATA = [
  'uid',
  'creationTimestamp',
  'deletionTimestamp',
  'deletionGracePeriodSeconds',
] as const;

function prepareMetadata({ kind, object: { metadata }, old }: AdmissionRequest): void {
  if (kind.namespaced) metadata.namespace ??= old?.metadata.namespace ?? DEFAULT_NAMESPACE;
  else metadata.namespace &&= undefined;
  metadata.managedFields &&= undefined;

  if (old) {
    metadata.generation = old.metadata.generation;
    metadata.uid ??= old.metadata.uid;
    metadata.creationTimestamp = old.metadata.creationTimestamp;
    metadata.deletionTimestamp = old.metadata.deletionTimestamp ?? metadata.deletionTimestamp;
    metadata.deletionGracePeriodSeconds ??= old.metadata.deletionGracePeriodSeconds;
    return;
  }
  for (const key of SYSTEM_METADATA) if (key in metadata) metadata[key] = undefined;
  metadata.selfLink &&= undefined;
  metadata.resourceVersion &&= undefined;
  if (metadata.generateName) metadata.name ??= generatedName(metadata.generateName);
}

function countGeneration({ kind, object, old, gates }: AdmissionRequest): void {
  const watched = kind.strategy?.generationFollows;
  const gate = kind.strategy?.generationGate;
  if (!watched || (gate && !gates[gate])) return;
  const isNew =
    !old ||
    watched.some((path) =>
      firstDifference(valueAt(object, path), valueAt(old, path), shapeAt(kind.shape, path)),
    );
  if (isNew) object.metadata.generation = Number(old?.metadata.generation ?? 0) + 1;
}

/** What the server sets or drops before it validates. Matches the first half of BeforeCreate and BeforeUpdate. */
export function prepare(request: AdmissionRequest, at: Cursor<KubernetesObject>): void {
  const { kind, object, old, gates } = request;
  prepareMetadata(request);
  if (kind.strategy && !kind.strategy.preparesStatus && 'status' in object)
    object.status = clone(valueAt(old, ['status'])) ?? {};
  kind.strategy?.prepare?.(object, old, gates, at);
  countGeneration(request);
}
