// The outcome of a placement, as plain data.
import type { Path } from '../base/path.ts';
import type { Labels } from '../base/selectors.ts';
import { REQUIRED } from '../base/well-known.ts';
import type { Amounts, ClusterNode } from './cluster.ts';
import { isSilent } from './node-rules.ts';
import { chosenTolerations } from './pod.ts';
import {
  describePodRule,
  describeSelector,
  describeSpread,
  describeTerms,
  describeToleration,
} from './sentences.ts';
import { type Ending, isOutdated, type Member } from './simulation/fleet.ts';
import { priorityOf } from './simulation/preemption.ts';
import type { ClusterState, NodeState } from './state.ts';

export interface PlacedNode extends Omit<ClusterNode, 'allocatable'> {
  down: boolean;
  /** Every resource that the node has. CPU is in thousandths of a core. */
  usage: { resource: string; requested: number; capacity: number }[];
}

/**
 * A `blocked` pod has a node, but another node has its disk. A `stranded` one stays on a node that
 * does not answer. One that was deleted has the reason for that.
 */
export type PodStatus = 'running' | 'unready' | 'blocked' | 'stranded' | 'pending' | Ending;

export interface PlacedPod {
  /** An index into the workloads. */
  workload: number;
  /** Made up for a new pod, unless its controller numbers them. */
  name: string;
  /** An index into the nodes. A pod that has gone keeps the one that it had. */
  node?: number;
  status: PodStatus;
  isNew: boolean;
  /** It gets its node here, as a new pod or as one that was Pending. */
  isScheduled: boolean;
  /** Its workload has a later template. */
  isOutdated: boolean;
  /** It no longer takes up room. */
  isGone: boolean;
}

export interface PlacedWorkload {
  /** The index of its manifest. Absent for a workload that is only in the cluster. */
  document?: number;
  kind: string;
  name: string;
  namespace: string;
  /** The server would refuse its manifest. It is placed as if that were fixed. */
  rejected: boolean;
  /** Admission would refuse some or all of its pods, which are placed nonetheless. */
  podsRefused: boolean;
  /** One of its values did not decode, so it is not applied. */
  unread: boolean;
  /** It names a PriorityClass that is not known, and is placed with priority 0. */
  lacksClass: boolean;
  /** It has a new claim whose volume is made before the pod is placed, in a zone that cannot be told. */
  guessesZone: boolean;
  /** It names a scheduler that may decide otherwise. */
  otherScheduler?: string;
  /** It runs one pod on each eligible node. */
  perNode: boolean;
  /** The node of each replica, in the order in which they were placed. Nodes that are down are left out. */
  nodes: number[];
  /** How many of those, from the start, were there before nodes went down. */
  survivors: number;
  /** Of the pods on nodes that went down, how many are evicted, and how many stay. */
  evicted: number;
  stranded: number;
  /** Evicted pods that an ordered workload cannot make again while their node is silent. */
  awaited: number;
  pending: number;
  /** Pods that have a node, but cannot start while another node has their disk. */
  blocked: number;
  /** The nodes that the Pending pods of a per-node workload are meant for. */
  pendingOn: number[];
  /** Replicas past the limit on the work of one placement. */
  skipped: number;
  /** Its update has begun and cannot go on. This many old pods are left. */
  stuckWith?: number;
  /** The next update would never finish. This is the path to its `maxUnavailable`. */
  deadlock?: Path;
}

/** What there is to say of one pod beyond `PlacedPod`. */
export interface PodDetails {
  labels: Labels;
  requests: Amounts;
  priority: number;
  priorityClass?: string;
  claims: string[];
  /** Those that it was made with, each as a sentence. */
  rules: string[];
  /** What the cluster's scheduler said, if it found no node. */
  refusal?: string;
  /** It waits for something that is not modelled. */
  isHeld: boolean;
  /** The workload of the pod that it made room for. */
  preemptor?: string;
}

export function toPlacedNode(node: NodeState): PlacedNode {
  const { name, labels, taints, cordoned, down, capacity, requested } = node;
  const usage = [...new Set(['cpu', 'memory', 'pods', ...capacity.keys()])]
    .map((resource) => ({
      resource,
      capacity: capacity.get(resource) ?? 0,
      requested: requested.get(resource) ?? 0,
    }))
    .filter((one) => one.capacity > 0);
  return { name, labels, taints, cordoned, down, usage };
}

export function statusOf({ ending, node, isReady, pod }: Member, state: ClusterState): PodStatus {
  if (ending) return ending;
  if (!node) return 'pending';
  if (isSilent(node)) return 'stranded';
  if (isReady) return 'running';
  return state.volumes.heldElsewhere(pod.footprint, node) ? 'blocked' : 'unready';
}

export function toPlacedPod(member: Member, state: ClusterState): PlacedPod {
  const { fleet, name, node, isNew, isGone = false } = member;
  const status = statusOf(member, state);
  return {
    workload: fleet.index,
    name,
    node: node?.index,
    status,
    isNew,
    isScheduled: member.step !== undefined,
    isOutdated: isOutdated(member),
    isGone,
  };
}

export function detailsOf({ pod, refusal, isHeld = false, preemptor }: Member): PodDetails {
  const { footprint, spec } = pod;
  const nodeTerms = spec.affinity?.nodeAffinity?.[REQUIRED]?.nodeSelectorTerms ?? [];
  const nodeRules = [
    describeSelector({ matchLabels: spec.nodeSelector }),
    nodeTerms.length > 0 && describeTerms(nodeTerms),
  ];
  const rules = [
    ...nodeRules.filter(Boolean).map((conditions) => `Must run on nodes where ${conditions}.`),
    ...footprint.rules.map(describePodRule),
    ...(spec.topologySpreadConstraints ?? []).map(describeSpread),
    ...chosenTolerations(spec).map(describeToleration),
  ];
  return {
    labels: footprint.labels,
    requests: footprint.requests,
    priority: priorityOf(pod),
    priorityClass: spec.priorityClassName,
    claims: (footprint.claims ?? []).map(({ name }) => name),
    rules,
    refusal,
    isHeld,
    preemptor: preemptor?.fleet.workload.name,
  };
}
