import { parseCron, splitTimeZone } from '../../base/cron.ts';
import { dnsSubdomain, type Format } from '../../base/formats.ts';
import type { Gates } from '../../base/gates.ts';
import { byteLength } from '../../base/text.ts';
import { timeZoneNames } from '../../base/time-zones.ts';
import { nearest, quoted } from '../../base/wording.ts';
import { defaultPodTemplate } from '../../pod/defaults.ts';
import { dropGatedTemplateFields, isNewGeneration, warnAboutName } from '../../pod/workload.ts';
import { type Cursor, HERE, type Rule } from '../../rules/cursor.ts';
import type { Strategy } from '../../rules/strategy.ts';
import { inField } from '../../rules/within.ts';
import type {
  CronJob,
  CronJobSpec,
  JobSpec,
  JobTemplateSpec,
} from '../../schema/generated/types.ts';
import { defaultFailurePolicy } from './job-policies.ts';
import { validateJobSpec, warnAboutJobSpec } from './job-spec.ts';

const CONCURRENCY_POLICIES = ['Allow', 'Forbid', 'Replace'];
/** Leaves room for the 11 characters that the controller adds to name each Job. */
const MAX_NAME_LENGTH = 52;
const USE_TIME_ZONE = 'Put the time zone in timeZone, and not in the schedule.';

const cronJobName: Format = (name) =>
  byteLength(name) > MAX_NAME_LENGTH
    ? `The names of its Jobs are made from this one. Shorten it to at most ${MAX_NAME_LENGTH} characters.`
    : undefined;

function defaultCronJob({ spec }: CronJob, gates: Gates): void {
  spec.concurrencyPolicy ??= 'Allow';
  spec.suspend ??= false;
  spec.successfulJobsHistoryLimit ??= 3;
  spec.failedJobsHistoryLimit ??= 1;
  if (gates.CronJobConditionDefaults) defaultFailurePolicy(spec.jobTemplate.spec);
  defaultPodTemplate(spec.jobTemplate.spec.template, gates);
}

const dropFromJobTemplate: Rule<JobTemplateSpec, JobTemplateSpec | undefined> = (_job, at, old) => {
  at.field('spec', dropGatedTemplateFields, old?.spec);
};

const dropGated: Rule<CronJobSpec, CronJobSpec | undefined> = (_spec, at, old) => {
  at.field('jobTemplate', dropFromJobTemplate, old?.jobTemplate);
};

function fixesMovingTimeZone(text: string, at: Cursor<CronJobSpec>) {
  const { timeZone, schedule } = splitTimeZone(text);
  if (!timeZone) return undefined;
  const intents = [
    { op: 'set', path: at.pathTo('schedule'), value: schedule },
    { op: 'set', path: at.pathTo('timeZone'), value: timeZone },
  ] as const;
  return [{ title: 'Move it to timeZone', safe: false, intents }];
}

// Matches validateScheduleFormat. A schedule that already has a time zone in it may keep one.
const validateSchedule: Rule<CronJobSpec, CronJobSpec | undefined> = (
  { schedule, timeZone },
  at,
  old,
) => {
  if (!schedule) {
    return at.required('schedule', 'Say when to run, as in “0 3 * * *” for 03:00 each day.');
  }
  if (schedule.includes('TZ') && (!old?.schedule.includes('TZ') || timeZone !== undefined)) {
    return at.invalid('schedule', USE_TIME_ZONE, { fixes: fixesMovingTimeZone(schedule, at) });
  }
  const zone = splitTimeZone(schedule).timeZone;
  if (zone && zone !== 'Local' && !timeZoneNames().has(zone)) {
    return at.invalid('schedule', `${quoted(zone)} is not a time zone. ${USE_TIME_ZONE}`);
  }
  const parsed = parseCron(schedule);
  if (parsed.type === 'invalid') at.invalid('schedule', parsed.message);
};

const validateTimeZone: Rule<string> = (zone, at) => {
  if (timeZoneNames().has(zone)) return;
  const near = nearest(zone, timeZoneNames());
  const fixes = near
    ? [at.fixTo(HERE, near, near.toLowerCase() === zone.toLowerCase())]
    : undefined;
  at.invalid(
    HERE,
    `${quoted(zone)} is not a time zone. Use a name such as Europe/Paris or Etc/UTC.`,
    { fixes },
  );
};

// Matches ValidateJobTemplateSpec.
const validateEachJob: Rule<JobSpec, JobSpec | undefined> = (spec, at, old) => {
  validateJobSpec(spec, at, old);
  const message = 'The server makes a selector for each Job of a CronJob. Remove this.';
  if (spec.selector) {
    at.invalid('selector', message, { onKey: true, fixes: [at.fixRemoving('selector', true)] });
  }
  if (spec.manualSelector) {
    const fixes = [at.fixRemoving('manualSelector', true)];
    at.report('error', 'FieldValueNotSupported', 'manualSelector', message, { fixes });
  }
};

const validateJobTemplate: Rule<JobTemplateSpec, JobTemplateSpec | undefined> = (_job, at, old) => {
  at.field('spec', validateEachJob, old?.spec);
};

const validateSpec: Rule<CronJobSpec, CronJobSpec | undefined> = (spec, at, old) => {
  validateSchedule(spec, at, old);
  if (spec.timeZone !== old?.timeZone) at.field('timeZone', validateTimeZone);
  at.oneOf('concurrencyPolicy', CONCURRENCY_POLICIES);
  at.range('startingDeadlineSeconds', 0);
  at.range('successfulJobsHistoryLimit', 0);
  at.range('failedJobsHistoryLimit', 0);
  at.field('jobTemplate', validateJobTemplate, old?.jobTemplate);
};

const warnAboutSpec = inField('jobTemplate', inField('spec', warnAboutJobSpec));

export const cronJob: Strategy<CronJob> = {
  apiVersion: 'batch/v1',
  kind: 'CronJob',
  nameFormat: dnsSubdomain,
  freePrefixOnUpdate: true,
  generationFollows: [['spec']],
  defaults: defaultCronJob,
  prepare: (_next, old, _gates, at) => at.field('spec', dropGated, old?.spec),
  validate({ metadata: { name = '' } }, at, old) {
    at.field('spec', validateSpec, old?.spec);
    if (!old) at.check(['metadata', 'name'], name, cronJobName);
  },
  warnings(next, at, old) {
    if (!old) warnAboutName(next, at);
    if (isNewGeneration(next, old)) at.field('spec', warnAboutSpec);
    const { schedule } = next.spec;
    if (old && schedule.includes('TZ')) {
      at.as('spec.spec.schedule').warn(['spec', 'schedule'], USE_TIME_ZONE);
    }
  },
};
