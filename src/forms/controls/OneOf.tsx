import type { ReactNode } from 'react';
import type { Intent } from '../../core/base/intent.ts';
import { valueAt, type Json, type JsonObject } from '../../core/base/json.ts';
import { startsWith, type Path } from '../../core/base/path.ts';
import { Select } from '../../ui/controls/Select.tsx';
import { useEdit } from '../binding/edit.ts';
import { descend, type AnyField, type FieldRef } from '../binding/field-ref.ts';
import { FieldFrame, type FieldProps } from './FieldFrame.tsx';
import { removing, setting } from '../binding/intents.ts';
import { useFindings, usePicked, useReadOnlyReason } from '../binding/use-field.ts';

export interface Alternative {
  /** From the struct to the key that stands for this alternative. */
  path: Path;
  label: string;
  /** What choosing it writes, by default `{}`. */
  value?: Json | ((written: JsonObject) => Json);
  /** Its controls. The place is kept, so clearing them does not undo the choice. */
  fields: (chosen: FieldRef) => ReactNode;
}

interface OneOfProps extends FieldProps {
  label: string;
  alternatives: readonly Alternative[];
  /** Offers to have none, under this name. That removes the whole struct. */
  none?: string;
  /** Shown while none is written. */
  fallback?: Alternative;
}

const chosenIn = (struct: Json | undefined, alternatives: readonly Alternative[]) =>
  alternatives.find(({ path }) => valueAt(struct, path) !== undefined);

export function useChosen(at: AnyField, alternatives: readonly Alternative[]) {
  return usePicked(at, (struct) => chosenIn(struct, alternatives));
}

/** Chooses among keys that exclude each other. Choosing the first again restores what it held. */
export function OneOf({ alternatives, none, fallback, ...props }: OneOfProps) {
  const { at } = props;
  const chosen = useChosen(at, alternatives) ?? fallback;
  const edit = useEdit();
  const place = chosen && descend(at, chosen.path);
  // What is said about the alternative as a whole has no other control to show at.
  const diagnostics = useFindings(at).filter(
    ({ path }) =>
      place?.shape?.type === 'struct' &&
      path.length > at.path.length &&
      startsWith(place.path, path),
  );

  function choose(next: Alternative | undefined, written: JsonObject): Intent[] {
    const old = chosenIn(valueAt(written, at.path), alternatives);
    if (next === old) return [];
    if (!next) return [removing(at)];
    const { value = {} } = next;
    const added = setting(
      descend(at, next.path),
      typeof value === 'function' ? value(written) : value,
    );
    return old ? [added, removing(descend(at, old.path))] : [added];
  }

  return (
    <>
      <FieldFrame
        {...props}
        diagnostics={diagnostics}
        readOnlyReason={useReadOnlyReason(at, 'a map')}
      >
        {(control) => (
          <Select
            {...control}
            value={chosen?.label ?? ''}
            choices={alternatives.map(({ label }) => label)}
            unset={none}
            onChange={(picked) => {
              const next = alternatives.find(({ label }) => label === picked);
              edit((written) => choose(next, written), { series: `${at.id} choice` });
            }}
          />
        )}
      </FieldFrame>
      {place && chosen?.fields(place.kept())}
    </>
  );
}
