import { anyWith } from '../admission/look-up.ts';
import { groupBy, lastOfEach } from '../base/collections.ts';
import { mapOf } from '../base/json.ts';
import type { Amendment, Plugin, Reviewed } from '../rules/plugin.ts';
import { namespaceIn } from '../schema/identity.ts';
import type { Stored } from './headroom.ts';
import { clusterQuotasIn } from './running.ts';
import { Spending } from './spend.ts';

const limitedNamespaces = anyWith(namespaceIn);

const isQuota = ({ member }: Reviewed) => member.kind === 'ResourceQuota' && member.group === '';

const isStored = (object: Reviewed): object is Stored =>
  object.stored !== undefined && object.verdict !== 'rejected' && !object.guessed;

/** Of two manifests of one object, the later replaces the earlier. */
const latestOf = (objects: readonly Stored[]) =>
  lastOfEach(objects, (one) => (one.member.name ? one.member.key : one));

/** Matches the ResourceQuota plugin, and follows what the controllers then create. */
export const resourceQuota: Plugin = {
  followsPod: (pod, around) =>
    around.find('ResourceQuota', limitedNamespaces, namespaceIn(pod)).length > 0,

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
