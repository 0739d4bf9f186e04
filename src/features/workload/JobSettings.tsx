import { workloadKindOf } from '../../core/schema/kinds.ts';
import { descend } from '../../forms/binding/field-ref.ts';
import { type FieldLabels, LabelledFields, StructFields } from '../../forms/controls/Field.tsx';
import { SelectField } from '../../forms/controls/fields.tsx';
import { OwnFindings } from '../../forms/controls/Findings.tsx';
import type { PanelProps } from '../../forms/panel.ts';
import { useForm } from '../../forms/binding/store.ts';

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
