import type { Identity } from '../schema/identity.ts';

/** The entry of the `silence` option that hides one rule for one object. */
export function silenceFor(rule: string, object: Omit<Identity, 'apiVersion'>) {
  return `${rule}:${[object.kind, object.namespace, object.name].filter(Boolean).join('/')}`;
}
