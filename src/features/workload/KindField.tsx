import { type JsonObject, stringAt } from '../../core/base/json.ts';
import { count, listOf } from '../../core/base/wording.ts';
import { type Conversion, convertKind } from '../../core/compose/convert.ts';
import {
  nameOf,
  titleOf,
  WORKLOAD_KINDS,
  workloadKindOf,
  type WorkloadKind,
} from '../../core/compose/workloads.ts';
import type { Schema } from '../../core/schema/table.ts';
import { addObjects } from '../../forms/add-objects.ts';
import { editSelected } from '../../forms/edit.ts';
import type { AnyField } from '../../forms/field-ref.ts';
import { FieldFrame } from '../../forms/FieldFrame.tsx';
import { useForm } from '../../forms/store.ts';
import { useField } from '../../forms/use-field.ts';
import { notify, notifyError } from '../../state/notices.ts';
import { workspaceSchema } from '../../state/shapes.ts';
import { undoIfLatest } from '../../state/store.ts';
import { Select } from '../../ui/Select.tsx';

function offerClaims(claims: readonly JsonObject[]): void {
  const names = listOf(claims.map(nameOf), 'and');
  notify({
    message: `All its pods now mount ${names}. Add ${count(claims.length, 'claim')}, unless the cluster already has that.`,
    stays: true,
    action: { label: 'Add', run: () => addObjects(claims) },
  });
}

/** Each choice converts the object as it was before the first, so passing through a kind loses nothing. */
function convert(to: WorkloadKind, apiVersion: string, schema: Schema): void {
  let conversion: Conversion = { intents: [], dropped: [] };
  editSelected(
    (written) => {
      const from = workloadKindOf(written);
      if (!from) return [];
      conversion = convertKind(written, from, to, schema);
      return [...conversion.intents, { op: 'set', path: ['apiVersion'], value: apiVersion }];
    },
    { series: 'kind', rescueAbove: 'spec' },
  );
  const { dropped, claims = [] } = conversion;
  if (dropped.length === 0 || stringAt(useForm.getState().written, ['kind']) !== to.kind) return;
  notify({
    message: `${titleOf(to).startsWith('A') ? 'An' : 'A'} ${titleOf(to)} has no place for ${listOf(dropped)}, so that was removed.`,
    action: { label: 'Undo', run: undoIfLatest() },
  });
  if (claims.length > 0) offerClaims(claims);
}

export function convertSelected(to: WorkloadKind, apiVersion = to.apiVersion): void {
  const { key } = useForm.getState();
  workspaceSchema()
    .then((schema) => useForm.getState().key === key && convert(to, apiVersion, schema))
    .catch(notifyError);
}

const TITLES = [...new Set(WORKLOAD_KINDS.map(titleOf))];

export function KindField({ at }: { at: AnyField }) {
  const { diagnostics, readOnlyReason } = useField(at);
  const kind = useForm(({ written }) => workloadKindOf(written));
  if (!kind) return null;
  function choose(title: string) {
    const to = WORKLOAD_KINDS.find((one) => titleOf(one) === title);
    if (to) convertSelected(to);
  }
  return (
    <FieldFrame {...{ at, diagnostics, readOnlyReason }}>
      {(control) => (
        <Select {...control} value={titleOf(kind)} choices={TITLES} onChange={choose} />
      )}
    </FieldFrame>
  );
}
