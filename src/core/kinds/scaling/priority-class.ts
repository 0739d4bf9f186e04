import { dnsSubdomain } from '../../base/formats.ts';
import { PREEMPTION_POLICIES } from '../../base/well-known.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type { PriorityClass } from '../../schema/generated/types.ts';

const HIGHEST_USER_PRIORITY = 1_000_000_000;
export const SYSTEM_PRIORITIES = new Map([
  ['system-cluster-critical', 2_000_000_000],
  ['system-node-critical', 2_000_001_000],
]);

export const priorityClass: Strategy<PriorityClass> = {
  apiVersion: 'scheduling.k8s.io/v1',
  kind: 'PriorityClass',
  nameFormat: dnsSubdomain,
  freePrefixOnUpdate: true,
  generationFollows: [],
  defaults(next) {
    next.preemptionPolicy ??= 'PreemptLowerPriority';
  },
  validate({ metadata: { name = '' }, value, globalDefault }, at) {
    if (name.startsWith('system-')) {
      if (SYSTEM_PRIORITIES.get(name) !== value || globalDefault) {
        const message =
          'Names that start with system- belong to the built-in classes. Use another.';
        at.forbidden(['metadata', 'name'], message);
      }
    } else if (value > HIGHEST_USER_PRIORITY) {
      at.forbidden('value', `Use at most ${HIGHEST_USER_PRIORITY}. Higher values are reserved.`);
    }
    at.requireOneOf('preemptionPolicy', PREEMPTION_POLICIES);
  },
  validateUpdate(next, old, at) {
    if (next.value !== old.value) {
      const message = `The value cannot change from ${old.value}. Restore it, or delete and recreate the class.`;
      at.forbidden('value', message);
    }
    at.immutable('preemptionPolicy', old.preemptionPolicy);
  },
};
