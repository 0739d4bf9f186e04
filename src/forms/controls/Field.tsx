import { Braces, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { isObject, itemsOf, type Json, keysOf, stringAt } from '../../core/base/json.ts';
import type { Field as SchemaField, Shape } from '../../core/schema/shape.ts';
import { IconButton } from '../../ui/controls/Button.tsx';
import { AddButton } from './AddButton.tsx';
import { useEdit } from '../binding/edit.ts';
import type { AnyField, FieldRef } from '../binding/field-ref.ts';
import {
  ChipsField,
  SelectField,
  TextField,
  type SelectFieldProps,
  type TextFieldProps,
} from './fields.tsx';
import { FIRST_CONTROL, useFocusWithin } from '../binding/focus.ts';
import styles from '../forms.module.css';
import { removing, setting } from '../binding/intents.ts';
import { labelOf, nounOf } from '../labels.ts';
import { Note } from './layout.tsx';
import { ListEditor } from './ListEditor.tsx';
import { MapEditor } from './MapEditor.tsx';
import { presentationOf } from './presentation.ts';
import { Section } from './Section.tsx';
import { SelectorEditor } from './SelectorEditor.tsx';
import { POD_LABELS } from './suggestions.ts';
import { summarize, summarizeSelector } from '../summary.ts';
import { useIsLocked, useIsWritten, usePicked } from '../binding/use-field.ts';
import { useShownKeys } from '../binding/use-shown-keys.ts';

const ANY: Shape = { type: 'any' };
const ANY_LIST: Shape = { type: 'list', item: ANY };
const ANY_MAP: Shape = { type: 'map', value: ANY };
/** Lists whose items have commas and spaces of their own. */
const LINE_LISTS = new Set<unknown>(['command', 'args']);
const MOST_CHIPS = 50;
/** A struct with at most this many fields shows its simple ones before they are written. */
const FEW_FIELDS = 6;

const isSimple = ({ type }: Shape) => type !== 'struct' && type !== 'list' && type !== 'map';

/** With no schema, what is written says what a value is. */
function guessShape(written: Json | undefined): Shape {
  if (Array.isArray(written)) return ANY_LIST;
  return isObject(written) ? ANY_MAP : ANY;
}

function blankOf(shape: Shape): Json {
  if (isSimple(shape)) return '';
  return shape.type === 'list' ? [] : {};
}

/** A map's keys are the user's own words, and are shown as written. */
function headingOf(at: AnyField): string {
  const key = at.path.at(-1);
  return typeof key === 'string' ? key : labelOf(at);
}

/** A value with no heading of its own, folded if there is more inside. */
function Inner(props: TextFieldProps) {
  const { at } = props;
  const isStruct = at.shape?.type === 'struct';
  const summary = usePicked(at, (written) =>
    written && typeof written === 'object' && !isStruct ? summarize(written) : undefined,
  );
  const field = <Field {...props} hideLabel keepEmpty />;
  if (summary === undefined) return field;
  return (
    <Section
      title={headingOf(at)}
      summary={summary}
      covers={[at.path]}
      defaultOpen={at.path.length <= 1}
    >
      {field}
    </Section>
  );
}

const mapValue = (value: FieldRef) => (
  <Inner
    at={value}
    label={value.shape?.type === 'struct' ? headingOf(value) : 'Value'}
    suggestions={undefined}
  />
);

/** Each level takes dozens of components, and a few hundred would overflow React's stack. */
const DEEPEST = 40;

/** The right control for any place, and for what it holds. */
export function Field(given: TextFieldProps & SelectFieldProps) {
  const known = given.at.shape?.type === 'any' ? undefined : given.at.shape;
  const shape = usePicked(given.at, (written) => known ?? guessShape(written));
  const at = given.at.as(shape);
  const props = { ...presentationOf(at), ...given, at };
  if (at.path.length > DEEPEST) {
    const reason = 'Too deep for a form. Edit it in the YAML.';
    return <TextField {...props} hint={reason} lockedBecause={reason} />;
  }

  switch (shape.type) {
    case 'struct':
      return <Struct {...props} name={shape.name} />;
    case 'list':
      return <List {...props} item={shape.item} />;
    case 'map':
      return (
        <MapEditor
          at={at}
          label={props.label}
          hideLabel={props.hideLabel}
          noun={nounOf(at)}
          blank={blankOf(shape.value)}
          headed
        >
          {mapValue}
        </MapEditor>
      );
    case 'boolean':
      return <SelectField placeholder={at.field?.presence === 'plain' ? 'No' : ''} {...props} />;
    default:
      return shape.choices ? <SelectField {...props} /> : <TextField {...props} />;
  }
}

function List({ item, ...props }: TextFieldProps & { item: Shape }) {
  const { at, label } = props;
  const fitsChips = usePicked(at, (written) => itemsOf(written).length <= MOST_CHIPS);
  const isLines = LINE_LISTS.has(at.path.at(-1));
  if (isSimple(item) && item.type !== 'any' && fitsChips && !isLines) {
    const choices = item.type === 'string' ? item.choices?.filter(Boolean) : undefined;
    return <ChipsField width="wide" suggestions={choices} {...props} />;
  }
  const card = {
    title: (value: Json | undefined) => stringAt(value, ['name']),
    summary: summarize,
  };
  return (
    <ListEditor
      at={at.as<unknown[]>()}
      label={label}
      hideLabel={props.hideLabel}
      noun={nounOf(at)}
      add={[{ value: blankOf(item) }]}
      card={item.type === 'struct' ? card : undefined}
      ordered
    >
      {(one) =>
        item.type === 'struct' ? (
          <StructFields at={one} />
        ) : (
          <Inner at={one} lines={isLines} code={isLines} />
        )
      }
    </ListEditor>
  );
}

function Struct({ at: given, label = labelOf(given), name }: TextFieldProps & { name: string }) {
  const edit = useEdit();
  // Whoever wrote `emptyDir: {}` meant it, so it outlives a field that is set and cleared.
  const isEmpty = usePicked(given, (written) => isObject(written) && keysOf(written).length === 0);
  const [wasEmpty, setWasEmpty] = useState(isEmpty);
  if (isEmpty && !wasEmpty) setWasEmpty(true);
  const at = wasEmpty || given.field?.required ? given.as().kept() : given.as();
  const isSelector = name === 'LabelSelector';
  const summary = usePicked(at, isSelector ? summarizeSelector : summarize);
  const locked = useIsLocked(at);
  const isWritten = useIsWritten(at);
  return (
    <Section
      at={at}
      title={label}
      summary={summary}
      defaultOpen={!isWritten || at.path.length === 1}
      actions={
        <IconButton
          size="small"
          icon={isWritten ? X : Braces}
          label={isWritten ? `Remove ${label}` : `Write ${label} as {}`}
          disabled={locked}
          onClick={() => edit([isWritten ? removing(at) : setting(at, {})])}
        />
      }
    >
      {isSelector ? (
        <SelectorEditor at={at.as()} label={label} hideLabel {...POD_LABELS}>
          {isEmpty && <Note>It is empty, so it matches everything.</Note>}
        </SelectorEditor>
      ) : (
        <StructFields at={at} />
      )}
    </Section>
  );
}

/** Some fields of a struct, in this order, written or not. */
export function Fields<T>({ of, keys }: { of: FieldRef<T>; keys: readonly (keyof T & string)[] }) {
  return keys.map((key) => <Field key={key} at={of.as().at(key)} />);
}

/** By key, the label of a field, or its label and what leaving it empty means. */
export type FieldLabels = Record<string, string | [label: string, placeholder: string]>;

/** Those of the fields that this version of the struct has. */
export function LabelledFields({ of, labels }: { of: FieldRef; labels: FieldLabels }) {
  return Object.entries(labels).map(([key, words]) => {
    const props =
      typeof words === 'string' ? { label: words } : { label: words[0], placeholder: words[1] };
    return of.at(key).shape && <Field key={key} at={of.at(key)} {...props} />;
  });
}

/** Single values come before blocks. Within each, the name leads, and then what is required. */
function rank({ name, shape, required }: SchemaField): number {
  const group = isSimple(shape) ? 0 : 4;
  if (name === 'name') return group;
  return group + (required ? 1 : 2);
}

interface StructFieldsProps {
  at: AnyField;
  /** Keys that have a control elsewhere. Of the rest, only those in use are then shown. */
  except?: readonly string[];
  /** Names the menu: "Add field". */
  noun?: string;
  /** For a row, which shows other fields only once they are written. */
  withoutMenu?: boolean;
  /** More buttons, beside the menu. */
  children?: ReactNode;
}

/** What is written in a struct, known to the schema or not, and a menu of all its other fields. */
export function StructFields(props: StructFieldsProps) {
  const { at, except, noun = 'field', withoutMenu, children } = props;
  const struct = at.shape?.type === 'struct' ? at.shape : undefined;
  const { seen, unknown, show } = useShownKeys(at, struct);
  const locked = useIsLocked(at, 'a map');
  const [anchor, focus] = useFocusWithin('parent');
  const child = (key: string) => at.as().at(key);
  if (!struct)
    return (
      <MapEditor at={at} noun="field" headed hideLabel except={except}>
        {mapValue}
      </MapEditor>
    );

  const fields = [...struct.fields.values()].filter(({ name }) => !except?.includes(name));
  const showsSimple = !except && fields.length <= FEW_FIELDS;
  const isShown = ({ name, shape, required }: SchemaField) =>
    seen.has(name) || required || (showsSimple && isSimple(shape));
  const shown = fields.filter(isShown).sort((a, b) => rank(a) - rank(b));
  const others = fields
    .filter((field) => !isShown(field))
    .map(({ name }) => ({
      name,
      label: presentationOf(child(name))?.label ?? labelOf(child(name)),
    }));

  return (
    <>
      {shown.map(({ name }) => (
        <Field key={name} at={child(name)} />
      ))}
      {unknown
        .filter((key) => !except?.includes(key))
        .map((key) => (
          <Field key={key} at={child(key)} label={key} />
        ))}
      <div ref={anchor} className={styles.more}>
        {others.length > 0 && !withoutMenu && (
          <AddButton
            noun={noun}
            options={others}
            disabled={locked}
            onAdd={({ name }) => {
              show(name);
              const place = `[data-path="${child(name).id}"]`;
              focus(`${place} ${FIRST_CONTROL}`, `${place} [data-add]`);
            }}
          />
        )}
        {children}
      </div>
    </>
  );
}
