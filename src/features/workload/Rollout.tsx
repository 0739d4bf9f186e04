import { LabelledFields } from '../../forms/controls/Field.tsx';
import { OwnFindings } from '../../forms/controls/Findings.tsx';
import type { PanelProps } from '../../forms/panel.ts';
import { RestOfSpec } from '../../forms/RestOfSpec.tsx';
import { UpdateStrategy } from '../../forms/UpdateStrategy.tsx';

const PACE = { maxSurge: 'Max surge', maxUnavailable: 'Max unavailable', partition: 'Partition' };

export function Rollout(props: PanelProps) {
  const spec = props.object.at('spec').as();
  const strategy = [spec.at('strategy'), spec.at('updateStrategy')].find(({ shape }) => shape);
  return (
    <>
      {strategy && (
        <UpdateStrategy at={strategy}>
          <OwnFindings at={strategy.at('rollingUpdate')} />
          <LabelledFields of={strategy.at('rollingUpdate')} labels={PACE} />
        </UpdateStrategy>
      )}
      <RestOfSpec {...props} />
    </>
  );
}
