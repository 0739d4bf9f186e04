import { itemsAt, type Json, stringAt } from '../../../base/json.ts';
import type { Toleration } from '../../../schema/generated/types.ts';
import { patch } from '../patch.ts';
import { Denial, type Run, TEMPLATE } from '../run.ts';
import type { Template } from '../types.ts';
import { unquoted } from './cue.ts';

const SOURCE = [...TEMPLATE, 'tolerations'];
const TARGET = '/spec/tolerations';

export const NO_OPERATOR =
  'The webhook finds a toleration by its operator, which must be Equal or Exists.';

/** By key, and for Equal by value too. The effect does not count. */
function matches(
  { key = '', operator, value = '' }: Toleration,
  index: number,
  existing: Json,
): boolean {
  if (operator !== 'Exists' && operator !== 'Equal') {
    throw new Denial([...SOURCE, index], NO_OPERATOR, 'PolicyNoOperator');
  }
  const [itsKey, itsValue] = [stringAt(existing, ['key']), stringAt(existing, ['value'])];
  const lacks = (field: string) =>
    `One of the object’s tolerations has no ${field} to compare this with.`;
  if (itsKey === undefined) throw new Denial([...SOURCE, index], lacks('key'));
  if (itsKey !== unquoted(key)) return false;
  if (operator === 'Exists') return true;
  if (itsValue === undefined)
    throw new Denial([...SOURCE, index], lacks('value'), 'PolicyTolerationValue');
  return itsValue === unquoted(value);
}

export function applyTolerations({ operation: op, tolerations = [] }: Template, run: Run): void {
  const { object } = run;
  const existing = itemsAt(object, ['spec', 'tolerations']);
  if (tolerations.length === 0) return;
  if (existing.length === 0) {
    if (op === 'remove') {
      throw new Denial(SOURCE, 'Removing fails where spec.tolerations has none.', 'PolicyRemoval');
    }
    if (op === 'replace' && object.kind === 'Pod') {
      const message =
        'With no tolerations to replace, the list is set. Most clusters give every pod two tolerations first, and there nothing changes. Use add to be sure.';
      run.note({ reason: 'PolicyReplacesNothing', path: [...TEMPLATE, 'operation'], message });
    }
    patch(object, { op: 'replace', path: TARGET, value: tolerations }, SOURCE);
    return;
  }
  const edits = tolerations.flatMap((value, own) =>
    op === 'add'
      ? [{ index: 0, value }]
      : existing.flatMap((one, index) => (matches(value, own, one) ? [{ index, value }] : [])),
  );
  const shifts = edits.some(({ index }, i) => i > 0 && index >= (edits[i - 1]?.index ?? 0));
  if (op === 'remove' && shifts) {
    const message =
      'Each removal moves the later tolerations up, and the webhook goes by their old places. It removes the wrong one, or fails.';
    run.note({ reason: 'PolicyRemoval', path: SOURCE, message });
  }
  for (const { index, value } of edits) {
    patch(object, { op, path: `${TARGET}/${index}`, value }, SOURCE);
  }
}
