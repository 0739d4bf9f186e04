import { X } from 'lucide-react';
import { childOf, itemsAt, type Json, type JsonObject, stringAt } from '../../core/base/json.ts';
import type { Path } from '../../core/base/path.ts';
import { followVolume } from '../../core/compose/linked.ts';
import { freeName, nameIn } from '../../core/compose/names.ts';
import { containerPaths, mountPaths, volumeNames } from '../../core/compose/pod-places.ts';
import type { Container, VolumeMount } from '../../core/schema/generated/types.ts';
import { AddButton } from '../../forms/controls/AddButton.tsx';
import { editSelected, type Follower } from '../../forms/binding/edit.ts';
import { descend, type FieldRef } from '../../forms/binding/field-ref.ts';
import { Field, StructFields } from '../../forms/controls/Field.tsx';
import { SelectField, TextField } from '../../forms/controls/fields.tsx';
import { appending, removing } from '../../forms/binding/intents.ts';
import { Group, ItemRow, Row } from '../../forms/controls/layout.tsx';
import { ListEditor, type NewItem } from '../../forms/controls/ListEditor.tsx';
import type { PanelProps } from '../../forms/panel.ts';
import { useFormData } from '../../forms/binding/store.ts';
import { useIsLocked, useIsWritten } from '../../forms/binding/use-field.ts';
import { IconButton } from '../../ui/controls/Button.tsx';

function newMount(name: string, mounts: readonly Json[]): JsonObject {
  const taken = mounts.map((mount) => childOf(mount, 'mountPath'));
  return { name, mountPath: freeName(`/mnt/${name}`, taken) };
}

function mounting(container: Path, name: string, written: JsonObject) {
  const path = [...container, 'volumeMounts'];
  return appending({ path }, written, newMount(name, itemsAt(written, path)));
}

/** As `followVolume`, and a new volume arrives mounted in the first container. */
export const followWithMounts: Follower = (intent, written) => {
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
      <Field at={at.at('readOnly')} width="narrow" />
    </>
  );
}

/** The mounts of one container. */
export function Mounts({ container }: { container: FieldRef<Container> }) {
  const names = useFormData(({ written }) => [...new Set(volumeNames(written))]);
  const hasMounts = useIsWritten(container.at('volumeMounts'));
  if (names.length === 0 && !hasMounts) return null;
  const add = names.map((name): NewItem => ({
    label: name,
    value: (mounts) => newMount(name, mounts),
  }));
  return (
    <ListEditor at={container.at('volumeMounts')} label="Mounts" noun="mount" add={add} columns>
      {(mount) => (
        <>
          <SelectField at={mount.at('name')} label="Volume" choices={names} width="narrow" />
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

interface MountedInProps extends Pick<PanelProps, 'template'> {
  name: FieldRef<string>;
}

/** The mounts of one volume, in whichever containers they are. */
export function MountedIn({ name: nameField, template }: MountedInProps) {
  const locked = useIsLocked(nameField);
  const { name, mounts, containers } = useFormData(({ written }) => {
    const volume = stringAt(written, nameField.path) ?? '';
    const labelled = (path: Path, container: Path) => ({
      path,
      label: stringAt(written, [...container, 'name']) || 'the unnamed container',
    });
    return {
      name: volume,
      mounts: mountPaths(written, volume).map((path) => labelled(path, path.slice(0, -2))),
      containers: containerPaths(written).map((path) => labelled(path, path)),
    };
  });
  const add = ({ path }: { path: Path }) =>
    editSelected((written) => [mounting(path, name, written)]);
  return (
    <Group
      label={mounts.length > 0 ? 'Mounts' : 'Not mounted'}
      actions={<AddButton noun="mount" options={containers} disabled={locked} onAdd={add} />}
    >
      {mounts.map(({ path, label }) => {
        const mount = descend<VolumeMount>(template, path.slice(template.path.length));
        return (
          <ItemRow key={mount.id} aria-label={`Mount in ${label}`}>
            <Row>
              <MountFields at={mount} label={`Path in ${label}`} />
            </Row>
            <IconButton
              size="small"
              icon={X}
              label={`Unmount from ${label}`}
              disabled={locked}
              onClick={() => editSelected([removing(mount)])}
            />
          </ItemRow>
        );
      })}
    </Group>
  );
}
