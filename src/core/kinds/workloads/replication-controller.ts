import { dnsSubdomain } from '../../base/formats.ts';
import { isEmpty } from '../../base/json.ts';
import { defaultPodTemplate } from '../../pod/defaults.ts';
import { requireSelectedLabels } from '../../pod/workload-selector.ts';
import {
  echoCopiedLabels,
  isNewGeneration,
  prepareWorkload,
  validateLongRunningTemplate,
  warnAboutTemplate,
  warnAboutWorkload,
} from '../../pod/workload.ts';
import { Cursor, type Rule } from '../../rules/cursor.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type {
  ReplicationController,
  ReplicationControllerSpec as Spec,
} from '../../schema/generated/types.ts';

const validateSpec: Rule<Spec, Spec | undefined> = ({ selector, template }, at, old) => {
  at.range('replicas', 0);
  at.range('minReadySeconds', 0);
  if (isEmpty(selector)) {
    const echoOf = template ? undefined : at.pathTo('template');
    at.required('selector', 'Give the template labels, by which this object finds its pods.', {
      echoOf,
    });
  }
  if (!template) return at.required('template', 'Describe the pods to run, in template.');
  requireSelectedLabels({ selector: { matchLabels: selector }, template }, at, ['selector']);
  validateLongRunningTemplate(template, at, old);
};

/** On an update, the server warns about the template that is being replaced. */
function warnAboutStoredTemplate(
  old: ReplicationController,
  at: Cursor<ReplicationController>,
): void {
  const stored = new Cursor(old, undefined, at.gates);
  stored.field('spec', warnAboutTemplate);
  for (const { field, path, message } of stored.findings) {
    at.as(field).warn(path, `About the template as it is stored: ${message}`);
  }
}

export const replicationController: Strategy<ReplicationController> = {
  apiVersion: 'v1',
  kind: 'ReplicationController',
  nameFormat: dnsSubdomain,
  generationFollows: [['spec']],
  defaults({ metadata, spec }, gates) {
    spec.replicas ??= 1;
    if (!spec.template) return;
    defaultPodTemplate(spec.template, gates);
    const { labels } = spec.template.metadata;
    if (labels && isEmpty(spec.selector)) spec.selector = labels;
    if (labels && isEmpty(metadata.labels)) metadata.labels = labels;
  },
  prepare: prepareWorkload,
  validate(next, at, old) {
    echoCopiedLabels(next, at);
    at.field('spec', validateSpec, old?.spec);
  },
  warnings(next, at, old) {
    if (!old) warnAboutWorkload(next, at, old);
    else if (isNewGeneration(next, old)) warnAboutStoredTemplate(old, at);
  },
};
