import { dnsSubdomain } from '../../base/formats.ts';
import type { Rule } from '../../rules/cursor.ts';
import { dropGatedFields, type GatedField, leaveUnchecked } from '../../rules/gated-fields.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type { DeviceClass, DeviceClassSpec } from '../../schema/generated/types.ts';
import { atMost, MOST_ITEMS, validateConfiguration, validateSelectors } from './selectors.ts';

const GATED: GatedField[] = [
  { gate: 'DRAExtendedResource', patterns: [['spec', 'extendedResourceName']] },
];

const validateSpec: Rule<DeviceClassSpec> = (_spec, at) => {
  at.field('selectors', validateSelectors);
  at.field('config', atMost(MOST_ITEMS, validateConfiguration));
  at.field('extendedResourceName', leaveUnchecked);
};

export const deviceClass: Strategy<DeviceClass> = {
  apiVersion: 'resource.k8s.io/v1',
  kind: 'DeviceClass',
  nameFormat: dnsSubdomain,
  generationFollows: [['spec']],
  prepare: (next, old, _gates, at) => dropGatedFields(GATED, next, old, at),
  validate: (_next, at) => at.field('spec', validateSpec),
};
