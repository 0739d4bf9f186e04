import { followName, followPodLabels } from '../../core/compose/linked.ts';
import { workloadKindOf } from '../../core/schema/kinds.ts';
import { generatorOf } from '../../core/generate/generators.ts';
import { Companions } from '../../forms/Companions.tsx';
import { Following } from '../../forms/binding/edit.ts';
import { Field } from '../../forms/controls/Field.tsx';
import { TextField } from '../../forms/controls/fields.tsx';
import { Row } from '../../forms/controls/layout.tsx';
import { MapEditor } from '../../forms/controls/MapEditor.tsx';
import type { PanelProps } from '../../forms/panel.ts';
import { Section } from '../../forms/controls/Section.tsx';
import { useForm } from '../../forms/binding/store.ts';
import { POD_LABELS } from '../../forms/controls/suggestions.ts';
import { lazy } from '../../ui/lazy.tsx';
import { CommandButtons } from './CommandButtons.tsx';
import { KindField } from './KindField.tsx';

const Parameters = lazy(() => import('./Parameters.tsx'));
const Schedule = lazy(() => import('./Schedule.tsx'));

export function Basics({ object, template }: PanelProps) {
  const kind = useForm(({ written }) => workloadKindOf(written));
  const hasGenerator = useForm(({ written }) => generatorOf(written) !== undefined);
  const container = template.at('spec').at('containers').at(0);
  // Here the port stands for its whole entry, which goes when nothing else is in it.
  const port = { ...container.at('ports').at(0).at('containerPort'), keep: container.path.length };
  const metadata = object.at('metadata').as();
  const spec = object.at('spec').as();

  return (
    <>
      <Row>
        <KindField at={object.at('kind')} />
        <Following value={followName}>
          <TextField at={metadata.at('name')} width="wide" />
        </Following>
        <Field at={metadata.at('namespace')} placeholder="default" />
      </Row>
      <Row>
        <TextField at={container.at('image')} width="widest" placeholder="e.g. nginx:1.27" />
        <TextField at={port} label="Port" width="narrow" placeholder="None" />
        {kind?.pods === 'replicas' && <TextField at={spec.at('replicas')} width="narrow" />}
      </Row>
      {kind?.required?.schedule !== undefined && <Schedule spec={spec} />}
      <Following value={followPodLabels}>
        <MapEditor
          at={template.at('metadata').at('labels')}
          label={kind?.selector ? 'Labels, for the pods and the selector' : 'Labels'}
          noun="label"
          {...POD_LABELS}
        />
      </Following>
      {hasGenerator && (
        <Section title="Generator" summary="kubectl run parameters">
          <Parameters object={object} />
        </Section>
      )}
      <Companions>
        <CommandButtons canCopy={hasGenerator} />
      </Companions>
    </>
  );
}
