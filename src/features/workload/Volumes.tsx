import { X } from 'lucide-react';
import { useShallow } from 'zustand/react/shallow';
import {
  childOf,
  itemsOf,
  type Json,
  type JsonObject,
  keysOf,
  own,
  stringAt,
  valueAt,
} from '../../core/base/json.ts';
import type { Intent } from '../../core/base/intent.ts';
import type { Path } from '../../core/base/path.ts';
import { containerPaths, followVolume, mountPaths } from '../../core/compose/linked.ts';
import type {
  Container,
  PersistentVolumeClaim,
  Volume,
  VolumeMount,
} from '../../core/schema/generated/types.ts';
import { AddButton } from '../../forms/AddButton.tsx';
import { editSelected, Following, type Follower } from '../../forms/edit.ts';
import { descend, type FieldRef } from '../../forms/field-ref.ts';
import { Field, Fields, StructFields } from '../../forms/Field.tsx';
import { SelectField, TextField } from '../../forms/fields.tsx';
import { humanize } from '../../forms/labels.ts';
import { Group, Note, Row } from '../../forms/layout.tsx';
import { ListEditor, type NewItem } from '../../forms/ListEditor.tsx';
import { OneOf, useChosen, type Alternative } from '../../forms/OneOf.tsx';
import type { PanelProps } from '../../forms/panel.ts';
import { useFormData } from '../../forms/store.ts';
import { namesOf } from '../../forms/suggestions.ts';
import { removing, usePicked } from '../../forms/use-field.ts';
import { IconButton } from '../../ui/Button.tsx';
import { freeVolumeName, nameIn, volumeNames } from './pod.ts';

interface Source {
  label: string;
  description: string;
  /** A name for a new volume of it. */
  name: string;
  shown: readonly string[];
  value: () => JsonObject;
}

const first = (kind: string) => namesOf(kind)()[0] ?? '';

const SOURCES: Record<string, Source> = {
  emptyDir: {
    label: 'Empty directory',
    description: 'Scratch space that lives as long as the pod',
    name: 'scratch',
    shown: ['medium', 'sizeLimit'],
    value: () => ({}),
  },
  configMap: {
    label: 'ConfigMap',
    description: 'Each key becomes a file',
    name: 'config',
    shown: ['name', 'defaultMode'],
    value: () => ({ name: first('ConfigMap') }),
  },
  secret: {
    label: 'Secret',
    description: 'Each key becomes a file, kept in memory',
    name: 'secret',
    shown: ['secretName', 'defaultMode'],
    value: () => ({ secretName: first('Secret') }),
  },
  persistentVolumeClaim: {
    label: 'Persistent volume claim',
    description: 'Storage that outlives the pod',
    name: 'data',
    shown: ['claimName', 'readOnly'],
    value: () => ({ claimName: first('PersistentVolumeClaim') }),
  },
  hostPath: {
    label: 'Host path',
    description: 'A file or directory of the node',
    name: 'host',
    shown: ['path', 'type'],
    value: () => ({ path: '' }),
  },
};

const sourceKey = (volume: Json | undefined) => keysOf(volume).find((key) => key !== 'name');
const sourceLabel = (key = 'emptyDir') => own(SOURCES, key)?.label ?? humanize(key);

/** The everyday sources first, then every other that the schema has. */
function alternativesFor({ shape }: FieldRef<Volume>): Alternative[] {
  const all =
    shape?.type === 'struct' ? [...shape.fields.keys()].filter((key) => key !== 'name') : [];
  return [...new Set([...Object.keys(SOURCES), ...all])].map((key) => {
    const { shown, value } = own(SOURCES, key) ?? {};
    return {
      path: [key],
      label: sourceLabel(key),
      value,
      fields: (source) => (
        <>
          {shown?.map((name) => (
            <Field key={name} at={source.at(name)} />
          ))}
          <StructFields at={source} except={shown} />
        </>
      ),
    };
  });
}

const NEW_VOLUMES = Object.entries(SOURCES).map(
  ([key, { label, description, name, value }]): NewItem => ({
    label,
    description,
    value: (_items, written) => ({ name: freeVolumeName(name, written), [key]: value() }),
  }),
);

const newMount = (name: string) => ({ name, mountPath: `/mnt/${name}` });

function mounting(container: Path, name: string, written: JsonObject): Intent {
  const list = [...container, 'volumeMounts'];
  return {
    op: 'insert',
    path: [...list, itemsOf(valueAt(written, list)).length],
    value: newMount(name),
  };
}

/** A new volume arrives mounted in the first container. */
const follow: Follower = (intent, written) => {
  const isNew =
    intent.op === 'insert' && /^volume(s|ClaimTemplates)$/.test(String(intent.path.at(-2)));
  if (!isNew) return followVolume(intent, written);
  const name = nameIn(intent.value) ?? nameIn(childOf(intent.value, 'metadata'));
  const [container] = containerPaths(written);
  return container && name ? [mounting(container, name, written)] : [];
};

function MountFields({ at, label }: { at: FieldRef<VolumeMount>; label?: string }) {
  return (
    <>
      <TextField at={at.at('mountPath')} label={label} width="wide" />
      <TextField at={at.at('subPath')} width="narrow" />
      <Field at={at.at('readOnly')} width="normal" />
    </>
  );
}

export function Mounts({ container }: { container: FieldRef<Container> }) {
  const names = useFormData(({ written }) => volumeNames(written));
  const hasMounts = usePicked(container.at('volumeMounts'), (mounts) => mounts !== undefined);
  if (names.length === 0 && !hasMounts) return null;
  const add = names.map((name) => ({ label: name, value: newMount(name) }));
  return (
    <ListEditor at={container.at('volumeMounts')} label="Mounts" noun="mount" add={add} columns>
      {(mount) => (
        <>
          <SelectField at={mount.at('name')} label="Volume" choices={names} width="normal" />
          <MountFields at={mount} />
          <StructFields
            at={mount}
            except={['name', 'mountPath', 'subPath', 'readOnly']}
            withoutMenu
          />
        </>
      )}
    </ListEditor>
  );
}

/** The mounts of one volume, in whichever containers they are. */
function MountedIn({
  name: nameField,
  template,
}: Pick<PanelProps, 'template'> & { name: FieldRef<string> }) {
  const { name, mounts, containers } = useFormData(({ written }) => {
    const volume = stringAt(written, nameField.path) ?? '';
    const labelled = (path: Path, container: Path) => ({
      path,
      label: stringAt(written, [...container, 'name']) ?? '',
    });
    return {
      name: volume,
      mounts: mountPaths(written, volume)
        .filter((path) => path.at(-2) === 'volumeMounts')
        .map((path) => labelled(path, path.slice(0, -2))),
      containers: containerPaths(written).map((path) => labelled(path, path)),
    };
  });
  const add = ({ path }: { path: Path }) =>
    editSelected((written) => [mounting(path, name, written)]);
  return (
    <Group
      label={mounts.length > 0 ? 'Mounts' : 'Not mounted'}
      actions={<AddButton noun="mount" options={containers} onAdd={add} />}
    >
      {mounts.map(({ path, label }) => {
        const mount = descend<VolumeMount>(template, path.slice(template.path.length));
        return (
          <Row key={mount.id}>
            <MountFields at={mount} label={`Path in ${label}`} />
            <IconButton
              size="small"
              icon={X}
              label={`Unmount from ${label}`}
              onClick={() => editSelected([removing(mount)])}
            />
          </Row>
        );
      })}
    </Group>
  );
}

/** A second source, or a key that is none. */
function OtherKeys({
  volume,
  alternatives,
}: {
  volume: FieldRef<Volume>;
  alternatives: Alternative[];
}) {
  const chosen = String(useChosen(volume, alternatives)?.path[0]);
  const keys = usePicked(volume, useShallow(keysOf));
  return keys
    .filter((key) => key !== 'name' && key !== chosen)
    .map((key) => <Field key={key} at={volume.as().at(key)} />);
}

const NEW_CLAIM: NewItem = {
  value: (_items, written) => ({
    metadata: { name: freeVolumeName('data', written) },
    spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
  }),
};
const STORAGE = ['spec', 'resources', 'requests', 'storage'];

function ClaimTemplates({ object, template }: Omit<PanelProps, 'elsewhere'>) {
  return (
    <ListEditor
      at={descend<PersistentVolumeClaim[]>(object, ['spec', 'volumeClaimTemplates'])}
      label="A claim for each pod"
      noun="claim template"
      add={[NEW_CLAIM]}
      card={{
        title: (claim) => nameIn(childOf(claim, 'metadata')),
        summary: (claim) => stringAt(claim, STORAGE),
      }}
    >
      {(claim) => (
        <>
          <TextField at={claim.at('metadata').at('name')} label="Claim name" />
          <TextField at={descend(claim, STORAGE)} label="Size" />
          <Fields of={claim.at('spec')} keys={['storageClassName', 'accessModes']} />
          <StructFields
            at={claim.at('spec')}
            except={['storageClassName', 'accessModes', 'resources']}
          />
          <MountedIn name={claim.at('metadata').at('name')} template={template} />
        </>
      )}
    </ListEditor>
  );
}

export function Volumes({ object, template }: PanelProps) {
  const volumes = template.at('spec').at('volumes');
  const alternatives = alternativesFor(volumes.at(0));
  const isEmpty = usePicked(volumes, (written) => written === undefined);
  const hasClaims = descend(object, ['spec', 'volumeClaimTemplates']).shape !== undefined;
  return (
    <Following value={follow}>
      {isEmpty && (
        <Note>A volume gives containers files: settings, secrets, scratch space or a disk.</Note>
      )}
      <ListEditor
        at={volumes}
        hideLabel
        noun="volume"
        add={NEW_VOLUMES}
        card={{ title: nameIn, summary: (volume) => sourceLabel(sourceKey(volume)) }}
      >
        {(volume) => (
          <>
            <TextField at={volume.at('name')} label="Volume name" />
            <OneOf at={volume} label="Source" alternatives={alternatives} />
            <OtherKeys volume={volume} alternatives={alternatives} />
            <MountedIn name={volume.at('name')} template={template} />
          </>
        )}
      </ListEditor>
      {hasClaims && <ClaimTemplates object={object} template={template} />}
    </Following>
  );
}
