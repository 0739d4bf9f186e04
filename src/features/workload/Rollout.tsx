import { type FieldRef } from '../../forms/field-ref.ts';
import { type FieldLabels, LabelledFields, StructFields } from '../../forms/Field.tsx';
import { OwnFindings } from '../../forms/Findings.tsx';
import type { PanelProps } from '../../forms/panel.ts';
import { UpdateStrategy } from '../../forms/UpdateStrategy.tsx';

const PACE = { maxSurge: 'Max surge', maxUnavailable: 'Max unavailable', partition: 'Partition' };

function Strategy({ at }: { at: FieldRef }) {
  const rolling = at.at('rollingUpdate');
  return (
    <UpdateStrategy at={at}>
      <OwnFindings at={rolling} />
      <LabelledFields of={rolling} labels={PACE} />
    </UpdateStrategy>
  );
}

const STRATEGIES = ['strategy', 'updateStrategy'];
const OF_ROLLOUT: FieldLabels = {
  minReadySeconds: ['Ready for at least (s)', '0'],
  progressDeadlineSeconds: 'Progress deadline (s)',
  revisionHistoryLimit: 'Revisions kept',
  paused: 'Paused',
  podManagementPolicy: 'Start pods',
  serviceName: 'Headless Service',
};

export function Rollout({ object, template, elsewhere }: PanelProps) {
  const spec = object.at('spec').as();
  return (
    <>
      <OwnFindings at={spec} />
      <OwnFindings at={template} />
      {STRATEGIES.filter((key) => spec.at(key).shape).map((key) => (
        <Strategy key={key} at={spec.at(key)} />
      ))}
      <LabelledFields of={spec} labels={OF_ROLLOUT} />
      <StructFields
        at={spec}
        except={[...STRATEGIES, ...Object.keys(OF_ROLLOUT), 'template', ...elsewhere(spec)]}
      />
    </>
  );
}
