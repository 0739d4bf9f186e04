import type { ObjectMeta } from '../../core/schema/generated/types.ts';
import { builtInSchema } from '../../core/schema/built-in.ts';
import { podTemplatePath } from '../../core/schema/pod-template.ts';
import { keysOf, valueAt } from '../../core/base/json.ts';
import { count } from '../../core/base/wording.ts';
import { workloadKindOf } from '../../core/schema/kinds.ts';
import { Field, StructFields } from '../../forms/controls/Field.tsx';
import { TextField } from '../../forms/controls/fields.tsx';
import { Row } from '../../forms/controls/layout.tsx';
import { MapEditor } from '../../forms/controls/MapEditor.tsx';
import type { FormPanel, PanelProps } from '../../forms/panel.ts';
import { useForm } from '../../forms/binding/store.ts';
import { POD_LABELS } from '../../forms/controls/suggestions.ts';

const metadataOf = (object: PanelProps['object']) =>
  object.at('metadata').as<ObjectMeta>(builtInSchema.shape('ObjectMeta'));

function Identity({ object }: PanelProps) {
  const metadata = metadataOf(object);
  const inNamespace = useForm(({ written: { apiVersion, kind, metadata: own }, stored }) => {
    const known =
      typeof apiVersion === 'string' &&
      typeof kind === 'string' &&
      builtInSchema.kind(apiVersion, kind);
    // For a kind that a plugin adds, the stored object tells.
    const isNamespaced = known
      ? known.namespaced
      : !stored || valueAt(stored, ['metadata', 'namespace']) !== undefined;
    return isNamespaced || keysOf(own).includes('namespace');
  });
  return (
    <Row>
      <TextField at={metadata.at('name')} width="wide" />
      {inNamespace && <Field at={metadata.at('namespace')} placeholder="default" />}
    </Row>
  );
}

function Metadata({ object, template, elsewhere }: PanelProps) {
  const metadata = metadataOf(object);
  const converts = useForm(({ written }) => workloadKindOf(written) !== undefined);
  const shown = ['labels', 'annotations', ...elsewhere(metadata)];
  return (
    <>
      {!elsewhere(metadata).includes('labels') && (
        <MapEditor at={metadata.at('labels')} noun="label" {...POD_LABELS} />
      )}
      <MapEditor at={metadata.at('annotations')} noun="annotation" />
      {template.path.length > 0 && (
        <MapEditor
          at={template.at('metadata').at('annotations')}
          label="Pod annotations"
          noun="pod annotation"
        />
      )}
      <Row>
        <TextField at={object.at('apiVersion')} />
        <TextField at={object.at('kind')} label={converts ? 'Kind, without converting' : 'Kind'} />
      </Row>
      <StructFields at={metadata} except={shown} />
    </>
  );
}

/** Basics, for an object that has no pod. */
export const identityPanel: FormPanel = {
  title: 'Basics',
  defaultOpen: true,
  covers: (written) =>
    podTemplatePath(written)
      ? undefined
      : [
          ['metadata', 'name'],
          ['metadata', 'namespace'],
        ],
  Component: Identity,
};

export const metadataPanel: FormPanel = {
  title: 'Metadata',
  covers(written) {
    const template = podTemplatePath(written) ?? [];
    const ofPod = template.length > 0 ? [[...template, 'metadata', 'annotations']] : [];
    return [['apiVersion'], ...(workloadKindOf(written) ? [] : [['kind']]), ['metadata'], ...ofPod];
  },
  summary: (written) =>
    ['label', 'annotation']
      .map((noun) => ({ noun, amount: keysOf(valueAt(written, ['metadata', `${noun}s`])).length }))
      .flatMap(({ noun, amount }) => (amount > 0 ? count(amount, noun) : []))
      .join(', '),
  Component: Metadata,
};
