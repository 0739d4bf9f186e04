import { type FieldLabels, LabelledFields, StructFields } from './controls/Field.tsx';
import { OwnFindings } from './controls/Findings.tsx';
import type { PanelProps } from './panel.ts';

export const READY: FieldLabels = { minReadySeconds: ['Ready for at least (s)', '0'] };

const OF_ROLLOUT: FieldLabels = {
  ...READY,
  progressDeadlineSeconds: 'Progress deadline (s)',
  burstReplicas: 'Pods started at once',
  parallelism: 'Pods at a time',
  revisionHistoryLimit: 'Revisions kept',
  paused: 'Paused',
  podManagementPolicy: 'Start pods',
  serviceName: 'Headless Service',
};

/** What a workload's spec has besides its template, and the fields `shown` above. */
export function RestOfSpec(props: PanelProps & { shown?: readonly string[] }) {
  const { object, template, elsewhere, shown = ['strategy', 'updateStrategy'] } = props;
  const spec = object.at('spec').as();
  return (
    <>
      <LabelledFields of={spec} labels={OF_ROLLOUT} />
      <OwnFindings at={spec} />
      {template.path.length > 0 && <OwnFindings at={template} />}
      <StructFields
        at={spec}
        except={[...shown, ...Object.keys(OF_ROLLOUT), 'template', ...elsewhere(spec)]}
      />
    </>
  );
}
