import { sum } from '../../base/collections.ts';
import { remembered } from '../../base/memo.ts';
import type { ClusterNode, PodFacts } from '../cluster.ts';
import type { Context } from '../context.ts';
import { EVICTING, isSilent, outlasts } from '../node-rules.ts';
import type { Incoming } from '../plugins/plugin.ts';
import { Scheduler } from '../scheduler.ts';
import type { ClusterState, NodeState } from '../state.ts';
import { podNamed, type Revision, type Workload } from '../workload.ts';
import {
  type Controller,
  type ControlPlane,
  type Ending,
  type Fleet,
  isOutdated,
  type Member,
} from './fleet.ts';
import { ordered } from './ordered.ts';
import { evictingNodes } from './outage.ts';
import { perNode } from './per-node.ts';
import { findVictims, priorityOf, type Scene } from './preemption.ts';
import { replicated } from './replicated.ts';
import { presenceOf, Timeline } from './timeline.ts';

/** Checks of one rule at one node: a few seconds' worth, and ten times the benchmark's large case. */
const MOST_WORK = 30_000_000;
/** What a replica costs in even the smallest cluster, in the same checks. */
const LEAST_WORK = 1000;
/** Counting the cluster for a pod costs as much as placing this many replicas. */
const SETUP = 4;
/** What it costs to make a pod, or to tie one to the node that it was made for. */
const POD_WORK = 50;
const MOST_REPLICAS = MOST_WORK / LEAST_WORK;
/** The pods of an update become ready one by one, or for a large workload in this many turns. */
const MOST_TURNS = 50;

const lone: Controller = (fleet, plane) => () => {
  if (fleet.history.length < fleet.replicas) plane.create(fleet, fleet.workload.target);
};

const CONTROLLERS: Record<Workload['form'], Controller> = { replicated, ordered, perNode, lone };

/** Per-node pods have nowhere else to go, and their controller was there first. */
const inQueueOrder = (a: Member, b: Member) =>
  priorityOf(b.pod) - priorityOf(a.pod) ||
  Number(!a.meantFor) - Number(!b.meantFor) ||
  a.fleet.index - b.fleet.index ||
  Number(isOutdated(b)) - Number(isOutdated(a)) ||
  (a.ordinal ?? 0) - (b.ordinal ?? 0) ||
  a.created - b.created;

/** As the scheduler gets it. */
export const incomingOf = ({ pod, meantFor }: Member): Incoming =>
  meantFor ? { ...pod, meantFor } : pod;

/** When a pod last fitted nowhere, and whether only rules between pods kept it out. */
interface Refusal {
  step: number;
  freed: number;
  hadRoom: boolean;
}

/** The controllers, the scheduler and the kubelets, which take turns until none has more to do. */
export class World implements ControlPlane {
  readonly timeline: Timeline;
  readonly state: ClusterState;
  readonly fleets: Fleet[];
  private readonly context: Context;
  private readonly controllers = new Map<Fleet, () => void>();
  private readonly stirred = new Set<Fleet>();
  private readonly queue = new Set<Member>();
  private readonly starting = new Set<Member>();
  private readonly stopping = new Set<Member>();
  private readonly podsByNode = new Map<NodeState, Set<Member>>();
  private readonly refusals = new Map<Incoming | Member, Refusal>();
  /** The node of each pod that has left. */
  private readonly freed: NodeState[] = [];
  private current?: { scheduler: Scheduler; step: number };
  private lowestPriority = Infinity;
  private clock = 0;
  private workLeft = MOST_WORK;

  constructor(nodes: readonly ClusterNode[], context: Context, workloads: readonly Workload[]) {
    this.context = context;
    this.timeline = new Timeline(nodes, context);
    this.state = this.timeline.state;
    const slots = sum(this.state.nodes, ({ capacity }) => capacity.get('pods') ?? 0);
    this.fleets = workloads.map((workload, index) => {
      const present = sum(workload.live, ({ pods }) => pods.nodes.length);
      const replicas = Math.min(workload.replicas, present + slots + 1, MOST_REPLICAS);
      return { index, workload, replicas, pods: new Set(), history: [] };
    });
    const members = this.fleets.flatMap((fleet) => this.adopt(fleet));
    // A disk is attached where its pod runs, not where another waits for it.
    for (const member of members.sort((a, b) => Number(b.isReady) - Number(a.isReady))) {
      if (member.node) this.put(member, member.node);
      else this.queue.add(member);
    }
  }

  get isCutShort(): boolean {
    return this.workLeft < 0;
  }

  /** Hands the manifests to their controllers. */
  apply(): void {
    for (const fleet of this.fleets) if (fleet.workload.source?.isApplied) this.stirred.add(fleet);
    this.settle();
  }

  /** These nodes stop answering, for longer than any pod waits. */
  fail(nodes: readonly NodeState[]): void {
    for (const node of nodes) this.timeline.takeDown(node);
    const evicting = evictingNodes(this.state.nodes);
    for (const node of nodes) {
      for (const member of this.podsOn(node)) {
        member.isReady = false;
        this.stirred.add(member.fleet);
        // An older saved cluster has no tolerations, but a DaemonSet's are always the same.
        const stays = member.fleet.workload.kind === 'DaemonSet';
        if (stays || !evicting.has(node) || outlasts(EVICTING, member.pod.spec.tolerations))
          continue;
        this.remove(member, 'evicted');
      }
    }
    this.refusals.clear();
    this.settle();
  }

  podsOn(node: NodeState): Member[] {
    return [...(this.podsByNode.get(node) ?? [])];
  }

  create(fleet: Fleet, revision: Revision, place: Pick<Member, 'ordinal' | 'meantFor'> = {}): void {
    if (!this.spend(POD_WORK)) return;
    const { name: owner, form } = fleet.workload;
    const name =
      form === 'lone' ? owner : `${owner}-${place.ordinal ?? `new-${fleet.history.length + 1}`}`;
    const [pod, created] = [podNamed(revision, name), ++this.clock];
    const facts = { name, created, started: created, isReady: false };
    this.queue.add(this.enlist({ ...facts, ...place, fleet, revision, pod, isNew: true }));
    this.stirred.add(fleet);
  }

  remove(member: Member, ending: Ending): void {
    if (member.ending) return;
    const { node, pod } = member;
    member.ending = ending;
    this.starting.delete(member);
    this.stirred.add(member.fleet);
    if (!node) return this.bury(member);
    this.timeline.record('bind', member, node);
    this.timeline.record('unbind', member, node, pod.footprint);
    this.stopping.add(member);
  }

  /** Draws on the work that may be done, for placing `replicas` of a pod. False once that is spent. */
  affords({ footprint, spec }: Incoming, replicas = SETUP): boolean {
    const rules = footprint.rules.length + (spec.topologySpreadConstraints?.length ?? 0);
    return this.spend(replicas * Math.max(this.state.nodes.length * (1 + rules), LEAST_WORK));
  }

  private spend(work: number): boolean {
    this.workLeft -= work;
    return !this.isCutShort;
  }

  private adopt(fleet: Fleet): Member[] {
    const { name: owner, form, live } = fleet.workload;
    for (const { pods, revision } of live) {
      for (const [index, nodeName] of pods.nodes.entries()) {
        const node = this.state.nodeNamed(nodeName);
        if (!node && (nodeName || pods.terminating)) continue;
        const position = fleet.history.length;
        const unnamed: PodFacts = {
          name: `${owner}-${position}`,
          created: 0,
          started: 0,
          isReady: true,
        };
        const facts = pods.facts?.[index] ?? unnamed;
        const number = /-(\d+)$/.exec(facts.name)?.[1] ?? position;
        this.clock = Math.max(this.clock, facts.created, facts.started);
        this.enlist({
          ...facts,
          isReady: facts.isReady && node !== undefined,
          fleet,
          revision,
          pod: revision.pod,
          isNew: false,
          ordinal: form === 'ordered' ? Number(number) : undefined,
          node,
          ending: pods.terminating ? 'stopping' : undefined,
        });
      }
    }
    return fleet.history;
  }

  private enlist(member: Member): Member {
    member.fleet.pods.add(member);
    member.fleet.history.push(member);
    return member;
  }

  private put(member: Member, node: NodeState): void {
    member.node = node;
    this.timeline.record('bind', member, node);
    remembered(this.podsByNode, node, () => new Set()).add(member);
    this.lowestPriority = Math.min(this.lowestPriority, priorityOf(member.pod));
    if (member.ending) this.stopping.add(member);
    else if (!member.isReady && this.isBlocked(member)) this.starting.add(member);
  }

  private bury(member: Member): void {
    const { node, fleet } = member;
    member.isGone = true;
    for (const set of [fleet.pods, this.queue, this.stopping]) set.delete(member);
    this.stirred.add(fleet);
    if (!node) return;
    this.timeline.record('unbind', member, node);
    this.podsByNode.get(node)?.delete(member);
    this.freed.push(node);
  }

  private isBlocked({ pod, node }: Member): boolean {
    return (
      node !== undefined && this.state.volumes.heldElsewhere(pod.footprint, node) !== undefined
    );
  }

  /** A new pod meets the pod that it replaces still terminating, and is ready only after that has gone. */
  private settle(): void {
    do {
      do this.runControllers();
      while (this.schedule());
    } while (!this.isCutShort && (this.finishStopping() || this.finishStarting()));
  }

  private runControllers(): void {
    for (const fleet of this.stirred) {
      this.stirred.delete(fleet);
      const { form } = fleet.workload;
      if (!this.spend(fleet.pods.size + (form === 'perNode' ? this.state.nodes.length : 1))) return;
      remembered(this.controllers, fleet, () => CONTROLLERS[form](fleet, this))();
    }
  }

  private finishStopping(): boolean {
    const stopped = [...this.stopping].filter(({ node }) => node && !isSilent(node));
    for (const member of stopped) this.bury(member);
    return stopped.length > 0;
  }

  private finishStarting(): boolean {
    const turns = new Map<Fleet, { left: number }>();
    const turnOf = ({ pods }: Fleet) => ({
      left: [...pods].some(isOutdated) ? Math.ceil(pods.size / MOST_TURNS) : Infinity,
    });
    for (const member of this.starting) {
      if (!member.node || isSilent(member.node) || this.isBlocked(member)) continue;
      if (remembered(turns, member.fleet, turnOf).left-- <= 0) continue;
      member.isReady = true;
      this.starting.delete(member);
      this.stirred.add(member.fleet);
    }
    return turns.size > 0;
  }

  /** One pass over the Pending pods, or up to a preemption. True if any got a node. */
  private schedule(): boolean {
    const before = this.timeline.step;
    if (!this.spend(this.queue.size)) return false;
    for (const member of [...this.queue].sort(inQueueOrder)) {
      if (member.isHeld) continue;
      const subject = member.meantFor ? member : member.pod;
      const refusal = this.refusals.get(subject);
      if (refusal && !this.deservesRetry(member.pod, refusal)) {
        member.isRefused = true;
        continue;
      }
      const scheduler = this.schedulerFor(member.pod);
      const home = this.state.nodeNamed(member.meantFor ?? '');
      if (!scheduler || !(home ? this.spend(POD_WORK) : this.affords(member.pod, 1))) return false;
      const nodes = member.meantFor ? (home ? [home] : []) : this.state.nodes;
      const node = member.meantFor ? nodes.find((one) => scheduler.fits(one)) : scheduler.best();
      if (node) {
        this.bind(member, node);
        scheduler.bound(node);
        this.current = { scheduler, step: this.timeline.step };
        continue;
      }
      if (this.preempt(member, scheduler, nodes)) return true;
      member.isRefused = true;
      const hadRoom = nodes.some((one) => scheduler.hasRoomOn(one));
      this.refusals.set(subject, { step: this.timeline.step, freed: this.freed.length, hadRoom });
    }
    return this.timeline.step > before;
  }

  /** Where no node had room, only a pod's leaving can help. */
  private deservesRetry(pod: Incoming, { step, freed, hadRoom }: Refusal): boolean {
    const isRelational = hadRoom || priorityOf(pod) > this.lowestPriority;
    return isRelational ? this.timeline.step > step : this.freed.length > freed;
  }

  private schedulerFor(pod: Incoming): Scheduler | undefined {
    const { step } = this.timeline;
    if (this.current?.scheduler.pod !== pod || this.current.step !== step) {
      if (!this.affords(pod)) return undefined;
      this.current = { scheduler: new Scheduler(pod, this.state), step };
    }
    return this.current.scheduler;
  }

  private bind(member: Member, node: NodeState): void {
    member.step = this.timeline.step;
    member.started = ++this.clock;
    this.put(member, node);
    this.queue.delete(member);
    this.starting.add(member);
  }

  /** The pods that would have to go for the scheduler's pod, if any can. Nothing changes. */
  victimsFor(scheduler: Scheduler, nodes: readonly NodeState[]) {
    const { pod } = scheduler;
    const mayPreempt = pod.spec.preemptionPolicy !== 'Never' && !pod.spec.nodeName;
    if (!mayPreempt || priorityOf(pod) <= this.lowestPriority) return undefined;
    const scene: Scene = {
      nodes,
      fleets: this.fleets,
      budgets: this.context.budgets,
      podsOn: (node) => (this.isCutShort ? [] : this.podsOn(node)),
      move: (pods, node, isThere) => {
        const footprints = pods.map(presenceOf);
        for (const one of footprints) this.state[isThere ? 'bind' : 'unbind'](one, node);
        return scheduler.changed(node, footprints) ? this.affords(pod, 1) : this.spend(pods.length);
      },
    };
    return this.state.volumes.keepingAttachments(() => findVictims(scheduler, scene));
  }

  private preempt(member: Member, scheduler: Scheduler, nodes: readonly NodeState[]): boolean {
    const found = this.victimsFor(scheduler, nodes);
    if (!found || this.isCutShort) return false;
    for (const victim of found.victims) {
      if (!victim.ending) victim.preemptor = member;
      this.remove(victim, 'preempted');
      this.bury(victim);
    }
    this.bind(member, found.node);
    return true;
  }
}
