// Webhooks are never called, so whatever one would see reads unchecked.
import { reportOnWhole } from '../../admission/authors.ts';
import { attributesOf, matches, mayCover } from '../../admission/cel-policies/match.ts';
import { itemsOf, type JsonObject } from '../../base/json.ts';
import { memoByObject, memoByText } from '../../base/memo.ts';
import { someOf } from '../../base/wording.ts';
import type { Cursor } from '../../rules/cursor.ts';
import type { AdmissionRequest } from '../../rules/plugin.ts';
import type { KubernetesObject } from '../../rules/strategy.ts';
import type { Index, Surroundings } from '../../rules/surroundings.ts';
import { decodeAs } from '../../schema/decode-as.ts';
import type { MatchResources } from '../../schema/generated/types.ts';

const MUTATING = 'MutatingWebhookConfiguration';
export const WEBHOOK_KINDS = [MUTATING, 'ValidatingWebhookConfiguration'];

interface Hook {
  name: string;
  mutates: boolean;
  match: MatchResources;
}

export const hooksOf = (configuration: JsonObject): Hook[] =>
  itemsOf(configuration.webhooks).map((written) => {
    const hook = decodeAs('ValidatingWebhook', written);
    const { name, rules, matchPolicy, namespaceSelector, objectSelector } = hook;
    const match = { resourceRules: rules, matchPolicy, namespaceSelector, objectSelector };
    return { name, mutates: configuration.kind === MUTATING, match };
  });

const covering: Index<string, Hook> = memoByObject((all) => {
  const hooks = all.flatMap(hooksOf);
  return memoByText((plural) => hooks.filter(({ match }) => mayCover(match, plural)));
});

/** One among the files has nothing behind it until it is applied, so only the cluster's count. */
export const hooksCovering = (plural: string, surroundings: Surroundings) =>
  WEBHOOK_KINDS.flatMap((kind) => surroundings.inCluster(kind, covering, plural));

export function noteWebhooks(request: AdmissionRequest, at: Cursor<KubernetesObject>): void {
  const { owner, surroundings } = request;
  const asked = attributesOf(request);
  // No webhook sees these, so that none can lock people out.
  if (asked.group === 'admissionregistration.k8s.io') return;
  const hooks = hooksCovering(asked.plural, surroundings).filter(
    ({ match }) => matches(match, asked) !== false,
  );
  const names = [...new Set(hooks.map(({ name }) => name))];
  if (names.length === 0) return;
  const label = `${names.length > 1 ? 'webhooks' : 'webhook'} ${someOf(names)}`;
  const does = hooks.some(({ mutates }) => mutates) ? 'change or refuse' : 'refuse';
  const message = `The cluster’s ${label} may ${does} ${owner ? 'its pods' : 'this'}. Only a dry run there can tell.`;
  const by = { type: 'admission', label: `The ${label}` };
  reportOnWhole(request, at, { source: 'unchecked', reason: 'Webhook', message, by });
}
