import { stringAt } from '../../core/base/json.ts';
import { listOf } from '../../core/base/wording.ts';
import { convertKind } from '../../core/compose/convert.ts';
import { WORKLOAD_KINDS, workloadKindOf, type WorkloadKind } from '../../core/compose/workloads.ts';
import { builtInSchema } from '../../core/schema/built-in.ts';
import { editSelected } from '../../forms/edit.ts';
import type { AnyField } from '../../forms/field-ref.ts';
import { FieldFrame } from '../../forms/FieldFrame.tsx';
import { useForm } from '../../forms/store.ts';
import { useField } from '../../forms/use-field.ts';
import { textOf } from '../../forms/values.ts';
import { notify } from '../../state/notices.ts';
import { undoIfLatest } from '../../state/store.ts';
import { Select } from '../../ui/Select.tsx';

/** Each choice converts the object as it was before the first, so passing through a kind loses nothing. */
export function convertSelected(to: WorkloadKind, apiVersion = to.apiVersion): void {
  let dropped: string[] = [];
  editSelected(
    (written) => {
      const from = workloadKindOf(written);
      if (!from) return [];
      const conversion = convertKind(written, from, to, builtInSchema);
      dropped = conversion.dropped;
      return [...conversion.intents, { op: 'set', path: ['apiVersion'], value: apiVersion }];
    },
    { series: 'kind' },
  );
  if (dropped.length === 0 || stringAt(useForm.getState().written, ['kind']) !== to.kind) return;
  notify({
    message: `A ${to.kind} has no place for ${listOf(dropped)}, so that was removed.`,
    action: { label: 'Undo', run: undoIfLatest() },
  });
}

export function KindField({ at }: { at: AnyField }) {
  const { written, diagnostics, readOnlyReason } = useField(at);
  const isKnown = useForm((form) => workloadKindOf(form.written) !== undefined);
  if (!isKnown) return null;
  function choose(kind: string) {
    const to = WORKLOAD_KINDS.find((one) => one.kind === kind);
    if (to) convertSelected(to);
  }
  return (
    <FieldFrame {...{ at, diagnostics, readOnlyReason }}>
      {(control) => (
        <Select
          {...control}
          value={textOf(written)}
          choices={WORKLOAD_KINDS.map(({ kind }) => kind)}
          onChange={choose}
        />
      )}
    </FieldFrame>
  );
}
