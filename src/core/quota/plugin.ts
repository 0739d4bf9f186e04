import { groupBy } from '../base/collections.ts';
import { mapOf, stringAt } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import { DEFAULT_NAMESPACE } from '../base/well-known.ts';
import type { Amendment, Plugin, Reviewed } from '../rules/plugin.ts';
import type { Index } from '../rules/surroundings.ts';
import { identityOf } from '../schema/identity.ts';
import type { Stored } from './headroom.ts';
import { clusterQuotasIn } from './running.ts';
import { Spending } from './spend.ts';

/** Only whether a namespace has a quota, so that a change of its amounts repeats no review. */
const limitedNamespaces: Index<string, true> = memoByObject((quotas) => {
  const names = new Set(quotas.map((quota) => identityOf(quota).namespace || DEFAULT_NAMESPACE));
  return (name) => (names.has(name) ? [true] : []);
});

const isQuota = ({ member }: Reviewed) => member.kind === 'ResourceQuota' && member.group === '';

const isStored = (object: Reviewed): object is Stored =>
  object.stored !== undefined && object.verdict !== 'rejected' && !object.guessed;

/** Of two manifests of one object, the later replaces the earlier. */
const latestOf = (objects: readonly Stored[]) => [
  ...new Map(objects.map((one) => [one.member.name ? one.member.key : one, one])).values(),
];

/** Matches the ResourceQuota plugin, and follows what the controllers then create. */
export const resourceQuota: Plugin = {
  followsPod(pod, surroundings) {
    const namespace = stringAt(pod, ['metadata', 'namespace']) ?? DEFAULT_NAMESPACE;
    return surroundings.find('ResourceQuota', limitedNamespaces, namespace).length > 0;
  },

  admitInOrder(objects, surroundings) {
    const amendments = new Map<Reviewed, Amendment>();
    const byNamespace = groupBy(
      objects.filter(isStored),
      ({ stored }) => mapOf(stored.metadata).namespace,
    );
    for (const [namespace, all] of byNamespace) {
      const there = typeof namespace === 'string' ? clusterQuotasIn(namespace, surroundings) : [];
      if (there.length === 0 && !all.some(isQuota)) continue;
      const latest = latestOf(all);
      new Spending(latest.filter(isQuota), there, surroundings, amendments).run(latest);
    }
    return amendments;
  },
};
