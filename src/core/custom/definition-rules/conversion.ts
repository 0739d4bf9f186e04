import {
  validateReviewVersions,
  validateService,
  validateUrl,
} from '../../kinds/extension/client-config.ts';
import type { Rule } from '../../rules/cursor.ts';
import type * as Api from '../../schema/generated/types.ts';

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
