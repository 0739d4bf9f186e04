import { dnsSubdomain } from '../../base/formats.ts';
import { defaultPodTemplate } from '../../pod/defaults.ts';
import { validatePodTemplate } from '../../pod/validate.ts';
import { dropGatedTemplateFields, isNewGeneration, warnAboutTemplate } from '../../pod/workload.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type { PodTemplate } from '../../schema/generated/types.ts';

export const podTemplate: Strategy<PodTemplate> = {
  apiVersion: 'v1',
  kind: 'PodTemplate',
  nameFormat: dnsSubdomain,
  freePrefixOnUpdate: true,
  generationFollows: [['template']],
  defaults: ({ template }, gates) => defaultPodTemplate(template, gates),
  prepare: (next, old, _gates, at) => dropGatedTemplateFields(next, at, old),
  validate: (_next, at, old) => at.field('template', validatePodTemplate, { old: old?.template }),
  warnings(next, at, old) {
    if (isNewGeneration(next, old)) warnAboutTemplate(next, at);
  },
};
