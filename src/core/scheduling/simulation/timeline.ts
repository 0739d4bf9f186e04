import { memoByObject } from '../../base/memo.ts';
import type { ClusterNode, Footprint } from '../cluster.ts';
import type { Context } from '../context.ts';
import { ClusterState, type NodeState } from '../state.ts';
import type { Member } from './fleet.ts';

type Change =
  | { type: 'bind' | 'unbind'; node: number; pod: Footprint }
  | { type: 'down'; node: number };

const terminating = memoByObject((pod: Footprint): Footprint => ({ ...pod, terminating: true }));

/** What a pod means to the others, as it is now. */
export const presenceOf = ({ pod: { footprint }, ending }: Member) =>
  ending ? terminating(footprint) : footprint;

function apply(change: Change, state: ClusterState): void {
  const node = state.nodes[change.node];
  if (!node) return;
  if (change.type === 'down') state.takeDown(node);
  else state[change.type](change.pod, node);
}

/** The cluster, and every change to it, so that any earlier moment can be seen again. */
export class Timeline {
  readonly state: ClusterState;
  private readonly changes: Change[] = [];
  private readonly empty: () => ClusterState;

  constructor(nodes: readonly ClusterNode[], { namespaces, storage }: Context) {
    this.empty = () => new ClusterState(nodes, namespaces, storage);
    this.state = this.empty();
  }

  get step(): number {
    return this.changes.length;
  }

  record(type: 'bind' | 'unbind', member: Member, node: NodeState, pod = presenceOf(member)): void {
    this.add({ type, node: node.index, pod });
  }

  takeDown(node: NodeState): void {
    this.add({ type: 'down', node: node.index });
  }

  /** The cluster before `step`. */
  at(step: number): ClusterState {
    const state = this.empty();
    for (const change of this.changes.slice(0, step)) apply(change, state);
    return state;
  }

  /** The cluster as it is, less some pods. Their claims keep their volumes. */
  without(members: Iterable<Member>): ClusterState {
    const state = this.at(this.step);
    for (const member of members) {
      if (!member.node || member.isGone) continue;
      apply({ type: 'unbind', node: member.node.index, pod: presenceOf(member) }, state);
    }
    return state;
  }

  private add(change: Change): void {
    this.changes.push(change);
    apply(change, this.state);
  }
}
