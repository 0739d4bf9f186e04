import { type Json, stringAt, valueAt } from '../../../base/json.ts';
import type { Toleration } from '../../../schema/generated/types.ts';
import { patch } from '../patch.ts';
import { MAY_REFUSE, type Run, TEMPLATE } from '../run.ts';
import type { Template } from '../types.ts';

const SOURCE = [...TEMPLATE, 'tolerations'];
const TARGET = '/spec/tolerations';

/** By key, and for Equal by value too. The effect does not count. */
function matches(
  { key = '', operator = 'Equal', value = '' }: Toleration,
  existing: Json,
  run: Run,
): boolean {
  const [itsKey, itsValue] = [stringAt(existing, ['key']), stringAt(existing, ['value'])];
  const comparesValue = operator === 'Equal' && itsKey === key;
  if (itsKey === undefined || (comparesValue && itsValue === undefined)) {
    const message = `An existing toleration lacks the key or value that this one is compared with. ${MAY_REFUSE} such an object.`;
    run.note({ reason: 'PolicyTolerationCompare', path: SOURCE, message });
  }
  return (
    (itsKey ?? '') === key &&
    (operator === 'Exists' || (operator === 'Equal' && (itsValue ?? '') === value))
  );
}

export function applyTolerations({ operation: op, tolerations = [] }: Template, run: Run): void {
  const { object } = run;
  const existing = valueAt(object, ['spec', 'tolerations']);
  if (tolerations.length === 0) return;
  if (!Array.isArray(existing) || existing.length === 0) {
    if (op === 'replace' && object.kind === 'Pod') {
      const message =
        'With no tolerations to replace, the list is set. Most clusters give every pod two tolerations first, and there nothing changes. Use add to be sure.';
      run.note({ reason: 'PolicyReplacesNothing', path: [...TEMPLATE, 'operation'], message });
    }
    if (op !== 'remove') patch(object, { op: 'replace', path: TARGET, value: tolerations }, SOURCE);
    return;
  }
  const edits = tolerations.flatMap((value) =>
    op === 'add'
      ? [{ index: 0, value }]
      : existing.flatMap((one, index) => (matches(value, one, run) ? [{ index, value }] : [])),
  );
  const shifts = edits.some(({ index }, i) => i > 0 && index >= (edits[i - 1]?.index ?? 0));
  if (op === 'remove' && shifts) {
    const message =
      'Each removal moves the later tolerations up, and the webhook goes by their old places. It removes the wrong one, or fails.';
    run.note({ reason: 'PolicyStaleIndex', path: SOURCE, message });
  }
  for (const { index, value } of edits) {
    patch(object, { op, path: `${TARGET}/${index}`, value }, SOURCE);
  }
}
