import type { Finding } from '../../core/base/finding.ts';
import { type Json, valueAt } from '../../core/base/json.ts';
import { useEdit } from './edit.ts';
import type { AnyField } from './field-ref.ts';
import { removing, setting } from './intents.ts';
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

interface FieldState {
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
