import { listOf, quoted } from '../../base/wording.ts';
import type { ClaimUse } from '../cluster.ts';
import { describeRequirement } from '../sentences.ts';
import type { ClusterState, NodeState } from '../state.ts';
import type { Volume } from '../storage/storage.ts';
import { reaches, volumeOn } from '../storage/volumes.ts';
import type { Filter, Incoming, Rejection } from './plugin.ts';

function whereItIs({ terms = [], places = [] }: Pick<Volume, 'terms' | 'places'>): string {
  const alternatives = [
    ...terms.map(({ matchExpressions = [] }) => matchExpressions),
    ...(terms.length > 0 ? [] : [places.map((place) => ({ ...place, operator: 'In' }))]),
  ];
  return listOf(alternatives.map((rules) => listOf(rules.map(describeRequirement), 'and')));
}

/** Where a claim is asked for. */
function claimRule({ spec }: Incoming, use: ClaimUse) {
  const index = spec.volumes?.findIndex(({ name }) => name === use.volume) ?? -1;
  return use.madeFor === 'ordinal' || index < 0
    ? { workloadPath: ['spec', 'volumeClaimTemplates'] }
    : { path: ['volumes', index] };
}

// Matches VolumeRestrictions.
function singlePodFilter(pod: Incoming, { volumes }: ClusterState, use: ClaimUse): Filter[] {
  if (!volumes.claimOf(pod.footprint, use)?.accessModes?.includes('ReadWriteOncePod')) return [];
  const user = () => volumes.usersOf(pod.footprint, use)[0];
  const explain = () => {
    const message = `The claim ${quoted(use.name)} is ReadWriteOncePod, and a pod of ${user()?.pod.name} uses it.`;
    return [{ summary: 'Claim in use', message, ...claimRule(pod, use) }];
  };
  return [{ admits: () => !user(), explain }];
}

// Matches VolumeBinding and VolumeZone.
function bindingFilter(pod: Incoming, { volumes }: ClusterState, use: ClaimUse): Filter {
  let need = volumes.needOf(pod.footprint, use);
  const claim = `the claim ${quoted(use.name)}`;

  function whyNot(node: NodeState): Rejection {
    if (need.type === 'refused') return { summary: need.summary, message: need.message };
    if (need.type === 'bound') {
      const message = `The volume of ${claim} can be used only where ${whereItIs(need.volume)}.`;
      return { summary: 'Volume is elsewhere', message };
    }
    const { claim: { selectedNode } = {}, maker } = need.type === 'open' ? need : {};
    const message =
      selectedNode && selectedNode !== node.name
        ? `The volume of ${claim} is being made for ${selectedNode}.`
        : maker
          ? `The class of ${claim} makes volumes only where ${whereItIs(maker)}.`
          : `No free volume that this node reaches suits ${claim}, and its class makes none.`;
    return { summary: 'No volume here', message };
  }

  return {
    isFinal: true,
    admits(node) {
      if (need.type === 'bound') return reaches(node, need.volume);
      return need.type === 'open' ? volumeOn(node, need) !== undefined : need.type === 'unknown';
    },
    bound() {
      need = volumes.needOf(pod.footprint, use);
    },
    explain: (node) => [{ ...whyNot(node), ...claimRule(pod, use) }],
  };
}

export function volumeFilters(pod: Incoming, state: ClusterState): Filter[] {
  const { claims = [] } = pod.footprint;
  return [
    ...claims.flatMap((use) => singlePodFilter(pod, state, use)),
    ...claims.map((use) => bindingFilter(pod, state, use)),
  ];
}

/** The scheduler does not look at this: it places the pod, which then cannot start. */
export function attachFault(pod: Incoming, state: ClusterState, node: NodeState) {
  const held = state.volumes.heldElsewhere(pod.footprint, node);
  if (!held) return undefined;
  const { use, holder } = held;
  const message = `The volume of the claim ${quoted(use.name)} attaches to one node at a time, and a pod of ${holder.pod.name} has it on ${holder.node.name}.`;
  return { summary: 'Cannot start', message, ...claimRule(pod, use) } satisfies Rejection;
}
