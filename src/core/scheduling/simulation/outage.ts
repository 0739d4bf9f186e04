import { groupBy } from '../../base/collections.ts';
import { own } from '../../base/json.ts';
import { REGION, ZONE } from '../cluster.ts';
import { isSilent } from '../node-rules.ts';
import type { NodeState } from '../state.ts';

const UNHEALTHY_SHARE = 0.55;
const LARGEST_SMALL_ZONE = 50;

/**
 * The silent nodes whose pods are evicted. The node controller suspects the network, and evicts none,
 * when all nodes are silent, or most but not all of a small zone. Matches ComputeZoneState.
 */
export function evictingNodes(nodes: readonly NodeState[]): Set<NodeState> {
  if (nodes.every(isSilent)) return new Set();
  const zones = groupBy(nodes, ({ labels }) => `${own(labels, REGION)}/${own(labels, ZONE)}`);
  return new Set(
    [...zones.values()].flatMap((zone) => {
      const silent = zone.filter(isSilent);
      const isPartial =
        silent.length > 2 &&
        silent.length < zone.length &&
        silent.length / zone.length >= UNHEALTHY_SHARE;
      return isPartial && zone.length <= LARGEST_SMALL_ZONE ? [] : silent;
    }),
  );
}
