import { useRef } from 'react';
import type { Intent } from '../../core/base/intent.ts';
import { itemsOf, type Json, valueAt } from '../../core/base/json.ts';
import { childShape } from '../../core/schema/shape.ts';
import { ChipsInput } from '../../ui/controls/ChipsInput.tsx';
import { Select, type Choice } from '../../ui/controls/Select.tsx';
import type { Suggestions } from '../../ui/controls/Suggesting.tsx';
import { TextInput } from '../../ui/controls/TextInput.tsx';
import { useEdit } from '../binding/edit.ts';
import { FieldFrame, type FieldProps } from './FieldFrame.tsx';
import { removing, setting } from '../binding/intents.ts';
import { useField } from '../binding/use-field.ts';
import { formOf, parseText, textOf, type Form } from '../binding/values.ts';

/** A browser cannot lay out much more than this between two keystrokes. */
const LONGEST_TEXT = 100_000;

/** The largest int32, which servers fill in where they mean no limit. */
const UNLIMITED = 2 ** 31 - 1;

/** Enter after a single line is a habit. The break counts once another line follows. */
const ONE_ENTERED_LINE = /^([^\n]*)\n+$/;

/** Types in which `"1"` and `1` are both right, so that the author's choice is kept. */
const TEXT_OR_NUMBER = new Set<unknown>(['any', 'quantity']);

/** For a value that people read and type in another notation than it is stored in. */
export interface Notation {
  /** By default a single value. */
  form?: Form;
  format: (value: Json | undefined) => string;
  parse: (text: string) => Json;
}

export interface TextFieldProps extends FieldProps {
  /** Shown where the cluster fills nothing in. */
  placeholder?: string;
  suggestions?: Suggestions;
  lines?: boolean;
  code?: boolean;
  concealed?: boolean;
  /** Clearing leaves `""` rather than removing the key. List items always do. */
  keepEmpty?: boolean;
  notation?: Notation;
  /** Makes it read-only. */
  lockedBecause?: string;
}

/** Text, a number, an int-or-string or a quantity: the schema says which is written. */
export function TextField(props: TextFieldProps) {
  const { at, notation, suggestions, lines, code, concealed } = props;
  const { format = textOf, parse = (text: string) => parseText(text, at.shape) } = notation ?? {};
  const field = useField(at, notation?.form ?? 'a single value');
  const edit = useEdit();
  const value = format(field.written);
  const keepEmpty = props.keepEmpty ?? typeof at.path.at(-1) === 'number';
  const tooLong =
    value.length > LONGEST_TEXT ? 'Too long for a form. Edit it in the YAML.' : undefined;

  /** Values that were written here, by their text: typing `1` again gives `"1"` back, and clearing `""`. */
  const earlier = useRef(new Map<string, Json>());

  function change(typed: string, original: Json | undefined): Intent {
    const text = format(original).includes('\n') ? typed : typed.replace(ONE_ENTERED_LINE, '$1');
    const isMistyped = at.shape?.type === 'string' && typeof (original ?? '') !== 'string';
    if (original !== undefined && !isMistyped) earlier.current.set(format(original), original);
    const known = earlier.current.get(text);
    if (known !== undefined) return setting(at, known);
    if (text === '' && !keepEmpty) return removing(at);
    const staysText =
      typeof original === 'string' && original !== '' && TEXT_OR_NUMBER.has(at.shape?.type);
    return setting(at, staysText ? text : parse(text));
  }

  const type = (text: string) =>
    edit((before) => [change(text, valueAt(before, at.path))], { series: at.id, typing: true });

  // Zero is what the server makes of any absent required field, and no help as a placeholder.
  const filled = at.field?.required && !field.defaulted ? '' : format(field.defaulted);
  const defaulted = field.defaulted === UNLIMITED ? 'No limit' : filled;
  const isMeantEmpty = field.written === '' && at.field?.presence === 'pointer';
  const misfit =
    !notation?.form &&
    typeof field.written === 'object' &&
    field.written &&
    `(${formOf(field.written)})`;
  return (
    <FieldFrame
      {...props}
      hint={tooLong ?? props.hint}
      diagnostics={field.diagnostics}
      readOnlyReason={field.readOnlyReason ?? props.lockedBecause ?? tooLong}
    >
      {(control) => (
        <TextInput
          {...{ ...control, suggestions, lines, code, concealed }}
          value={tooLong ? `${value.slice(0, 300)}…` : value}
          placeholder={misfit || (isMeantEmpty ? '""' : defaulted || props.placeholder)}
          inputMode={at.shape?.type === 'int32' ? 'numeric' : undefined}
          onChange={type}
        />
      )}
    </FieldFrame>
  );
}

export interface SelectFieldProps extends FieldProps {
  /** By default the schema's. */
  choices?: readonly Choice[];
  /** Offers no way to unset it. By default as the schema says. */
  required?: boolean;
  /** What leaving it unset means, where the cluster fills nothing in. */
  placeholder?: string;
}

const YES_OR_NO = [
  { value: 'true', label: 'Yes' },
  { value: 'false', label: 'No' },
];

/** Past these many characters, a choice needs a wide field: alone, or with " (default)". */
const LONGEST_NARROW = { required: 15, optional: 9 };

function widthFor(choices: readonly Choice[], required = false): FieldProps['width'] {
  const longest = LONGEST_NARROW[required ? 'required' : 'optional'];
  const isLong = (one: Choice) => (typeof one === 'string' ? one : one.label).length > longest;
  return choices.some(isLong) ? 'wide' : undefined;
}

/** One of a few strings, or a boolean: yes, no or unset. */
export function SelectField(props: SelectFieldProps) {
  const { at, required = at.field?.required } = props;
  const { shape } = at;
  const field = useField(at, 'a single value');
  const isBoolean = shape?.type === 'boolean';
  const listed = shape?.type === 'string' ? shape.choices?.filter(Boolean) : undefined;
  const choices = props.choices ?? (isBoolean ? YES_OR_NO : listed) ?? [];
  const defaulted = textOf(field.defaulted);
  const named = choices.find((one) => typeof one !== 'string' && one.value === defaulted);
  const fallback = (typeof named === 'object' ? named.label : defaulted) || props.placeholder;
  const isQuoted = isBoolean && typeof field.written === 'string';

  function choose(value: string) {
    if (value === '') field.remove();
    else field.set(isBoolean ? value === 'true' : value);
  }

  return (
    <FieldFrame
      width={widthFor(choices, required)}
      {...props}
      diagnostics={field.diagnostics}
      readOnlyReason={field.readOnlyReason}
    >
      {(control) => (
        <Select
          {...control}
          value={isQuoted ? `"${textOf(field.written)}"` : textOf(field.written)}
          choices={choices}
          unset={required ? undefined : fallback ? `${fallback} (default)` : 'Not set'}
          onChange={choose}
        />
      )}
    </FieldFrame>
  );
}

interface ChipsFieldProps extends FieldProps {
  placeholder?: string;
  suggestions?: Suggestions;
}

/** A list of short values. Removing the last removes the list. */
export function ChipsField(props: ChipsFieldProps) {
  const { at } = props;
  const field = useField(at, 'a list');
  const edit = useEdit();
  const items = itemsOf(field.written);

  function write(from: number, words: string[]) {
    const intents = words.map((text, index): Intent => ({
      op: 'insert',
      path: [...at.path, from + index],
      value: text === '""' ? '' : parseText(text, childShape(at.shape, 0)),
    }));
    edit(intents, { series: `${at.id} from ${from}`, typing: true });
  }

  return (
    <FieldFrame {...props} diagnostics={field.diagnostics} readOnlyReason={field.readOnlyReason}>
      {(control) => (
        <ChipsInput
          {...control}
          values={items.map((item) =>
            item && typeof item === 'object' ? `(${formOf(item)})` : textOf(item),
          )}
          placeholder={itemsOf(field.defaulted).map(textOf).join(', ') || props.placeholder}
          suggestions={props.suggestions}
          onWrite={write}
          onRemove={(index) => edit([removing(at.as().at(index))])}
        />
      )}
    </FieldFrame>
  );
}
