import { valueAt } from '../../core/base/json.ts';
import { count } from '../../core/base/wording.ts';
import { paceOf } from '../../core/update/pace.ts';
import type { FieldRef } from '../../forms/binding/field-ref.ts';
import { SelectField, TextField } from '../../forms/controls/fields.tsx';
import { OwnFindings } from '../../forms/controls/Findings.tsx';
import { useForm } from '../../forms/binding/store.ts';
import { useIsWritten, usePicked } from '../../forms/binding/use-field.ts';

/** A number or a percentage of the replicas, with what a percentage comes to. */
export function ShareField({
  of,
  limit,
  label,
}: {
  of: FieldRef;
  limit: keyof ReturnType<typeof paceOf>;
  label: string;
}) {
  const at = of.at(limit);
  const hint = useForm(({ written, stored }) => {
    const share = valueAt(written, at.path) ?? valueAt(stored, at.path);
    const total = valueAt(written, ['spec', 'replicas']) ?? valueAt(stored, ['spec', 'replicas']);
    if (typeof share !== 'string' || typeof total !== 'number' || !/^[\d.]+%$/.test(share))
      return undefined;
    return `${paceOf(written, total)[limit]} of ${count(total, 'pod')}`;
  });
  return at.shape && <TextField at={at} label={label} hint={hint} />;
}

const POLICIES = new Map([
  ['ReCreate', 'create pods again'],
  ['Standard', 'create pods again'],
  ['Surging', 'start the new pod first'],
  ['InPlaceIfPossible', 'in place if possible'],
  ['InPlaceOnly', 'only in place'],
]);

const EXPLANATIONS = new Map<unknown, string>([
  [
    'InPlaceIfPossible',
    'A new image restarts only its container, and the pod keeps its node and address. Any other change creates the pod again.',
  ],
  [
    'InPlaceOnly',
    'A new image restarts only its container. Any other change to the pod’s spec is refused.',
  ],
]);

export const useIsInPlace = (policy: FieldRef) =>
  usePicked(policy, (written) => EXPLANATIONS.has(written));

export function UpdatePolicy({ at }: { at: FieldRef }) {
  const values = at.shape?.type === 'string' ? (at.shape.choices ?? []) : [];
  const hint = usePicked(at, (written) => EXPLANATIONS.get(written));
  return (
    <SelectField
      at={at}
      label="Update pods"
      width="full"
      choices={values.map((value) => ({ value, label: `${value}: ${POLICIES.get(value)}` }))}
      hint={hint ?? 'Every change to the template deletes each pod and creates a new one.'}
    />
  );
}

/** Shown for an update in place, or while it is written. */
export function GracePeriod({ of, isInPlace }: { of: FieldRef; isInPlace: boolean }) {
  const strategy = of.at('inPlaceUpdateStrategy');
  const isWritten = useIsWritten(strategy.at('gracePeriodSeconds'));
  return (
    <>
      <OwnFindings at={strategy} />
      {(isInPlace || isWritten) && (
        <TextField at={strategy.at('gracePeriodSeconds')} label="Drain first (s)" placeholder="0" />
      )}
    </>
  );
}
