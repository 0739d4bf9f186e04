import { warnAboutAnnotation } from '../../pod/deprecations.ts';
import type { Cursor } from '../../rules/cursor.ts';
import type { KubernetesObject } from '../../rules/strategy.ts';

/** What a claim and a volume have in common. */
type Storage = KubernetesObject & {
  spec: { volumeMode?: string; volumeAttributesClassName?: string };
};

export const CLASS_ANNOTATION = 'volume.beta.kubernetes.io/storage-class';
const ATTRIBUTES_CLASS = ['spec', 'volumeAttributesClassName'];

export function warnIfAnnotated(
  { metadata }: Storage,
  at: Cursor<Storage>,
  key: string,
  successor: string,
): void {
  if (metadata.annotations?.[key] === undefined) return;
  warnAboutAnnotation(at, key, `This annotation is deprecated. Use spec.${successor}.`);
}

/** `losesClass`: the update takes away an attributes class that is in use. */
export function validateStorageUpdate(
  { spec }: Storage,
  old: Storage,
  at: Cursor<Storage>,
  losesClass: boolean,
): void {
  at.as('volumeMode').immutable(['spec', 'volumeMode'], old.spec.volumeMode);
  if (spec.volumeAttributesClassName === old.spec.volumeAttributesClassName) return;
  if (!at.gates.VolumeAttributesClass) {
    const message = 'This cannot change while the feature gate VolumeAttributesClass is off.';
    at.forbidden(ATTRIBUTES_CLASS, message);
  } else if (losesClass) {
    const message = 'Once a volume has an attributes class, it can get another but not none.';
    at.forbidden(ATTRIBUTES_CLASS, message);
  }
}
