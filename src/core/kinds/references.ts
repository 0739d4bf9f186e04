import { dnsSubdomain, type Format, pathSegment } from '../base/formats.ts';
import type { Rule } from '../rules/cursor.ts';

/** A reference to another object. Its kind and name become parts of a URL. */
export const validateReference: Rule<{ kind: string; name: string }> = (_reference, at) => {
  at.filled('kind', 'Give the kind of the object that this refers to.', pathSegment);
  at.filled('name', 'Give the name of the object that this refers to.', pathSegment);
};

export const validateGroupReference: Rule<{ apiGroup?: string; kind: string; name: string }> = (
  reference,
  at,
) => {
  at.format('apiGroup', dnsSubdomain);
  validateReference(reference, at);
};

/** Matches IsDomainPrefixedPath. */
export const controllerName: Format = (name) => {
  const [, domain] = /^([^/]+)\/[-\w/.~%!$&'()*+,;=:]+$/.exec(name) ?? [];
  return domain
    ? dnsSubdomain(domain)
    : 'Use a domain, a slash and a name, as in example.com/controller.';
};
