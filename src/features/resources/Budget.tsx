import type { PodDisruptionBudget } from '../../core/schema/generated/types.ts';
import { Following } from '../../forms/binding/edit.ts';
import { StructFields } from '../../forms/controls/Field.tsx';
import { TextField } from '../../forms/controls/fields.tsx';
import { OwnFindings } from '../../forms/controls/Findings.tsx';
import { droppingUnless } from '../../forms/binding/followers.ts';
import { Note, Row } from '../../forms/controls/layout.tsx';
import type { PanelProps } from '../../forms/panel.ts';
import { SelectorEditor } from '../../forms/controls/SelectorEditor.tsx';
import { POD_LABELS } from '../../forms/controls/suggestions.ts';

const replacing = (other: string) => droppingUnless([other], (value) => value === undefined);

export function BudgetPanel({ object }: PanelProps) {
  const spec = object.as<PodDisruptionBudget>().at('spec');
  return (
    <>
      <OwnFindings at={spec} />
      <Row>
        <Following value={replacing('minAvailable')}>
          <TextField at={spec.at('maxUnavailable')} />
        </Following>
        <Following value={replacing('maxUnavailable')}>
          <TextField at={spec.at('minAvailable')} />
        </Following>
      </Row>
      <Note>Give either, as a number of pods or a percentage. A drain waits to keep to it.</Note>
      <SelectorEditor at={spec.at('selector')} label="Pods with labels" {...POD_LABELS} />
      <StructFields at={spec} except={['maxUnavailable', 'minAvailable', 'selector']} />
    </>
  );
}
