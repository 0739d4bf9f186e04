import { dnsSubdomain, type Format } from '../../base/formats.ts';
import { nameIfAny, repeats } from '../../base/repeats.ts';
import type { Rule } from '../../rules/cursor.ts';
import { leniencyFor, validateLabelSelector } from '../../rules/labels.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type * as Api from '../../schema/generated/types.ts';
import { validateReviewVersions, validateService, validateUrl } from './client-config.ts';
import { REQUEST_ENVIRONMENT, validateMatchConditions, validateRequestRule } from './matching.ts';

/** A validating webhook is a mutating one that has no `reinvocationPolicy`. */
type Webhook = Api.MutatingWebhook;
type Configuration = Api.MutatingWebhookConfiguration;

const webhookName: Format = (name) =>
  dnsSubdomain(name) ??
  (name.split('.').length < 3
    ? `Use a domain of at least three parts, such as ${name}.example.com.`
    : undefined);

const validateClient: Rule<Api.WebhookClientConfig> = (_client, at) => {
  at.field('url', validateUrl);
  at.field('service', validateService);
};

const validateWebhook: Rule<Webhook, readonly Webhook[]> = (webhook, at, stored) => {
  at.filled('name', 'Name the webhook, as in check.example.com.', webhookName);
  at.each('rules', validateRequestRule);
  at.oneOf('failurePolicy', ['Fail', 'Ignore']);
  at.oneOf('matchPolicy', ['Equivalent', 'Exact']);
  at.oneOf('reinvocationPolicy', ['IfNeeded', 'Never']);
  const hadSideEffects = stored.some(({ sideEffects = '' }) => !sideEffects.startsWith('None'));
  if (webhook.sideEffects === undefined)
    at.required('sideEffects', 'Set sideEffects to None or NoneOnDryRun.');
  at.oneOf('sideEffects', ['None', 'NoneOnDryRun', ...(hadSideEffects ? ['Some', 'Unknown'] : [])]);
  at.range('timeoutSeconds', 1, 30);
  for (const key of ['namespaceSelector', 'objectSelector'] as const)
    at.field(key, validateLabelSelector, stored.map((old) => leniencyFor(old[key])).find(Boolean));
  const { url, service } = webhook.clientConfig ?? {};
  if ((url === undefined) === (service === undefined))
    at.required('clientConfig', 'Give either a url or a service.');
  else at.field('clientConfig', validateClient);
  at.field('matchConditions', validateMatchConditions, REQUEST_ENVIRONMENT);
  if (webhook.admissionReviewVersions?.length)
    at.field('admissionReviewVersions', validateReviewVersions);
  else
    at.required('admissionReviewVersions', 'List the versions that the webhook reads, such as v1.');
};

function configurationOf(kind: string, mutates: boolean): Strategy<Configuration> {
  return {
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind,
    nameFormat: dnsSubdomain,
    freeFinalizers: true,
    generationFollows: [['webhooks']],
    defaults({ webhooks = [] }) {
      for (const webhook of webhooks) {
        webhook.failurePolicy ??= 'Fail';
        webhook.matchPolicy ??= 'Equivalent';
        webhook.namespaceSelector ??= {};
        webhook.objectSelector ??= {};
        webhook.timeoutSeconds ??= 10;
        if (mutates) webhook.reinvocationPolicy ??= 'Never';
        if (webhook.clientConfig?.service) webhook.clientConfig.service.port ??= 443;
        for (const rule of webhook.rules ?? []) rule.scope ??= '*';
      }
    },
    validate({ webhooks }, at, old) {
      at.each('webhooks', validateWebhook, old?.webhooks ?? []);
      if (repeats(old?.webhooks, nameIfAny).length > 0) return;
      for (const index of repeats(webhooks, nameIfAny))
        at.duplicate(
          ['webhooks', index, 'name'],
          'Another webhook has this name. Choose a new one.',
        );
    },
  };
}

export const mutatingWebhooks = configurationOf('MutatingWebhookConfiguration', true);
export const validatingWebhooks = configurationOf('ValidatingWebhookConfiguration', false);
