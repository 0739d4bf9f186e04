import { dnsLabel, dnsSubdomain, labelValue } from '../../base/formats.ts';
import type { Gates } from '../../base/gates.ts';
import { isEmpty } from '../../base/json.ts';
import { samePath } from '../../base/path.ts';
import { selects } from '../../base/selectors.ts';
import { defaultPodTemplate } from '../../pod/defaults.ts';
import {
  dropGatedTemplateFields,
  echoCopiedLabels,
  echoFindings,
  isNewGeneration,
  requireSelectedLabels,
  SPEC,
  TEMPLATE_LABELS,
  validateSelector,
  warnAboutName,
} from '../../pod/workload.ts';
import type { Cursor, Rule } from '../../rules/cursor.ts';
import { withoutItems } from '../../rules/dropped-items.ts';
import { dropGatedFields, type GatedField } from '../../rules/gated-fields.ts';
import { leniencyFor, validateLabelSelector } from '../../rules/labels.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type { Job, JobSpec } from '../../schema/generated/types.ts';
import { validateTemplateChanges } from './job-suspension.ts';
import { defaultFailurePolicy } from './job-policies.ts';
import { validateJobSpec, warnAboutJobSpec } from './job-spec.ts';

const PREFIX = 'batch.kubernetes.io/';
const UID_LABEL = `${PREFIX}controller-uid`;
/** Stands for the uid that the cluster will assign. */
const NEW_UID = '00000000-0000-0000-0000-000000000000';
const NAME = ['metadata', 'name'];
const SELECTOR = ['spec', 'selector'];
const MAX_LABEL_LENGTH = 63;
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

const templateLabel = (key: string) => ['spec', ...TEMPLATE_LABELS, key];

/** The Job shares its labels with its template, so it also gets those that the server adds there. */
function adoptTemplateLabels({ metadata, spec }: Job): void {
  const { labels } = spec.template.metadata;
  if (labels && isEmpty(metadata.labels)) metadata.labels = labels;
}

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

function generatedLabels({ metadata }: Job, withPrefixed = true): Record<string, string> {
  const { name = '', uid = NEW_UID } = metadata;
  const plain = { 'controller-uid': uid, 'job-name': name };
  return withPrefixed ? { ...plain, [UID_LABEL]: uid, [`${PREFIX}job-name`]: name } : plain;
}

function generateSelector(job: Job): void {
  const labels = (job.spec.template.metadata.labels ??= {});
  for (const [key, value] of Object.entries(generatedLabels(job))) labels[key] ??= value;
  ((job.spec.selector ??= {}).matchLabels ??= {})[UID_LABEL] ??= NEW_UID;
  // The server does this as it reads the Job back, so a name too long for a label is refused only once.
  if (!labelValue(job.metadata.name ?? '')) adoptTemplateLabels(job);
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

// Matches validateGeneratedSelector.
function validateGeneratedSelector(job: Job, at: Cursor<Job>, old: Job | undefined): void {
  const { selector, manualSelector, template } = job.spec;
  if (manualSelector || !selector) return;
  const oldLabels = old?.spec.template.metadata.labels;
  const hadPrefixed =
    oldLabels?.[UID_LABEL] !== undefined && oldLabels[`${PREFIX}job-name`] !== undefined;
  const expected = generatedLabels(job, !old || hadPrefixed);
  const { labels = {} } = template.metadata;
  const wrong = Object.keys(expected).filter((key) => labels[key] !== expected[key]);
  const isForeign = !selects(selector, expected) && !at.refuses(selector, validateLabelSelector);
  // A Job copied from a cluster has all of these at once, and one fix clears them.
  const places = [...(isForeign ? [SELECTOR] : []), ...wrong.map(templateLabel)];
  const intents = places.map((path) => ({ op: 'remove', path }) as const);
  const fixes = old ? undefined : [{ title: 'Leave it to the server', safe: false, intents }];
  const remedy = old ? 'Restore it.' : 'Remove it, or set manualSelector: true.';
  if (isForeign)
    at.invalid(SELECTOR, `The server makes a Job’s selector. ${remedy}`, { onKey: true, fixes });
  wrong.forEach((key, index) => {
    const reason = labels[key] === undefined ? 'FieldValueRequired' : 'FieldValueInvalid';
    const echoOf = isForeign || index > 0 ? places[0] : undefined;
    const message = `The server sets the label ${key} itself. ${remedy}`;
    at.as(`spec.template.metadata.labels[${key}]`).report(
      'error',
      reason,
      templateLabel(key),
      message,
      { fixes, echoOf },
    );
  });
}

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
  if (spec.manualSelector) return;
  for (const finding of at.findings.slice(mark)) finding.echoOf ??= at.pathTo('selector');
};

/** The name goes into labels, and into the host names of an Indexed Job's pods. */
function validateName({ metadata: { name = '' }, spec }: Job, at: Cursor<Job>): void {
  const { completionMode, completions = 0, template } = spec;
  for (const key of ['job-name', `${PREFIX}job-name`]) {
    if (template.metadata.labels?.[key] !== name) continue;
    const label = templateLabel(key);
    const finding = at.findings.find(({ path }) => samePath(path, label));
    if (finding && name.length > MAX_LABEL_LENGTH && !dnsSubdomain(name)) {
      finding.path = NAME;
      finding.fixes = [
        at.fixTo(NAME, name.slice(0, MAX_LABEL_LENGTH).replace(/[-.]+$/, ''), false),
      ];
      finding.message = `A Job’s name becomes a label of its pods. Shorten it to at most ${MAX_LABEL_LENGTH} characters.`;
    }
    echoFindings(at, label, NAME);
    echoFindings(at, ['metadata', 'labels', key], NAME);
  }
  const fault =
    completionMode === 'Indexed' && completions > 0 && dnsLabel(`${name}-${completions - 1}`);
  if (fault)
    at.invalid(
      NAME,
      `The last pod’s host name would be this name plus -${completions - 1}. ${fault}`,
    );
}

function validate(job: Job, at: Cursor<Job>, old?: Job): void {
  echoCopiedLabels(job, at);
  validateGeneratedSelector(job, at, old);
  at.field('spec', validateSpec, old?.spec);
  validateName(job, at);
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
  generationFollows: SPEC,
  defaults: defaultJob,
  prepare(next, old, _gates, at) {
    if (!old && !next.spec.manualSelector) generateSelector(next);
    at.field('spec', dropGated, old?.spec);
  },
  validate,
  validateUpdate(next, old, at) {
    validate(next, at, old);
    at.field('spec', validateChanges, old);
  },
  warnings(next, at, old) {
    if (!old) warnAboutName(next, at);
    if (isNewGeneration(next, old)) at.field('spec', warnAboutJobSpec);
  },
};
