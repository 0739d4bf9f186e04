import { useShallow } from 'zustand/react/shallow';
import {
  childOf,
  type Json,
  type JsonObject,
  keysOf,
  own,
  stringAt,
} from '../../core/base/json.ts';
import { NEW_CLAIM_SPEC } from '../../core/compose/claims.ts';
import { freeName, nameIn } from '../../core/compose/names.ts';
import { volumeNames } from '../../core/compose/pod-places.ts';
import type { PersistentVolumeClaim, Volume } from '../../core/schema/generated/types.ts';
import { ClaimFields } from '../../forms/ClaimFields.tsx';
import { Following } from '../../forms/binding/edit.ts';
import { descend, type FieldRef } from '../../forms/binding/field-ref.ts';
import { Field, StructFields } from '../../forms/controls/Field.tsx';
import { TextField } from '../../forms/controls/fields.tsx';
import { humanize } from '../../forms/labels.ts';
import { Note } from '../../forms/controls/layout.tsx';
import { ListEditor, type NewItem } from '../../forms/controls/ListEditor.tsx';
import { OneOf, useChosen, type Alternative } from '../../forms/controls/OneOf.tsx';
import type { PanelProps } from '../../forms/panel.ts';
import { namesOf } from '../../forms/controls/suggestions.ts';
import { useIsWritten, usePicked } from '../../forms/binding/use-field.ts';
import { followWithMounts, MountedIn } from './Mounts.tsx';

interface VolumeType {
  label: string;
  description: string;
  /** A name for a new volume of it. */
  name: string;
  shown: readonly string[];
  value: () => JsonObject;
}

const freeVolumeName = (wanted: string, written: JsonObject) =>
  freeName(wanted, volumeNames(written));

const first = (kind: string) => namesOf(kind)()[0] ?? '';

const SOURCES: Record<string, VolumeType> = {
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
    spec: NEW_CLAIM_SPEC,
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
          <ClaimFields at={claim.at('spec')} />
          <MountedIn name={claim.at('metadata').at('name')} template={template} />
        </>
      )}
    </ListEditor>
  );
}

export function Volumes({ object, template }: PanelProps) {
  const volumes = template.at('spec').at('volumes');
  const alternatives = alternativesFor(volumes.at(0));
  const isEmpty = !useIsWritten(volumes);
  const hasClaims = descend(object, ['spec', 'volumeClaimTemplates']).shape !== undefined;
  return (
    <Following value={followWithMounts}>
      {isEmpty && !hasClaims && (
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
