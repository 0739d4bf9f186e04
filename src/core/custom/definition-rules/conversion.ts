import { dnsLabelStartingWithLetter, dnsSubdomain } from '../../base/formats.ts';
import { HERE, type Rule } from '../../rules/cursor.ts';
import type * as Api from '../../schema/generated/types.ts';
import { parseRequestUri } from '../../base/go/url.ts';

const REVIEW_VERSIONS = ['v1', 'v1beta1'];

// Matches ValidateWebhookURL.
const validateUrl: Rule<string> = (url, at) => {
  const [address = '', fragment] = url.split('#');
  const parts = parseRequestUri(address);
  const message = 'Write https://host/path, with no user, query or fragment.';
  if (!parts && /^(?:[a-z][\w+.-]*:|[^/]*:|\/)/i.test(address)) at.required(HERE, message);
  else if (parts?.scheme !== 'https' || !parts.host || parts.query || fragment)
    at.invalid(HERE, message);
  else if (/^\w+:\/\/[^/]*@/.test(address)) at.invalid(HERE, message);
};

// Matches ValidateWebhookService, whose caller swaps the name and the namespace.
const validateService: Rule<Api.ServiceReference> = ({ name, namespace, path }, at) => {
  if (!name) at.as('namespace').required('name', 'Name the webhook’s Service.');
  if (!namespace) at.as('name').required('namespace', 'Give the namespace of the Service.');
  at.range('port', 1, 65535);
  if (!path || path === '/') return;
  const segments = path.slice(1).replace(/\/$/, '').split('/');
  if (!path.startsWith('/') || segments.some((segment) => dnsSubdomain(segment)))
    at.invalid('path', 'Write a path of lower-case names, such as /convert.');
};

const validateReviewVersions: Rule<string[]> = (versions, at) => {
  const seen = new Set<string>();
  versions.forEach((version, index) => {
    if (seen.has(version)) at.invalid(index, 'This version is already listed.');
    else at.check(index, version, dnsLabelStartingWithLetter);
    seen.add(version);
  });
  if (!REVIEW_VERSIONS.some((version) => seen.has(version)))
    at.invalid(HERE, 'Include v1 or v1beta1, which the server speaks.');
};

// Matches validateCustomResourceConversion. The server names the fields as v1beta1 had them.
export const validateConversion: Rule<Api.CustomResourceConversion> = (conversion, at) => {
  at.requireOneOf('strategy', ['None', 'Webhook']);
  const { clientConfig: client, conversionReviewVersions: versions = [] } =
    conversion.webhook ?? {};
  const [asClient, asVersions] = ['webhookClientConfig', 'conversionReviewVersions'];
  if (conversion.strategy !== 'Webhook') {
    const message = 'This needs “strategy: Webhook”.';
    if (client) at.as(asClient).forbidden('webhook', message);
    if (versions.length > 0) at.as(asVersions).forbidden('webhook', message);
    return;
  }
  if ((client?.url === undefined) === (client?.service === undefined)) {
    at.as(asClient).required(['webhook', 'clientConfig'], 'Give either a url or a service.');
  } else {
    at.as(asClient).field('webhook', (_webhook, inWebhook) =>
      inWebhook.as('').field('clientConfig', (_client, inClient) => {
        inClient.field('url', validateUrl);
        inClient.field('service', validateService);
      }),
    );
  }
  if (versions.length === 0) {
    at.as(asVersions).required(
      ['webhook', asVersions],
      'List the versions that the webhook reads, such as v1.',
    );
  } else {
    at.as('').field('webhook', (_webhook, inWebhook) =>
      inWebhook.field('conversionReviewVersions', validateReviewVersions),
    );
  }
};
