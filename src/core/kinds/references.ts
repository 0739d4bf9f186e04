import { dnsSubdomain, pathSegment } from '../base/formats.ts';
import type { Rule } from '../rules/cursor.ts';

/** A reference to another object. Its kind and name become parts of a URL. */
export const validateReference: Rule<{ kind: string; name: string }> = (_reference, at) => {
  for (const key of ['kind', 'name'] as const) {
    at.filled(key, `Give the ${key} of the object that this refers to.`, pathSegment);
  }
};

export const validateGroupReference: Rule<{ apiGroup?: string; kind: string; name: string }> = (
  reference,
  at,
) => {
  at.format('apiGroup', dnsSubdomain);
  validateReference(reference, at);
};
