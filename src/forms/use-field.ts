import type { Finding } from '../core/base/finding.ts';
import type { Intent } from '../core/base/intent.ts';
import { itemsAt, type Json, type JsonObject, valueAt } from '../core/base/json.ts';
import type { Path } from '../core/base/path.ts';
import { useEdit } from './edit.ts';
import type { AnyField } from './field-ref.ts';
import { useForm } from './store.ts';
import { obstacle, storedAt, type Form } from './values.ts';

const NO_FINDINGS: readonly Finding[] = [];

/** As written, so of any type. Its identity changes only when it does. */
export function useWritten(at: AnyField): Json | undefined {
  return useForm((form) => valueAt(form.written, at.path));
}

/** Renders again only when `pick` gives something else, so it must not build a list or a map. */
export function usePicked<T>(at: AnyField, pick: (written: Json | undefined) => T): T {
  return useForm((form) => pick(valueAt(form.written, at.path)));
}

export function useIsWritten(at: AnyField): boolean {
  return usePicked(at, (written) => written !== undefined);
}

/** The findings at or under a place. */
export function useFindings(at: AnyField): readonly Finding[] {
  return useForm((form) => form.findings.get(at.id)) ?? NO_FINDINGS;
}

export function useReadOnlyReason(at: AnyField, expected?: Form): string | undefined {
  return useForm((form) => form.readOnlyReason ?? obstacle(form.written, at.path, expected));
}

export function useIsLocked(at: AnyField, expected?: Form): boolean {
  return useReadOnlyReason(at, expected) !== undefined;
}

export const setting = ({ path }: AnyField, value: Json): Intent => ({ op: 'set', path, value });

/** The place after the last item of a list. */
export const endOf = ({ path }: Pick<AnyField, 'path'>, written: JsonObject): Path => [
  ...path,
  itemsAt(written, path).length,
];

export function appending(list: Pick<AnyField, 'path'>, written: JsonObject, value: Json): Intent {
  return { op: 'insert', path: endOf(list, written), value };
}

/** Parents that this leaves empty go too, up to the nearest list item or kept place. */
export const removing = ({ path, keep }: AnyField): Intent => ({ op: 'remove', path, keep });

export interface FieldState {
  written: Json | undefined;
  /** What the cluster fills in, while nothing is written. */
  defaulted: Json | undefined;
  diagnostics: readonly Finding[];
  readOnlyReason: string | undefined;
  set: (value: Json) => void;
  remove: () => void;
}

/** With `expected`, a value of another form makes the field read-only. */
export function useField(at: AnyField, expected?: Form): FieldState {
  const edit = useEdit();
  const written = useWritten(at);
  const defaulted = useForm((form) =>
    (written ?? null) === null
      ? (storedAt(form.written, form.stored, at.path) ?? at.field?.default)
      : undefined,
  );
  return {
    written,
    defaulted,
    diagnostics: useFindings(at),
    readOnlyReason: useReadOnlyReason(at, expected),
    set: (value) => edit([setting(at, value)], { series: at.id }),
    remove: () => edit([removing(at)], { series: at.id }),
  };
}
