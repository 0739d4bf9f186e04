import type { PersistentVolumeClaimSpec } from '../core/schema/generated/types.ts';
import { descend, type FieldRef } from './binding/field-ref.ts';
import { Field, StructFields } from './controls/Field.tsx';
import { TextField } from './controls/fields.tsx';

/** For a claim, or a template of one. */
export function ClaimFields({ at }: { at: FieldRef<PersistentVolumeClaimSpec> }) {
  return (
    <>
      <TextField at={descend(at, ['resources', 'requests', 'storage'])} label="Size" />
      <Field at={at.at('storageClassName')} placeholder="Cluster’s default" />
      <Field at={at.at('accessModes')} />
      <StructFields at={at} except={['storageClassName', 'accessModes', 'resources']} />
    </>
  );
}
