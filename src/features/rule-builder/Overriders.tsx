import { editsContainer, overwrites } from '../../core/admission/override-policies/origin.ts';
import {
  type Origin,
  type Plaintext,
  type Reference,
  SIDES,
  type Template,
} from '../../core/admission/override-policies/types.ts';
import { own, valueAt } from '../../core/base/json.ts';
import { Following, type Follower } from '../../forms/binding/edit.ts';
import { Field, StructFields } from '../../forms/controls/Field.tsx';
import type { AnyField, FieldRef } from '../../forms/binding/field-ref.ts';
import { SelectField, TextField } from '../../forms/controls/fields.tsx';
import { capitalize } from '../../forms/labels.ts';
import { Grid, Group } from '../../forms/controls/layout.tsx';
import { MapEditor } from '../../forms/controls/MapEditor.tsx';
import { type Alternative, OneOf } from '../../forms/controls/OneOf.tsx';
import { AffinityEditor } from '../../forms/scheduling/AffinityEditor.tsx';
import { SpreadEditor } from '../../forms/scheduling/SpreadEditor.tsx';
import { TolerationsEditor } from '../../forms/scheduling/TolerationsEditor.tsx';
import { usePicked } from '../../forms/binding/use-field.ts';
import { textOf } from '../../forms/binding/values.ts';
import { SelectorFields } from './Selectors.tsx';

const RESOURCE_NAMES = ['cpu', 'memory', 'ephemeral-storage'];
const KEY_AND_VALUE = ['path', 'value', 'valueRef'];

/** The keys that hold a type's settings, where that is not just the type's own name. */
const TEMPLATE_KEYS: Record<string, string[]> = {
  labels: KEY_AND_VALUE,
  annotations: KEY_AND_VALUE,
};
const ORIGIN_KEYS: Record<string, string[]> = { resourceOversell: ['resourcesOversell'] };

const keysFor = (table: Record<string, string[]>, type: string) =>
  own(table, type) ?? (type ? [type] : []);

/** Choosing another type takes the last one's settings away. Choosing that again restores them. */
function TypeField({ at, table }: { at: FieldRef<string>; table: Record<string, string[]> }) {
  const dropSettings: Follower = (intent, written) => {
    const kept = intent.op === 'set' ? keysFor(table, textOf(intent.value)) : [];
    return keysFor(table, textOf(valueAt(written, at.path)))
      .filter((key) => !kept.includes(key))
      .map((key) => ({ op: 'remove', path: at.path.with(-1, key) }));
  };
  return (
    <Following value={dropSettings}>
      <SelectField at={at} required />
    </Following>
  );
}

function Sides({ at, suffix = '' }: { at: AnyField; suffix?: string }) {
  return SIDES.map((side) => (
    <MapEditor
      key={side}
      at={at.as().kept().at(side)}
      label={capitalize(side) + suffix}
      noun={side.slice(0, -1)}
      blank="1"
      keySuggestions={RESOURCE_NAMES}
    />
  ));
}

const SOURCES = [
  { value: 'current', label: 'The object itself' },
  { value: 'old', label: 'Its baseline' },
  { value: 'owner', label: 'Its owner' },
  { value: 'k8s', label: 'Another object' },
  { value: 'http', label: 'An HTTP response' },
];

function ReferenceFields({ at }: { at: FieldRef<Reference> }) {
  const from = usePicked(at.at('from'), textOf);
  return (
    <>
      <SelectField at={at.at('from')} label="Read from" choices={SOURCES} required />
      <TextField at={at.at('path')} label="Field" placeholder="/metadata/name" code />
      {from === 'k8s' && (
        <Group at={at.at('k8s')} label="Object to read">
          <Grid>
            <SelectorFields at={at.at('k8s')} />
          </Grid>
        </Group>
      )}
      {from === 'http' && <Field at={at.at('http')} label="Request" />}
      <StructFields at={at} except={['from', 'path', from]} withoutMenu />
    </>
  );
}

const VALUES: readonly Alternative[] = [
  {
    path: ['value', 'string'],
    label: 'Text',
    value: '',
    fields: (at) => <TextField at={at} label="Value" keepEmpty />,
  },
  {
    path: ['value', 'stringMap'],
    label: 'Several keys',
    fields: (at) => <MapEditor at={at} label="Keys" noun="key" />,
  },
  {
    path: ['value'],
    label: 'Another constant',
    value: { integer: 0 },
    fields: (at) => <StructFields at={at} />,
  },
  {
    path: ['valueRef'],
    label: 'A field’s value',
    value: { from: 'current', path: '/metadata/name' },
    fields: (at) => <ReferenceFields at={at.as()} />,
  },
];

/** The controls for one key of a template or an origin entry. */
function Setting({ at, name }: { at: AnyField; name: string }) {
  switch (name) {
    case 'affinity':
      return <AffinityEditor at={at} />;
    case 'tolerations':
      return <TolerationsEditor at={at} />;
    case 'topologySpreadConstraints':
      return <SpreadEditor at={at} />;
    case 'resources':
    case 'resourceRequirements':
      return <Sides at={at} />;
    case 'resourcesOversell':
      return at.shape?.type === 'map' ? (
        <Sides at={at} suffix=", multiplied by" />
      ) : (
        <StructFields at={at} />
      );
    default:
      return <Field at={at} />;
  }
}

export function TemplateFields({ at }: { at: FieldRef<Template> }) {
  const type = usePicked(at.at('type'), textOf);
  const isRemoval = usePicked(at.at('operation'), (operation) => operation === 'remove');
  const keys = keysFor(TEMPLATE_KEYS, type);
  const hasKey = keys === KEY_AND_VALUE;
  const shown = hasKey && isRemoval ? ['path'] : keys;
  return (
    <>
      <TypeField at={at.at('type')} table={TEMPLATE_KEYS} />
      <SelectField at={at.at('operation')} required />
      {hasKey && <TextField at={at.at('path')} label="Key" />}
      {hasKey && !isRemoval && <OneOf at={at} label="Set to" alternatives={VALUES} />}
      {!hasKey && keys.map((key) => <Setting key={key} name={key} at={at.as().at(key)} />)}
      <StructFields at={at} except={['type', 'operation', ...shown]} withoutMenu />
    </>
  );
}

export function OriginFields({ at }: { at: FieldRef<Origin> }) {
  const type = usePicked(at.at('type'), textOf);
  const keys = keysFor(ORIGIN_KEYS, type);
  const extra = editsContainer({ type }) ? 'containerCount' : overwrites({ type }) ? '' : 'replace';
  return (
    <>
      <TypeField at={at.at('type')} table={ORIGIN_KEYS} />
      <SelectField at={at.at('operation')} required />
      {extra === 'replace' && (
        <SelectField at={at.at(extra)} label="Overwrite all" placeholder="No" />
      )}
      {extra === 'containerCount' && (
        <TextField at={at.at(extra)} label="Container index" placeholder="0" />
      )}
      {keys.map((key) => (
        <Setting key={key} name={key} at={at.as().at(key)} />
      ))}
      <StructFields at={at} except={['type', 'operation', extra, ...keys]} withoutMenu />
    </>
  );
}

export function PatchFields({ at }: { at: FieldRef<Plaintext> }) {
  const isRemoval = usePicked(at.at('op'), (op) => op === 'remove');
  return (
    <>
      <SelectField at={at.at('op')} label="Operation" />
      <TextField at={at.at('path')} width="wide" placeholder="/spec/replicas" code keepEmpty />
      {!isRemoval && <Field at={at.at('value')} />}
    </>
  );
}
