import { type Conversion, convertKind } from '../../core/compose/convert.ts';
import { titleOf, WORKLOAD_KINDS, workloadKindOf } from '../../core/schema/kinds.ts';
import type { WorkloadKind } from '../../core/schema/traits.ts';
import type { Schema } from '../../core/schema/table.ts';
import { tellOfConversion } from '../../forms/conversion.ts';
import { editSelected } from '../../forms/binding/edit.ts';
import type { AnyField } from '../../forms/binding/field-ref.ts';
import { FieldFrame } from '../../forms/controls/FieldFrame.tsx';
import { useForm } from '../../forms/binding/store.ts';
import { useField } from '../../forms/binding/use-field.ts';
import { notifyError } from '../../state/notices.ts';
import { workspaceSchema } from '../../state/shapes.ts';
import { Select } from '../../ui/controls/Select.tsx';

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
  if (useForm.getState().written.kind === to.kind) tellOfConversion(titleOf(to), conversion);
}

export function convertSelected(to: WorkloadKind, apiVersion = to.apiVersion): void {
  const { key } = useForm.getState();
  workspaceSchema()
    .then((schema) => useForm.getState().key === key && convert(to, apiVersion, schema))
    .catch(notifyError);
}

/** A choice that must wait for the schema is dropped if another object is selected meanwhile. */
const prepare = () => void workspaceSchema().catch(() => {});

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
    <FieldFrame width="wide" {...{ at, diagnostics, readOnlyReason }}>
      {(control) => (
        <Select
          {...control}
          value={titleOf(kind)}
          choices={TITLES}
          onFocus={prepare}
          onChange={choose}
        />
      )}
    </FieldFrame>
  );
}
