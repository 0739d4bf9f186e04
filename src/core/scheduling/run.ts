import { remembered } from '../base/memo.ts';
import type { Labels } from '../base/selectors.ts';
import type { ClusterNode, RunningPods } from './cluster.ts';
import { eligibleNodes, Scheduler } from './scheduler.ts';
import { ClusterState, type NodeState } from './state.ts';
import type { Workload } from './workloads.ts';

/** The cluster before any of the workspace's pods. */
export interface Start {
  nodes: readonly ClusterNode[];
  namespaces: ReadonlyMap<string, Labels>;
  running: readonly RunningPods[];
}

export interface Replica {
  workload: Workload;
  /** An index into the cluster's nodes. */
  node: number;
  /** The run that chose the node, and how many replicas it had placed by then. */
  decidedIn: Run;
  step: number;
}

/** Where one workload stands. */
export interface Progress {
  replicas: Replica[];
  pending: number;
  /** The nodes that the Pending pods of a per-node workload are meant for. */
  pendingOn: number[];
  /** Not tried, because the run had done all the work that it may. */
  skipped: number;
}

/** Checks of one rule at one node: a few seconds' worth, and ten times the benchmark's large case. */
const MOST_WORK = 30_000_000;
/** What a replica costs in even the smallest cluster, in the same checks. */
const LEAST_WORK = 1000;
/** Counting the cluster for a workload costs as much as this many replicas. */
const SETUP = 4;

/** One pass over the workloads, each replica seeing those before it. */
export class Run {
  readonly state: ClusterState;
  readonly progress = new Map<Workload, Progress>();
  private readonly start: Start;
  private readonly down: ReadonlySet<string>;
  private readonly log: Replica[] = [];
  private workLeft = MOST_WORK;

  constructor(start: Start, down: ReadonlySet<string>) {
    this.start = start;
    this.down = down;
    this.state = this.replay([]);
  }

  /** The cluster with only some of this run's replicas in it. */
  stateWith(keep: (replica: Replica, step: number) => boolean): ClusterState {
    return this.replay(this.log.filter(keep));
  }

  progressOf(workload: Workload): Progress {
    const pending = workload.replicas ?? 0;
    const start = (): Progress => ({ replicas: [], pending, pendingOn: [], skipped: 0 });
    return remembered(this.progress, workload, start);
  }

  /** Takes over the pods of an earlier run that are on nodes which are still up. */
  inherit(earlier: Run): void {
    for (const replica of earlier.log) {
      const { workload } = replica;
      const node = this.state.nodes[replica.node];
      const progress = this.progressOf(workload);
      // Nothing starts a bare Pod again.
      if (workload.replicas && (!node?.down || workload.kind === 'Pod')) progress.pending--;
      if (!node || node.down) continue;
      this.state.bind(workload.pod.footprint, node);
      this.record(replica);
    }
  }

  /** A pod may be waiting for one that comes later, so it is tried again while others find nodes. */
  placeAll(workloads: readonly Workload[]): void {
    let waiting = workloads;
    while (waiting.length > 0) {
      const placedBefore = this.log.length;
      for (const workload of waiting) this.place(workload);
      if (this.log.length === placedBefore) return;
      waiting = waiting.filter((one) => this.progressOf(one).pending > 0 && awaitsOthers(one));
    }
  }

  /** Draws on the work that this run may do. False once that is spent. */
  affords({ pod: { footprint, spec } }: Workload, replicas = SETUP): boolean {
    const rules = footprint.rules.length + (spec.topologySpreadConstraints?.length ?? 0);
    this.workLeft -= replicas * Math.max(this.state.nodes.length * (1 + rules), LEAST_WORK);
    return this.workLeft >= 0;
  }

  private place(workload: Workload): void {
    const progress = this.progressOf(workload);
    if (workload.replicas !== undefined && progress.pending === 0) return;
    if (!this.affords(workload)) {
      if (workload.replicas === undefined) progress.pending = this.vacantNodes(workload).length;
      return skipPending(progress);
    }
    const scheduler = new Scheduler(workload.pod, this.state);
    const bind = (node: NodeState) => {
      scheduler.bind(node);
      this.record({ workload, node: node.index, decidedIn: this, step: this.log.length });
    };

    if (workload.replicas === undefined) {
      progress.pendingOn = [];
      for (const node of this.vacantNodes(workload)) {
        if (scheduler.fits(node)) bind(node);
        else progress.pendingOn.push(node.index);
      }
      progress.pending = progress.pendingOn.length;
      return;
    }
    for (; progress.pending > 0; progress.pending--) {
      if (!this.affords(workload, 1)) return skipPending(progress);
      const node = scheduler.best();
      // The replicas are alike, so those after this one fit nowhere either.
      if (!node) return;
      bind(node);
    }
  }

  private vacantNodes(workload: Workload): NodeState[] {
    const taken = new Set(this.progressOf(workload).replicas.map(({ node }) => node));
    return eligibleNodes(workload.pod, this.state).filter(({ index }) => !taken.has(index));
  }

  private record(replica: Replica): void {
    this.log.push(replica);
    this.progressOf(replica.workload).replicas.push(replica);
  }

  private replay(replicas: readonly Replica[]): ClusterState {
    const state = new ClusterState(this.start.nodes, this.start.namespaces, this.down);
    for (const pods of this.start.running) {
      for (const name of pods.nodes) {
        const node = state.nodeNamed(name);
        if (node && !node.down) state.bind(pods, node);
      }
    }
    for (const replica of replicas) {
      const node = state.nodes[replica.node];
      if (node) state.bind(replica.workload.pod.footprint, node);
    }
    return state;
  }
}

function skipPending(progress: Progress): void {
  Object.assign(progress, { skipped: progress.pending, pending: 0, pendingOn: [] });
}

/** Only pod affinity and spreading can be met by more pods arriving. */
function awaitsOthers({ pod: { footprint, spec } }: Workload): boolean {
  const seeks = footprint.rules.some(({ avoid, weight }) => !avoid && weight === undefined);
  return seeks || Boolean(spec.topologySpreadConstraints?.length);
}
