import { type Json, keysOf, stringAt, valueAt } from '../../core/base/json.ts';
import { Field, StructFields } from '../../forms/controls/Field.tsx';
import type { FieldRef } from '../../forms/binding/field-ref.ts';
import { SelectField, TextField } from '../../forms/controls/fields.tsx';
import { Group, Row } from '../../forms/controls/layout.tsx';
import { ListEditor } from '../../forms/controls/ListEditor.tsx';
import { MapEditor } from '../../forms/controls/MapEditor.tsx';
import { summarize } from '../../forms/summary.ts';
import { useIsWritten } from '../../forms/binding/use-field.ts';
import { NameField, PathField, PathList } from './controls.tsx';

export interface PartProps {
  root: FieldRef;
}

const listAt = (struct: FieldRef, key: string) => struct.at(key).as<unknown[]>();

export function Resources({ root }: PartProps) {
  return (
    <>
      <PathList at={root.at('resources').kept()} label="Manifests and bases" noun="resource" />
      <PathList at={root.at('components')} noun="component" />
    </>
  );
}

export function Names({ root }: PartProps) {
  return (
    <Row>
      <NameField at={root.at('namespace')} placeholder="As written" />
      <TextField at={root.at('namePrefix')} />
      <TextField at={root.at('nameSuffix')} />
    </Row>
  );
}

function Image({ image }: { image: FieldRef }) {
  return (
    <>
      <Row>
        <NameField at={image.at('name')} label="Image name" width="wide" clipsStart keepEmpty />
        <TextField at={image.at('newTag')} width="narrow" placeholder="Same" />
      </Row>
      <Row>
        <TextField at={image.at('newName')} width="wide" placeholder="Same" clipsStart />
      </Row>
      <StructFields at={image} except={['name', 'newTag', 'newName']} />
    </>
  );
}

const nameOf = (item: Json | undefined) => stringAt(item, ['name']);

export function Images({ root }: PartProps) {
  const card = { title: nameOf, summary: (item?: Json) => stringAt(item, ['newTag']) };
  return (
    <ListEditor
      at={listAt(root, 'images')}
      noun="image"
      hideLabel
      add={[{ value: { name: '' } }]}
      card={card}
    >
      {(image) => <Image image={image} />}
    </ListEditor>
  );
}

export function Replicas({ root }: PartProps) {
  const add = [{ value: { name: '', count: 1 } }];
  return (
    <ListEditor at={listAt(root, 'replicas')} noun="replica count" hideLabel add={add} columns>
      {(entry) => (
        <>
          <NameField at={entry.at('name')} label="Workload" width="wide" keepEmpty />
          <TextField at={entry.at('count')} width="narrow" placeholder="0" />
        </>
      )}
    </ListEditor>
  );
}

export function Labels({ root }: PartProps) {
  const card = { title: (item?: Json) => keysOf(valueAt(item, ['pairs'])).join(', ') };
  const hasCommon = useIsWritten(root.at('commonLabels'));
  return (
    <>
      <ListEditor at={listAt(root, 'labels')} noun="set of labels" card={card}>
        {(entry) => (
          <>
            <MapEditor at={entry.at('pairs')} noun="label" hideLabel />
            <Field at={entry.at('includeTemplates')} label="Also on pods" />
            <Field at={entry.at('includeSelectors')} label="Also in selectors" />
            <StructFields
              at={entry}
              except={['pairs', 'includeTemplates', 'includeSelectors']}
              withoutMenu
            />
          </>
        )}
      </ListEditor>
      {hasCommon && <MapEditor at={root.at('commonLabels')} noun="common label" />}
      <MapEditor at={root.at('commonAnnotations')} label="Annotations" noun="annotation" />
    </>
  );
}

const BEHAVIORS = [
  { value: 'create', label: 'Create it' },
  { value: 'merge', label: 'Merge into the base’s' },
  { value: 'replace', label: 'Replace the base’s' },
];

function GeneratorList({ at, kind }: { at: FieldRef<unknown[]>; kind: string }) {
  const card = { title: nameOf, summary: (item?: Json) => stringAt(item, ['behavior']) };
  return (
    <ListEditor at={at} label={`${kind}s`} noun={kind} add={[{ value: { name: '' } }]} card={card}>
      {(entry) => (
        <>
          <Row>
            <NameField at={entry.at('name')} keepEmpty />
            <SelectField at={entry.at('behavior')} choices={BEHAVIORS} placeholder="Create it" />
          </Row>
          <ListEditor
            at={listAt(entry, 'literals')}
            label="Values"
            noun="value"
            add={[{ value: '' }]}
          >
            {(item) => <TextField at={item} hideLabel code placeholder="KEY=value" />}
          </ListEditor>
          <PathList at={entry.at('files')} noun="file" />
          <PathList at={entry.at('envs')} label="Env files" noun="env file" />
          <StructFields at={entry} except={['name', 'behavior', 'literals', 'files', 'envs']} />
        </>
      )}
    </ListEditor>
  );
}

export function Generators({ root }: PartProps) {
  return (
    <>
      <GeneratorList at={listAt(root, 'configMapGenerator')} kind="ConfigMap" />
      <GeneratorList at={listAt(root, 'secretGenerator')} kind="Secret" />
    </>
  );
}

function Patch({ entry }: { entry: FieldRef }) {
  const isInline = useIsWritten(entry.at('patch'));
  const target = entry.at('target');
  return (
    <>
      {isInline ? (
        <TextField at={entry.at('patch')} width="full" lines code keepEmpty />
      ) : (
        <Row>
          <PathField at={entry.at('path')} label="File" keepEmpty />
        </Row>
      )}
      <Group at={target} label="Target, unless the patch names its object">
        <Row>
          <NameField at={target.at('kind')} />
          <NameField at={target.at('name')} />
        </Row>
        <StructFields at={target} except={['kind', 'name']} noun="condition" />
      </Group>
      <StructFields at={entry} except={[isInline ? 'patch' : 'path', 'target']} withoutMenu />
    </>
  );
}

const NEW_PATCHES = [
  { label: 'From a file', value: { path: '' } },
  { label: 'Written here', value: { patch: '' } },
];

export function Patches({ root }: PartProps) {
  const card = {
    title: (item?: Json) => stringAt(item, ['path']),
    summary: (item?: Json) => summarize(valueAt(item, ['target'])),
  };
  return (
    <ListEditor
      at={listAt(root, 'patches')}
      noun="patch"
      hideLabel
      add={NEW_PATCHES}
      card={card}
      ordered
    >
      {(entry) => <Patch entry={entry} />}
    </ListEditor>
  );
}
