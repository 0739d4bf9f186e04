// What the kinds that stamp out pods from a template have in common.
import type { Fix } from '../base/finding.ts';
import { dnsLabel } from '../base/formats.ts';
import { isEmpty, own } from '../base/json.ts';
import { type Path, startsWith } from '../base/path.ts';
import { isEmptySelector, selects } from '../base/selectors.ts';
import type { Cursor, Rule } from '../rules/cursor.ts';
import { type SelectorLeniency, validateLabelSelector } from '../rules/labels.ts';
import { generatedName } from '../rules/metadata.ts';
import type { KubernetesObject } from '../rules/strategy.ts';
import type { LabelSelector, PodTemplateSpec } from '../schema/generated/types.ts';
import { dropGatedPodFields } from './gated-fields.ts';
import { validatePodTemplate } from './validate.ts';
import { warnAboutPod } from './warnings.ts';

export type TemplatedSpec = { template?: PodTemplateSpec };
export type SelectingSpec = { selector?: LabelSelector; template: PodTemplateSpec };
type Workload = KubernetesObject & { spec: TemplatedSpec };

export const SPEC = [['spec']];
export const TEMPLATE_LABELS: Path = ['template', 'metadata', 'labels'];
export const RESTART_POLICY: Path = ['template', 'spec', 'restartPolicy'];
const DEADLINE: Path = ['template', 'spec', 'activeDeadlineSeconds'];

export const dropGatedTemplateFields: Rule<TemplatedSpec, TemplatedSpec | undefined> = (
  _spec,
  at,
  old,
) => {
  at.field('template', dropGatedPodFields, old?.template);
};

export function prepareWorkload(
  _next: Workload,
  old: Workload | undefined,
  _gates: unknown,
  at: Cursor<Workload>,
): void {
  at.field('spec', dropGatedTemplateFields, old?.spec);
}

function fixCopyingLabels({ template }: SelectingSpec, at: Cursor<unknown>): Fix[] | undefined {
  const value = template.metadata.labels;
  if (!value || isEmpty(value)) return undefined;
  const intents = [{ op: 'set', path: at.pathTo(['selector', 'matchLabels']), value }] as const;
  return [{ title: 'Select the template’s labels', safe: true, intents }];
}

const NEEDS_SELECTOR =
  'Say which pods belong to this object: put the template’s labels in selector.matchLabels.';

/** The selector must pick the pods that the template makes. `matchLabels` is where its labels are written. */
export function requireSelectedLabels(
  { selector, template }: SelectingSpec,
  at: Cursor<TemplatedSpec>,
  matchLabels: Path = ['selector', 'matchLabels'],
): void {
  const { labels } = template.metadata;
  if (selects(selector, labels)) return;
  if (!selector) {
    const details = { echoOf: at.pathTo(['selector']), fixes: fixCopyingLabels({ template }, at) };
    return at.as('template.metadata.labels').invalid(['selector'], NEEDS_SELECTOR, details);
  }
  const lacking = Object.entries(selector.matchLabels ?? {}).filter(
    ([key, value]) => own(labels, key) !== value,
  );
  const [key, value] = lacking[0] ?? [];
  at.as('template.metadata.labels');
  if (key === undefined) {
    return at.invalid(
      ['selector', 'matchExpressions'],
      'The template’s labels do not meet these expressions. Change one side.',
      { onKey: true },
    );
  }
  const actual = own(labels, key);
  const fixes: Fix[] = [
    {
      title:
        actual === undefined ? 'Add the label to the template' : 'Use this value in the template',
      safe: lacking.every(([name]) => own(labels, name) === undefined),
      intents: lacking.map(([name, wanted]) => ({
        op: 'set',
        path: at.pathTo([...TEMPLATE_LABELS, name]),
        value: wanted,
      })),
    },
  ];
  if (actual !== undefined) fixes.unshift(at.fixTo([...matchLabels, key], actual, false));
  const has = actual === undefined ? 'no such label' : `${key}: ${actual}`;
  const message = `The selector asks for ${key}: ${value}, but the template has ${has}. Make them agree.`;
  at.invalid([...matchLabels, key], message, { fixes });
}

/** Says whether the server can use the selector. If not, it does not compare it with the template. */
export function validateSelector(
  spec: SelectingSpec,
  at: Cursor<SelectingSpec>,
  leniency?: SelectorLeniency,
): boolean {
  const mark = at.findings.length;
  at.field('selector', validateLabelSelector, leniency);
  return leniency ? !at.refuses(spec.selector, validateLabelSelector) : !at.hasErrorsSince(mark);
}

export function refuseEmptySelector(spec: SelectingSpec, at: Cursor<SelectingSpec>): void {
  if (spec.selector && isEmptySelector(spec.selector)) {
    at.invalid('selector', NEEDS_SELECTOR, { fixes: fixCopyingLabels(spec, at) });
  }
}

/** For ReplicaSets and their like. Says whether the server goes on to look at the template. */
export function validateOwnSelector(spec: SelectingSpec, at: Cursor<SelectingSpec>): boolean {
  if (!spec.selector)
    at.required('selector', NEEDS_SELECTOR, { fixes: fixCopyingLabels(spec, at) });
  refuseEmptySelector(spec, at);
  const isUsable = validateSelector(spec, at);
  if (isUsable) requireSelectedLabels(spec, at);
  else at.invalid('selector', 'This selector cannot be used.', { echoOf: at.pathTo('selector') });
  return isUsable;
}

/** The pods of such a kind run until they are replaced. */
export function requireLongRunning({ spec }: PodTemplateSpec, at: Cursor<TemplatedSpec>): void {
  if (spec.restartPolicy !== 'Always') {
    const message =
      'These pods must keep running, so only Always is allowed. For work that ends, use a Job.';
    const fixes = [
      at.fixTo(RESTART_POLICY, 'Always', spec.restartPolicy?.toLowerCase() === 'always'),
    ];
    supersede(at, RESTART_POLICY);
    at.report('error', 'FieldValueNotSupported', RESTART_POLICY, message, { fixes });
  }
  if (spec.activeDeadlineSeconds !== undefined) {
    const message =
      'These pods must keep running, so they take no deadline. For work that ends, use a Job.';
    supersede(at, DEADLINE);
    at.forbidden(DEADLINE, message, { fixes: [at.fixRemoving(DEADLINE, false)] });
  }
}

/** Makes echoes of the findings so far at or under `path`, for a mistake that is better shown at `origin`. */
export function echoFindings(at: Cursor<unknown>, path: Path, origin: Path): void {
  for (const finding of at.findings) {
    if (finding.source === 'error' && startsWith(finding.path, path)) finding.echoOf = origin;
  }
}

/** An object with no labels takes those of its template, and the server then refuses a bad one twice. */
export function echoCopiedLabels({ metadata, spec }: Workload, at: Cursor<Workload>): void {
  if (metadata.labels && metadata.labels === spec.template?.metadata.labels) {
    echoFindings(at, ['metadata', 'labels'], ['spec', ...TEMPLATE_LABELS]);
  }
}

/** What the pod's own rules said about a field gives way to the narrower rule that is reported next. */
export function supersede(at: Cursor<unknown>, where: Path): void {
  echoFindings(at, at.pathTo(where), at.pathTo(where));
}

/** Matches ValidatePodTemplateSpecForReplicaSet. */
export function validateLongRunningTemplate(
  template: PodTemplateSpec,
  at: Cursor<TemplatedSpec>,
  old: TemplatedSpec | undefined,
): void {
  at.field('template', validatePodTemplate, old && { old: old.template });
  requireLongRunning(template, at);
}

export function warnAboutName({ metadata }: KubernetesObject, at: Cursor<KubernetesObject>): void {
  const { name = '', generateName } = metadata;
  const fault = name && dnsLabel(name);
  if (!fault) return;
  const key = generateName && name === generatedName(generateName) ? 'generateName' : 'name';
  const message = `Host names of pods are made from this name, and may not come out as you expect. ${fault}`;
  at.as('metadata.name').warn(['metadata', key], message);
}

/** On an update, the server warns about the template only if the object enters a new generation. */
export const isNewGeneration = (next: KubernetesObject, old: KubernetesObject | undefined) =>
  !old || next.metadata.generation !== old.metadata.generation;

export const warnAboutTemplate: Rule<TemplatedSpec> = (_spec, at) => {
  at.field('template', warnAboutPod, 'template');
};

export function warnAboutWorkload(
  next: Workload,
  at: Cursor<Workload>,
  old: Workload | undefined,
): void {
  if (!old) warnAboutName(next, at);
  if (isNewGeneration(next, old)) at.field('spec', warnAboutTemplate);
}
