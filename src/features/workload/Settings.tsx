import { workloadKindOf } from '../../core/compose/workloads.ts';
import { descend, type FieldRef } from '../../forms/field-ref.ts';
import {
  Field,
  type FieldLabels,
  Fields,
  LabelledFields,
  StructFields,
} from '../../forms/Field.tsx';
import { SelectField } from '../../forms/fields.tsx';
import { OwnFindings } from '../../forms/Findings.tsx';
import { ListEditor } from '../../forms/ListEditor.tsx';
import type { PanelProps } from '../../forms/panel.ts';
import { useForm } from '../../forms/store.ts';
import { UpdateStrategy } from '../../forms/UpdateStrategy.tsx';
import { PodSecurity } from './Security.tsx';

const OF_POD = [
  'serviceAccountName',
  'automountServiceAccountToken',
  'terminationGracePeriodSeconds',
] as const;

export function PodSettings({ template, elsewhere }: PanelProps) {
  const spec = template.at('spec');
  const isPod = template.path.length === 0;
  const shown = [
    ...OF_POD,
    'imagePullSecrets',
    'securityContext',
    ...(isPod ? ['restartPolicy'] : []),
  ];
  return (
    <>
      <OwnFindings at={spec} />
      <Fields of={spec} keys={OF_POD} />
      {isPod && <Field at={spec.at('restartPolicy')} />}
      <ListEditor at={spec.at('imagePullSecrets')} label="Registry credentials" noun="pull secret">
        {(secret) => <Field at={secret.at('name')} hideLabel placeholder="Secret name" />}
      </ListEditor>
      <PodSecurity at={spec.at('securityContext')} />
      <StructFields at={spec} except={[...shown, ...elsewhere(spec)]} />
    </>
  );
}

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

/** A CronJob is stored without a Job's defaults, so they are spelled out. */
const OF_JOB: FieldLabels = {
  completions: ['Completions', '1'],
  parallelism: ['Pods at a time', '1'],
  completionMode: ['Completion mode', 'NonIndexed'],
  backoffLimit: ['Retries', '6'],
  activeDeadlineSeconds: 'Time limit (s)',
  ttlSecondsAfterFinished: ['Delete after (s)', 'Never'],
};
const OF_CRON_JOB: FieldLabels = {
  concurrencyPolicy: 'Overlapping runs',
  startingDeadlineSeconds: ['Start within (s)', 'No limit'],
  successfulJobsHistoryLimit: 'Successes kept',
  failedJobsHistoryLimit: 'Failures kept',
  suspend: 'Suspend',
};

export function JobSettings({ object, template }: PanelProps) {
  const path = useForm(({ written }) => workloadKindOf(written)?.job) ?? [];
  const job = descend(object, path);
  return (
    <>
      <SelectField
        at={template.at('spec').at('restartPolicy')}
        choices={['Never', 'OnFailure']}
        required
      />
      <OwnFindings at={job} />
      <OwnFindings at={template} />
      <LabelledFields of={job} labels={OF_JOB} />
      {path.length > 1 && <LabelledFields of={object.at('spec').as()} labels={OF_CRON_JOB} />}
      <StructFields at={job} except={[...Object.keys(OF_JOB), 'template']} />
    </>
  );
}
