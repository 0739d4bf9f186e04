import { X } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { childOf, type Json, keysOf, valueAt } from '../../core/base/json.ts';
import { IconButton } from '../../ui/controls/Button.tsx';
import type { Suggestions } from '../../ui/controls/Suggesting.tsx';
import { TextInput } from '../../ui/controls/TextInput.tsx';
import { AddButton } from './AddButton.tsx';
import { useEdit } from '../binding/edit.ts';
import type { AnyField, FieldRef } from '../binding/field-ref.ts';
import { FieldFrame } from './FieldFrame.tsx';
import { TextField } from './fields.tsx';
import { useFocusWithin } from '../binding/focus.ts';
import styles from '../forms.module.css';
import { removing, setting } from '../binding/intents.ts';
import { capitalize, labelOf } from '../labels.ts';
import { Group, ItemRow, Row } from './layout.tsx';
import { usePaging } from './paging.tsx';
import { useIsLocked, usePicked, useReadOnlyReason } from '../binding/use-field.ts';

interface MapEditorProps {
  at: AnyField;
  label?: string;
  hideLabel?: boolean;
  /** One entry, in lower case: "Add label". */
  noun: string;
  keySuggestions?: Suggestions;
  valueSuggestions?: (key: string) => readonly string[];
  /** Keys that have a field elsewhere. */
  except?: readonly string[];
  /** The value of a new key, by default `""`. */
  blank?: Json;
  /** `children` gives each list or map a heading, in place of the input for its key. */
  headed?: boolean;
  /** Replaces the text field for the value. */
  children?: (value: FieldRef, key: string) => ReactNode;
}

/** Keys and values. A new row writes nothing until it has a key; removing the last removes the map. */
export function MapEditor(props: MapEditorProps) {
  const { at, noun, except, valueSuggestions } = props;
  const written = usePicked(at, useShallow(keysOf));
  const locked = useIsLocked(at, 'a map');
  const edit = useEdit();
  // The rows while the keyboard is here: a patch may reorder keys, and JavaScript moves "1" to the front.
  const [held, setHeld] = useState<readonly (string | undefined)[]>([]);
  const present = new Set<string | undefined>(written.filter((key) => !except?.includes(key)));
  const kept = held.filter((key) => key === undefined || present.delete(key));
  const rows = [...kept, ...present];
  const { indexes, pager, turnTo } = usePaging(at, rows.length, (key) => rows.indexOf(String(key)));
  const [container, focus] = useFocusWithin();

  function add() {
    const next = [...rows.filter((key) => key !== undefined), undefined];
    setHeld(next);
    turnTo(next.length - 1);
    focus(`[data-item="${at.id}#${next.length - 1}"] input`);
  }

  function remove(index: number) {
    const key = rows[index];
    setHeld(rows.toSpliced(index, 1));
    if (key !== undefined) edit([removing(at.as().at(key))]);
    focus('[data-add]');
  }

  function valueOf(key: string | undefined) {
    if (key === undefined) {
      return props.children ? undefined : <div className={styles.field} />;
    }
    const value = at.as().at(key);
    const suggestions = valueSuggestions && (() => valueSuggestions(key));
    return (
      props.children?.(value, key) ?? (
        <TextField
          at={value}
          label="Value"
          placeholder="value"
          hideLabel
          keepEmpty
          suggestions={suggestions}
        />
      )
    );
  }

  return (
    <div
      ref={container}
      onFocus={() => setHeld((now) => (now.length > 0 ? now : rows))}
      onBlur={({ currentTarget, relatedTarget }) => {
        const isBusy = currentTarget.contains(relatedTarget) || rows.includes(undefined);
        if (!isBusy && held.length > 0) setHeld([]);
      }}
    >
      <Group
        at={at}
        label={props.label ?? labelOf(at)}
        hideLabel={props.hideLabel}
        actions={<AddButton noun={noun} options={[{}]} disabled={locked} onAdd={add} />}
      >
        <div className={styles.items}>
          {indexes.map((index) => (
            <ItemRow
              key={index}

              data-item={`${at.id}#${index}`}
              aria-label={`${capitalize(noun)} ${index + 1}`}
            >
              <Row>
                <KeyField
                  map={props}
                  name={rows[index]}
                  onRenamed={(key) => setHeld(rows.with(index, key))}
                />
                {valueOf(rows[index])}
              </Row>
              <div className={styles.tools}>
                <IconButton
                  size="small"
                  icon={X}
                  label={`Remove ${noun} ${rows[index] ?? index + 1}`}
                  disabled={locked}
                  onClick={() => remove(index)}
                />
              </div>
            </ItemRow>
          ))}
        </div>
        {pager}
      </Group>
    </div>
  );
}

interface KeyFieldProps {
  map: MapEditorProps;
  name: string | undefined;
  onRenamed: (key: string | undefined) => void;
}

let renamings = 0;

/** While the typed key is empty or taken, the entry keeps the key it had before typing began. */
function KeyField({ map, name, onRenamed }: KeyFieldProps) {
  const { at, blank = '', keySuggestions, headed } = map;
  const edit = useEdit();
  const renaming = useRef<{ series: string; from: string | undefined }>(undefined);
  const [taken, setTaken] = useState(false);
  const [isTyped] = useState(name === undefined);
  // A value with more inside has a heading that shows its key.
  const hasHeading = usePicked(
    at,
    (entries) => name !== undefined && typeof (childOf(entries, name) ?? '') === 'object',
  );
  const readOnlyReason = useReadOnlyReason(at, 'a map');
  if (headed && hasHeading && !isTyped) return null;

  function rename(key: string) {
    const { series, from } = (renaming.current ??= { series: `key ${renamings++}`, from: name });
    let kept: string | undefined;
    edit(
      (written) => {
        const has = (one: string | undefined) =>
          one !== undefined && childOf(valueAt(written, at.path), one) !== undefined;
        const old = [from, name].find(has);
        const isUsable = key !== '' && !has(key);
        setTaken(has(key) && key !== old);
        kept = isUsable ? key : old;
        if (!isUsable) return [];
        if (old === undefined) return [setting(at.as().at(key), blank)];
        return [{ op: 'rename', path: [...at.path, old], key }];
      },
      { series, typing: true, onWritten: () => onRenamed(kept) },
    );
  }

  return (
    <FieldFrame
      at={at}
      label="Key"
      hideLabel
      hint={taken && 'Another entry has this key.'}
      readOnlyReason={readOnlyReason}
    >
      {(control) => (
        <TextInput
          {...control}
          value={name ?? ''}
          placeholder="key"
          suggestions={keySuggestions}
          onChange={rename}
          onBlur={() => {
            renaming.current = undefined;
            setTaken(false);
          }}
        />
      )}
    </FieldFrame>
  );
}
