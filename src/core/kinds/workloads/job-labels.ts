// The selector and the labels that the server makes for a Job.
import { dnsSubdomain, labelValue } from '../../base/formats.ts';
import { isEmpty } from '../../base/json.ts';
import { samePath } from '../../base/path.ts';
import { hasLabels, selects } from '../../base/selectors.ts';
import { echoFindings } from '../../pod/echoes.ts';
import { TEMPLATE_LABELS } from '../../pod/workload.ts';
import type { Cursor, Rule } from '../../rules/cursor.ts';
import { validateLabelSelector } from '../../rules/labels.ts';
import type { Job } from '../../schema/generated/types.ts';

const UID_LABEL = 'batch.kubernetes.io/controller-uid';
const NAME_LABEL = 'batch.kubernetes.io/job-name';
/** Stands for the uid that the cluster will assign. */
const NEW_UID = '00000000-0000-0000-0000-000000000000';
const NAME = ['metadata', 'name'];
const SELECTOR = ['spec', 'selector'];
const MAX_LABEL_LENGTH = 63;

const templateLabel = (key: string) => ['spec', ...TEMPLATE_LABELS, key];

/** The Job shares its labels with its template, so it also gets those that the server adds there. */
export function adoptTemplateLabels({ metadata, spec }: Job): void {
  const { labels } = spec.template.metadata;
  if (labels && isEmpty(metadata.labels)) metadata.labels = labels;
}

/** A Job that was stored before the prefixed labels existed goes without them. */
function generatedLabels({ metadata }: Job, old?: Job): Record<string, string> {
  const { name = '', uid = NEW_UID } = metadata;
  const stored = old?.spec.template.metadata.labels;
  return old && (stored?.[UID_LABEL] === undefined || stored[NAME_LABEL] === undefined)
    ? { 'controller-uid': uid, 'job-name': name }
    : { 'controller-uid': uid, 'job-name': name, [UID_LABEL]: uid, [NAME_LABEL]: name };
}

export function generateSelector(job: Job): void {
  const labels = (job.spec.template.metadata.labels ??= {});
  for (const [key, value] of Object.entries(generatedLabels(job))) labels[key] ??= value;
  ((job.spec.selector ??= {}).matchLabels ??= {})[UID_LABEL] ??= NEW_UID;
  // The server does this as it reads the Job back, so a name too long for a label is refused only once.
  if (!labelValue(job.metadata.name ?? '')) adoptTemplateLabels(job);
}

/** Matches validateGeneratedSelector. */
export const validateGeneratedSelector: Rule<Job, Job | undefined> = (job, at, old) => {
  const { selector, manualSelector, template } = job.spec;
  if (manualSelector || !selector) return;
  const expected = generatedLabels(job, old);
  const { labels } = template.metadata;
  const isForeign = !selects(selector, expected) && !at.refuses(selector, validateLabelSelector);
  if (!isForeign && hasLabels(labels, expected)) return;

  // A Job copied from a cluster has all of these at once, and one fix clears them.
  const wrong = Object.keys(expected).filter((key) => labels?.[key] !== expected[key]);
  const places = [...(isForeign ? [SELECTOR] : []), ...wrong.map(templateLabel)];
  const intents = places.map((path) => ({ op: 'remove', path }) as const);
  const fixes = old ? undefined : [{ title: 'Leave it to the server', safe: false, intents }];
  const remedy = old ? 'Restore it.' : 'Remove it, or set manualSelector: true.';
  if (isForeign) {
    at.invalid(SELECTOR, `The server makes a Job’s selector. ${remedy}`, { onKey: true, fixes });
  }
  wrong.forEach((key, index) => {
    const field = `spec.template.metadata.labels[${key}]`;
    const reason = labels?.[key] === undefined ? 'FieldValueRequired' : 'FieldValueInvalid';
    const message = `The server sets the label ${key} itself. ${remedy}`;
    const echoOf = isForeign || index > 0 ? places[0] : undefined;
    at.as(field).report('error', reason, templateLabel(key), message, { fixes, echoOf });
  });
};

/** What is wrong with a label that holds the Job's name is shown at the name. */
export function blameNameForLabels({ metadata: { name = '' }, spec }: Job, at: Cursor<Job>): void {
  if (!at.hasErrorsSince(0)) return;
  for (const key of ['job-name', NAME_LABEL]) {
    if (spec.template.metadata.labels?.[key] !== name) continue;
    const label = templateLabel(key);
    const finding = at.findings.find(({ path }) => samePath(path, label));
    if (finding && name.length > MAX_LABEL_LENGTH && !dnsSubdomain(name)) {
      const shorter = name.slice(0, MAX_LABEL_LENGTH).replace(/[-.]+$/, '');
      finding.path = NAME;
      finding.fixes = [at.fixTo(NAME, shorter, false)];
      finding.message = `A Job’s name becomes a label of its pods. Shorten it to at most ${MAX_LABEL_LENGTH} characters.`;
    }
    echoFindings(at, label, NAME);
    echoFindings(at, ['metadata', 'labels', key], NAME);
  }
}
