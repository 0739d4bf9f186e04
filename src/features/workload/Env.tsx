import { memo } from 'react';
import { childOf, keysOf } from '../../core/base/json.ts';
import type { Container, EnvFromSource, EnvVar } from '../../core/schema/generated/types.ts';
import type { FieldRef } from '../../forms/binding/field-ref.ts';
import { Field, StructFields } from '../../forms/controls/Field.tsx';
import { TextField } from '../../forms/controls/fields.tsx';
import { ListEditor } from '../../forms/controls/ListEditor.tsx';
import { OneOf, type Alternative } from '../../forms/controls/OneOf.tsx';
import { choicesAt, POD_FIELDS, RESOURCE_FIELDS } from '../../forms/controls/suggestions.ts';
import { usePicked } from '../../forms/binding/use-field.ts';

function keyOf(kind: 'Secret' | 'ConfigMap', key: string): Alternative {
  return {
    path: ['valueFrom', key],
    label: kind,
    fields: (source) => (
      <>
        <Field at={source.at('name')} hideLabel placeholder="name" />
        <TextField
          at={source.at('key')}
          hideLabel
          placeholder="key"
          suggestions={choicesAt(source.at('key').path)}
        />
      </>
    ),
  };
}

const SOURCES: readonly Alternative[] = [
  keyOf('Secret', 'secretKeyRef'),
  keyOf('ConfigMap', 'configMapKeyRef'),
  {
    path: ['valueFrom', 'fieldRef'],
    label: 'Pod field',
    value: { fieldPath: 'metadata.name' },
    fields: (source) => (
      <TextField at={source.at('fieldPath')} hideLabel width="wide" suggestions={POD_FIELDS} />
    ),
  },
  {
    path: ['valueFrom', 'resourceFieldRef'],
    label: 'Resource',
    value: { resource: 'limits.memory' },
    fields: (source) => (
      <TextField at={source.at('resource')} hideLabel width="wide" suggestions={RESOURCE_FIELDS} />
    ),
  },
  {
    path: ['valueFrom', 'fileKeyRef'],
    label: 'File',
    fields: (source) =>
      Object.entries({ volumeName: 'volume', path: 'path', key: 'key' }).map(([key, word]) => (
        <TextField key={key} at={source.at(key)} hideLabel placeholder={word} />
      )),
  },
];

const LITERAL: Alternative = {
  path: ['value'],
  label: 'Value',
  value: '',
  fields: (value) => <TextField at={value} hideLabel width="widest" placeholder="value" lines />,
};

const ALTERNATIVES = [...SOURCES, LITERAL];

const Variable = memo(function Variable({ at }: { at: FieldRef<EnvVar> }) {
  const isMixed = usePicked(
    at,
    (one) => childOf(one, 'value') !== undefined && keysOf(childOf(one, 'valueFrom')).length > 0,
  );
  return (
    <>
      <TextField at={at.at('name')} hideLabel placeholder="NAME" width="widest" />
      <OneOf
        at={at}
        label="Source"
        hideLabel
        alternatives={ALTERNATIVES}
        fallback={LITERAL}
        width="narrow"
      />
      <StructFields
        at={at}
        except={isMixed ? ['name', 'valueFrom'] : ['name', 'value', 'valueFrom']}
        withoutMenu
      />
    </>
  );
});

const WHOLE_SOURCES = [
  { path: ['configMapRef'], label: 'ConfigMap' },
  { path: ['secretRef'], label: 'Secret' },
].map((source): Alternative => ({
  ...source,
  fields: (chosen) => <Field at={chosen.at('name')} hideLabel placeholder="name" width="wide" />,
}));

function Import({ at }: { at: FieldRef<EnvFromSource> }) {
  return (
    <>
      <OneOf at={at} label="Source" hideLabel alternatives={WHOLE_SOURCES} width="narrow" />
      <TextField at={at.at('prefix')} hideLabel placeholder="prefix" />
    </>
  );
}

export function Variables({ container }: { container: FieldRef<Container> }) {
  return (
    <ListEditor
      at={container.at('env')}
      label="Environment"
      noun="variable"
      add={[{ value: { name: '' } }]}
      ordered
    >
      {(variable) => <Variable at={variable} />}
    </ListEditor>
  );
}

export function Imports({ container }: { container: FieldRef<Container> }) {
  return (
    <ListEditor
      at={container.at('envFrom')}
      label="Imported variables"
      noun="source"
      add={[{ value: { configMapRef: {} } }]}
      ordered
    >
      {(source) => <Import at={source} />}
    </ListEditor>
  );
}
