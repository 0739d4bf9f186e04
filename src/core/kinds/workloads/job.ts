import { dnsLabel, dnsSubdomain } from '../../base/formats.ts';
import type { Gates } from '../../base/gates.ts';
import { defaultPodTemplate } from '../../pod/defaults.ts';
import { requireSelectedLabels, validateSelector } from '../../pod/workload-selector.ts';
import {
  dropGatedTemplateFields,
  echoCopiedLabels,
  isNewGeneration,
  warnAboutName,
} from '../../pod/workload.ts';
import type { Cursor, Rule } from '../../rules/cursor.ts';
import { withoutItems } from '../../rules/dropped-items.ts';
import { dropGatedFields, type GatedField } from '../../rules/gated-fields.ts';
import { leniencyFor } from '../../rules/labels.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type { Job, JobSpec } from '../../schema/generated/types.ts';
import {
  adoptTemplateLabels,
  blameNameForLabels,
  generateSelector,
  validateGeneratedSelector,
} from './job-labels.ts';
import { defaultFailurePolicy } from './job-policies.ts';
import { validateJobSpec, warnAboutJobSpec } from './job-spec.ts';
import { validateTemplateChanges } from './job-suspension.ts';

const FROZEN = [
  'selector',
  'completionMode',
  'podFailurePolicy',
  'backoffLimitPerIndex',
  'managedBy',
  'successPolicy',
] as const;

/** Dropped on create only: an update that still has it is refused as a change. */
const GATED_ON_CREATE: readonly GatedField[] = [
  { gate: 'JobManagedBy', patterns: [['managedBy']] },
];

const GATED_FIELDS: readonly GatedField[] = [
  { gate: 'JobSuccessPolicy', patterns: [['successPolicy']] },
  { gate: 'JobPodReplacementPolicy', patterns: [['podReplacementPolicy']] },
  { gate: 'JobBackoffLimitPerIndex', patterns: [[['backoffLimitPerIndex', 'maxFailedIndexes']]] },
  { gate: 'WorkloadWithJob', patterns: [['scheduling']] },
];

function defaultJob(job: Job, gates: Gates): void {
  const { spec } = job;
  if (spec.parallelism === undefined) spec.completions ??= 1;
  spec.parallelism ??= 1;
  spec.backoffLimit ??= spec.backoffLimitPerIndex === undefined ? 6 : 2 ** 31 - 1;
  spec.completionMode ??= 'NonIndexed';
  spec.suspend ??= false;
  spec.manualSelector ??= false;
  defaultFailurePolicy(spec);
  if (gates.JobPodReplacementPolicy) {
    spec.podReplacementPolicy ??= spec.podFailurePolicy ? 'Failed' : 'TerminatingOrFailed';
  }
  adoptTemplateLabels(job);
  defaultPodTemplate(spec.template, gates);
}

const dropGated: Rule<JobSpec, JobSpec | undefined> = (spec, at, old) => {
  if (!old) dropGatedFields(GATED_ON_CREATE, spec, old, at);
  dropGatedFields(GATED_FIELDS, spec, old, at);
  const policy = spec.podFailurePolicy;
  if (
    policy?.rules &&
    !at.gates.JobBackoffLimitPerIndex &&
    old?.backoffLimitPerIndex === undefined
  ) {
    policy.rules = withoutItems(policy.rules, ({ action }) => action === 'FailIndex');
  }
  dropGatedTemplateFields(spec, at, old);
};

const validateSpec: Rule<JobSpec, JobSpec | undefined> = (spec, at, old) => {
  validateJobSpec(spec, at, old);
  if (!spec.selector) {
    const remedy = old
      ? 'Keep the selector that the Job has.'
      : 'Add one, or remove manualSelector.';
    at.required('selector', `This Job needs a selector. ${remedy}`);
  }
  const mark = at.findings.length;
  if (validateSelector(spec, at, leniencyFor(old?.selector))) requireSelectedLabels(spec, at);
  if (spec.manualSelector || at.findings.length === mark) return;
  for (const finding of at.findings.slice(mark)) finding.echoOf ??= at.pathTo('selector');
};

function validateLastHostName({ metadata: { name = '' }, spec }: Job, at: Cursor<Job>): void {
  const last = (spec.completions ?? 0) - 1;
  const fault = spec.completionMode === 'Indexed' && last >= 0 && dnsLabel(`${name}-${last}`);
  if (!fault) return;
  const message = `The last pod’s host name would be this name plus -${last}. ${fault}`;
  at.invalid(['metadata', 'name'], message);
}

// Matches ValidateJobSpecUpdate.
const validateChanges: Rule<JobSpec, Job> = (spec, at, old) => {
  for (const key of FROZEN) at.immutable(key, old.spec[key]);
  validateTemplateChanges(spec, at, old);
  const { completions, parallelism } = spec;
  if (spec.completionMode !== 'Indexed') {
    at.immutable('completions', old.spec.completions);
  } else if (
    completions !== undefined &&
    completions !== old.spec.completions &&
    completions !== parallelism
  ) {
    at.invalid(
      'completions',
      'This can change only together with parallelism. Set both to the same number.',
    );
  }
};

export const job: Strategy<Job> = {
  apiVersion: 'batch/v1',
  kind: 'Job',
  nameFormat: dnsSubdomain,
  generationFollows: [['spec']],
  defaults: defaultJob,
  prepare(next, old, _gates, at) {
    if (!old && !next.spec.manualSelector) generateSelector(next);
    at.field('spec', dropGated, old?.spec);
  },
  validate(next, at, old) {
    echoCopiedLabels(next, at);
    validateGeneratedSelector(next, at, old);
    at.field('spec', validateSpec, old?.spec);
    blameNameForLabels(next, at);
    validateLastHostName(next, at);
    if (old) at.field('spec', validateChanges, old);
  },
  warnings(next, at, old) {
    if (!old) warnAboutName(next, at);
    if (isNewGeneration(next, old)) at.field('spec', warnAboutJobSpec);
  },
};
