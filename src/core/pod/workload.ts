// What the kinds that stamp out pods from a template have in common.
import { dnsLabel } from '../base/formats.ts';
import type { Path } from '../base/path.ts';
import type { Cursor, Rule } from '../rules/cursor.ts';
import { generatedName } from '../rules/metadata.ts';
import type { KubernetesObject } from '../rules/strategy.ts';
import type { PodTemplateSpec } from '../schema/generated/types.ts';
import { echoFindings, supersede } from './echoes.ts';
import { dropGatedPodFields } from './gated-fields.ts';
import { validatePodTemplate } from './validate.ts';
import { warnAboutPod } from './warnings.ts';

export type TemplatedSpec = { template?: PodTemplateSpec };
type Workload = KubernetesObject & { spec: TemplatedSpec };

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

/** An object with no labels takes those of its template, and the server then refuses a bad one twice. */
export function echoCopiedLabels({ metadata, spec }: Workload, at: Cursor<Workload>): void {
  if (metadata.labels && metadata.labels === spec.template?.metadata.labels) {
    echoFindings(at, ['metadata', 'labels'], ['spec', ...TEMPLATE_LABELS]);
  }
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
