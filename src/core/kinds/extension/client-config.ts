// How the server reaches a webhook, for admission and for conversion alike.
import { dnsLabelStartingWithLetter, dnsSubdomain } from '../../base/formats.ts';
import { parseRequestUri } from '../../base/go/url.ts';
import { HERE, type Rule } from '../../rules/cursor.ts';
import type * as Api from '../../schema/generated/types.ts';

const REVIEW_VERSIONS = ['v1', 'v1beta1'];

// Matches ValidateWebhookURL.
export const validateUrl: Rule<string> = (url, at) => {
  const [address = '', fragment] = url.split('#');
  const parts = parseRequestUri(address);
  const message = 'Write https://host/path, with no user, query or fragment.';
  if (!parts && /^(?:[a-z][\w+.-]*:|[^/]*:|\/)/i.test(address)) at.required(HERE, message);
  else if (parts?.scheme !== 'https' || !parts.host || parts.query || fragment)
    at.invalid(HERE, message);
  else if (/^\w+:\/\/[^/]*@/.test(address)) at.invalid(HERE, message);
};

// Matches ValidateWebhookService, whose caller swaps the name and the namespace.
export const validateService: Rule<Api.ServiceReference> = ({ name, namespace, path }, at) => {
  if (!name) at.as('namespace').required('name', 'Name the webhook’s Service.');
  if (!namespace) at.as('name').required('namespace', 'Give the namespace of the Service.');
  at.range('port', 1, 65535);
  if (!path || path === '/') return;
  const segments = path.slice(1).replace(/\/$/, '').split('/');
  if (!path.startsWith('/') || segments.some((segment) => dnsSubdomain(segment)))
    at.invalid('path', 'Write a path of lower-case names, such as /hook.');
};

export const validateReviewVersions: Rule<string[]> = (versions, at) => {
  const seen = new Set<string>();
  versions.forEach((version, index) => {
    if (seen.has(version)) at.invalid(index, 'This version is already listed.');
    else at.check(index, version, dnsLabelStartingWithLetter);
    seen.add(version);
  });
  if (!REVIEW_VERSIONS.some((version) => seen.has(version)))
    at.invalid(HERE, 'Include v1 or v1beta1, which the server speaks.');
};
