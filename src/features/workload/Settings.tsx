import { childOf } from '../../core/base/json.ts';
import { workloadKindOf } from '../../core/compose/workloads.ts';
import { dropRollingUpdate, Following } from '../../forms/edit.ts';
import { descend, type FieldRef } from '../../forms/field-ref.ts';
import { Field, Fields, StructFields } from '../../forms/Field.tsx';
import { SelectField } from '../../forms/fields.tsx';
import { OwnFindings } from '../../forms/Findings.tsx';
import { ListEditor } from '../../forms/ListEditor.tsx';
import type { PanelProps } from '../../forms/panel.ts';
import { useForm } from '../../forms/store.ts';
import { usePicked } from '../../forms/use-field.ts';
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

const known = (of: FieldRef, keys: string[]) => keys.filter((key) => of.at(key).shape);

function Strategy({ at }: { at: FieldRef }) {
  const rolling = at.at('rollingUpdate');
  const isRolling = usePicked(
    at,
    (strategy) =>
      (childOf(strategy, 'type') ?? 'RollingUpdate') === 'RollingUpdate' ||
      childOf(strategy, 'rollingUpdate') !== undefined,
  );
  return (
    <>
      <OwnFindings at={at} />
      <OwnFindings at={rolling} />
      <Following value={dropRollingUpdate}>
        <SelectField at={at.at('type')} label="Strategy" />
      </Following>
      {isRolling && (
        <Fields<Record<string, unknown>>
          of={rolling.as()}
          keys={known(rolling, ['maxSurge', 'maxUnavailable', 'partition'])}
        />
      )}
    </>
  );
}

const STRATEGIES = ['strategy', 'updateStrategy'];
const OF_ROLLOUT = [
  'minReadySeconds',
  'progressDeadlineSeconds',
  'revisionHistoryLimit',
  'paused',
  'podManagementPolicy',
  'serviceName',
];

export function Rollout({ object, template, elsewhere }: PanelProps) {
  const spec = object.at('spec').as();
  return (
    <>
      <OwnFindings at={spec} />
      <OwnFindings at={template} />
      {known(spec, STRATEGIES).map((key) => (
        <Strategy key={key} at={spec.at(key)} />
      ))}
      {known(spec, OF_ROLLOUT).map((key) => (
        <Field key={key} at={spec.at(key)} />
      ))}
      <StructFields
        at={spec}
        except={[...STRATEGIES, ...OF_ROLLOUT, 'template', ...elsewhere(spec)]}
      />
    </>
  );
}

const OF_JOB = {
  completions: 'Completions',
  parallelism: 'Pods at a time',
  completionMode: 'Completion mode',
  backoffLimit: 'Retries',
  activeDeadlineSeconds: 'Time limit (s)',
  ttlSecondsAfterFinished: 'Delete after (s)',
};
const OF_CRON_JOB = {
  concurrencyPolicy: 'Overlapping runs',
  startingDeadlineSeconds: 'Start within (s)',
  successfulJobsHistoryLimit: 'Successes kept',
  failedJobsHistoryLimit: 'Failures kept',
  suspend: 'Suspend',
};

/** A CronJob is stored without these: each Job gets them when it is made. */
const JOB_DEFAULTS: Record<string, string> = {
  completions: '1',
  parallelism: '1',
  completionMode: 'NonIndexed',
  backoffLimit: '6',
  activeDeadlineSeconds: 'No limit',
  ttlSecondsAfterFinished: 'Never',
  startingDeadlineSeconds: 'No limit',
};

function Labelled({ of, labels }: { of: FieldRef; labels: Record<string, string> }) {
  return Object.entries(labels).map(([key, label]) => (
    <Field key={key} at={of.at(key)} label={label} placeholder={JOB_DEFAULTS[key]} />
  ));
}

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
      <Labelled of={job} labels={OF_JOB} />
      {path.length > 1 && <Labelled of={object.at('spec').as()} labels={OF_CRON_JOB} />}
      <StructFields at={job} except={[...Object.keys(OF_JOB), 'template']} />
    </>
  );
}
