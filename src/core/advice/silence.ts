import type { Named } from './member.ts';

/** The entry of the `silence` option that hides one rule for one object. */
export function silenceFor(rule: string, object: Omit<Named, 'apiVersion'>) {
  return `${rule}:${[object.kind, object.namespace, object.name].filter(Boolean).join('/')}`;
}
