// The rules that a Job shares with the job template of a CronJob.
import { byteLength } from '../../base/text.ts';
import { supersede } from '../../pod/echoes.ts';
import { validatePodTemplate } from '../../pod/validate.ts';
import { RESTART_POLICY, warnAboutTemplate } from '../../pod/workload.ts';
import type { Rule } from '../../rules/cursor.ts';
import { leaveUnchecked } from '../../rules/gated-fields.ts';
import type { JobSpec } from '../../schema/generated/types.ts';
import { controllerName } from '../references.ts';
import { validateFailurePolicy, validateSuccessPolicy } from './job-policies.ts';

const COUNTS = [
  'parallelism',
  'completions',
  'activeDeadlineSeconds',
  'backoffLimit',
  'ttlSecondsAfterFinished',
  'backoffLimitPerIndex',
  'maxFailedIndexes',
] as const;
const MODES = ['NonIndexed', 'Indexed'];
const INDEXED_SETTINGS = ['backoffLimitPerIndex', 'maxFailedIndexes', 'successPolicy'] as const;
const REPLACEMENT_POLICIES = ['TerminatingOrFailed', 'Failed'];
const ONLY_FAILED = ['Failed'];
const RESTART_POLICIES = ['OnFailure', 'Never'];
/** Beyond this many indexes, their list might not fit in the Job's status. */
const MANY_INDEXES = 100_000;
const MOST_WITH_MANY_INDEXES = 10_000;

const validateIndexed: Rule<JobSpec> = (spec, at) => {
  const { completions, backoffLimitPerIndex, maxFailedIndexes } = spec;
  if (completions === undefined) {
    at.required('completions', 'An Indexed Job needs a number of completions.');
  }
  const hasMany = (completions ?? 0) > MANY_INDEXES && backoffLimitPerIndex !== undefined;
  const most = hasMany ? MOST_WITH_MANY_INDEXES : MANY_INDEXES;
  if ((spec.parallelism ?? 0) > most) at.range('parallelism', 0, most);
  const mostFailed = Math.min(most, completions ?? most);
  if (maxFailedIndexes !== undefined && maxFailedIndexes > mostFailed) {
    at.range('maxFailedIndexes', 0, mostFailed);
  }
  if (hasMany && maxFailedIndexes === undefined) {
    at.required(
      'maxFailedIndexes',
      `With more than ${MANY_INDEXES} completions, set maxFailedIndexes too.`,
    );
  }
  at.field('successPolicy', validateSuccessPolicy, spec);
};

const refuseIndexedSettings: Rule<JobSpec> = (spec, at) => {
  const isUnknownMode = !MODES.includes(spec.completionMode ?? 'NonIndexed');
  for (const key of INDEXED_SETTINGS) {
    if (spec[key] === undefined || (isUnknownMode && key !== 'successPolicy')) continue;
    const fixes = [
      { ...at.fixTo('completionMode', 'Indexed', false), title: 'Make the Job Indexed' },
    ];
    at.invalid(key, 'This needs completionMode: Indexed.', { onKey: true, fixes });
  }
};

const validateRestartPolicy: Rule<JobSpec> = ({ template, podFailurePolicy }, at) => {
  const { restartPolicy = 'Always' } = template.spec;
  if (restartPolicy === 'Always') {
    const choices = podFailurePolicy ? ['Never'] : RESTART_POLICIES;
    const fixes = choices.map((choice) => ({
      ...at.fixTo(RESTART_POLICY, choice, false),
      title: `Use ${choice}`,
    }));
    at.required(RESTART_POLICY, 'A Job’s pods must end. Set restartPolicy to OnFailure or Never.', {
      fixes,
    });
  } else if (!RESTART_POLICIES.includes(restartPolicy)) {
    supersede(at, RESTART_POLICY);
    at.unsupported(RESTART_POLICY, restartPolicy, RESTART_POLICIES);
  } else if (podFailurePolicy && restartPolicy !== 'Never') {
    const fixes = [at.fixTo(RESTART_POLICY, 'Never', false)];
    at.invalid(RESTART_POLICY, 'A podFailurePolicy works only with Never.', { fixes });
  }
};

/** Matches validateJobSpec. */
export const validateJobSpec: Rule<JobSpec, JobSpec | undefined> = (spec, at, old) => {
  for (const key of COUNTS) at.range(key, 0);
  if (spec.maxFailedIndexes !== undefined && spec.backoffLimitPerIndex === undefined) {
    at.required('backoffLimitPerIndex', 'maxFailedIndexes needs backoffLimitPerIndex. Set that.');
  }
  if (spec.managedBy !== undefined) {
    at.filled('managedBy', 'Name the controller, or remove managedBy.', controllerName);
    if (byteLength(spec.managedBy) > 63) at.tooLong('managedBy', 'Use at most 63 characters.');
  }
  at.field('scheduling', leaveUnchecked);
  at.oneOf('completionMode', MODES);
  if (spec.completionMode === 'Indexed') validateIndexed(spec, at);
  else refuseIndexedSettings(spec, at);
  at.field('podFailurePolicy', validateFailurePolicy, spec);
  at.oneOf('podReplacementPolicy', spec.podFailurePolicy ? ONLY_FAILED : REPLACEMENT_POLICIES);
  at.field('template', validatePodTemplate, old && { old: old.template });
  validateRestartPolicy(spec, at);
};

/** Matches WarningsForJobSpec. */
export const warnAboutJobSpec: Rule<JobSpec> = (spec, at) => {
  const { completionMode, completions = 0, parallelism = 0 } = spec;
  if (
    completionMode === 'Indexed' &&
    completions > MANY_INDEXES &&
    parallelism > MOST_WITH_MANY_INDEXES
  ) {
    const message = `With so many completions, the Job may lose track of its indexes. Use at most ${MOST_WITH_MANY_INDEXES}.`;
    at.as('').warn('parallelism', message);
  }
  warnAboutTemplate(spec, at);
};
