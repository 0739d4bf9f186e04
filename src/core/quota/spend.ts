import { addTo, sameItems } from '../base/collections.ts';
import type { Finding } from '../base/finding.ts';
import { type JsonObject, own } from '../base/json.ts';
import { remembered } from '../base/memo.ts';
import { wholeValue } from '../base/quantity.ts';
import { scaleTargetOf } from '../references/member.ts';
import type { Amendment, Reviewed } from '../rules/plugin.ts';
import type { Surroundings } from '../rules/surroundings.ts';
import { autoscaled } from '../scheduling/replicas.ts';
import type { Pod, ResourceQuota } from '../schema/generated/types.ts';
import { identityOf } from '../schema/identity.ts';
import { type Charge, oneOf } from './charges.ts';
import { chargeBefore, chargeOf, claimChargesOf, type Demand, demandOf } from './demand.ts';
import {
  fitsIfThere,
  pathOfCost,
  podsRefused,
  refusal,
  roomForPods,
  shortOf,
  tightQuota,
  unstatedAmounts,
} from './findings.ts';
import { rolloutFinding, type Running, scalingFinding, type Stored } from './headroom.ts';
import { type Cost, Ledger, type Shortage } from './ledger.ts';
import {
  asStored,
  COUNTED_KINDS,
  inNamespace,
  keptReplicas,
  namesakeOf,
  runningPodsOf,
} from './running.ts';

/** What the cluster puts into every namespace. */
const GIVEN = [
  { kind: 'ConfigMap', name: 'kube-root-ca.crt', charge: oneOf('configmaps') },
  { kind: 'ServiceAccount', name: 'default', charge: oneOf('serviceaccounts') },
];

const isGiven = ({ member }: Stored) =>
  GIVEN.some(({ kind, name }) => kind === member.kind && name === member.name);

/** What a workload's pods cost, but for their claims, which depend on other objects. */
interface Price {
  quotas: readonly ResourceQuota[];
  charge: Charge;
  perPod: Cost;
  firstMade: Cost;
  unstated: Finding[];
}

/** Kept between runs, as a key changes one workload of many. */
const prices = new WeakMap<Stored, Price>();

/** Spends the quotas of one namespace on its objects, in their order. */
export class Spending {
  /** As the objects are applied. */
  private readonly now: Ledger;
  /** Once Jobs have finished. */
  private readonly settled: Ledger;
  private readonly quotas: readonly ResourceQuota[];
  /** By the key of what they scale. */
  private readonly autoscalers = new Map<string | undefined, Stored>();
  private readonly mayBeThere = new Map<string, number>();
  private readonly inCluster: readonly ResourceQuota[];
  private readonly claims = new Set<string>();
  private readonly running: Running[] = [];
  private readonly surroundings: Surroundings;
  private readonly amendments: Map<Reviewed, Amendment>;

  constructor(
    quotas: readonly Stored[],
    inCluster: readonly ResourceQuota[],
    surroundings: Surroundings,
    amendments: Map<Reviewed, Amendment>,
  ) {
    const written = quotas.map(({ stored }) => stored as ResourceQuota);
    const stays = ({ metadata }: ResourceQuota) =>
      !written.some((one) => one.metadata.name === metadata.name);
    this.quotas = [...inCluster.filter(stays), ...written];
    this.inCluster = inCluster;
    [this.now, this.settled] = [new Ledger(this.quotas), new Ledger(this.quotas)];
    this.surroundings = surroundings;
    this.amendments = amendments;
  }

  run(objects: readonly Stored[]): void {
    this.countExisting(objects);
    for (const object of objects) if (isGiven(object) || this.create(object)) this.start(object);
    for (const running of this.running) {
      const { workload, demand, autoscaler } = running;
      if (demand.runs === 'later') this.checkSchedule(running);
      else this.report(workload, rolloutFinding(running, this.settled));
      if (autoscaler) this.report(autoscaler, scalingFinding(running, this.settled));
    }
    for (const object of objects) {
      const quota = this.quotas.find((one) => one === object.stored);
      if (!quota) continue;
      const status = { hard: quota.spec.hard, used: this.now.usedOf(quota) };
      this.amend(object).stored = { ...quota, status };
    }
  }

  private amend(object: Reviewed): Amendment {
    return remembered(this.amendments, object, () => ({ findings: [] }));
  }

  private report(object: Reviewed, finding: Finding | undefined): void {
    if (finding) this.amend(object).findings.push(finding);
  }

  private add(cost: Cost): void {
    this.now.add(cost);
    this.settled.add(cost);
  }

  /** The cost of an object that is there before anything is applied, as the quotas are. */
  private heldBy({ stored, baseline, member }: Stored): Cost | undefined {
    const before =
      baseline ??
      namesakeOf(member, this.surroundings) ??
      (member.kind === 'ResourceQuota' ? stored : undefined);
    return before && this.now.costOf([chargeBefore(stored, before, this.surroundings)]);
  }

  private countExisting(objects: readonly Stored[]): void {
    const costs = [
      this.now.costOf(GIVEN.map(({ charge }) => charge)),
      this.othersInCluster(objects),
    ];
    for (const object of objects) {
      const held = this.heldBy(object);
      if (held && !isGiven(object)) costs.push(held);
      const { kind, name } = object.member;
      if (kind === 'PersistentVolumeClaim') this.claims.add(name);
      if (kind === 'HorizontalPodAutoscaler')
        this.autoscalers.set(scaleTargetOf(object.member)?.key, object);
    }
    const estimate = costs.reduce((all, cost) => all.map((one, at) => one + (cost[at] ?? 0n)));
    this.add(this.now.counted(estimate, (quota) => this.usedInCluster(quota)));
    // The pods that a workload has now give way to those that it asks for.
    for (const { stored, member } of objects) {
      const pods =
        demandOf(stored)?.runs === 'always' ? runningPodsOf(member, this.surroundings) : [];
      if (pods.length > 0) this.add(this.costOfAll(pods).map((amount) => -amount));
    }
  }

  private usedInCluster({ metadata }: ResourceQuota) {
    return this.inCluster.find((one) => one.metadata.name === metadata.name)?.status.used;
  }

  private costOfAll(objects: readonly JsonObject[]): Cost {
    return this.now.costOf(objects.map((one) => chargeOf(asStored(one), this.surroundings)));
  }

  /** What the cluster has beside these objects. Only a quota that it has not counted itself needs that. */
  private othersInCluster(objects: readonly Stored[]): Cost {
    const namespace = objects[0]?.member.namespace ?? '';
    const there = (kind: string) => this.surroundings.inCluster(kind, inNamespace, namespace);
    for (const claim of there('PersistentVolumeClaim')) this.claims.add(identityOf(claim).name);
    if (this.quotas.every((quota) => this.inCluster.includes(quota) && quota.status.used))
      return this.now.costOf([]);
    const updated = new Set(objects.map(({ member }) => namesakeOf(member, this.surroundings)));
    return this.costOfAll(COUNTED_KINDS.flatMap(there).filter((one) => !updated.has(one)));
  }

  /** Says whether the server takes the object itself. An update pays only for what it adds. */
  private create(object: Stored): boolean {
    const { stored, member } = object;
    const [charge, held] = [chargeOf(stored, this.surroundings), this.heldBy(object)];
    const whole = this.now.costOf([charge]);
    const cost = held ? whole.map((amount, index) => amount - (held[index] ?? 0n)) : whole;
    const isNewPod = !held && member.kind === 'Pod' && member.group === '';
    const faults = isNewPod ? unstatedAmounts(stored as Pod, charge, this.quotas, stored, []) : [];
    const { shortage } = this.now.roomFor(cost);
    if (shortage && !held && this.mayBeCounted(member.kind, shortage)) {
      this.report(object, fitsIfThere(shortage, member.kind));
      return true;
    }
    if (shortage && faults.length === 0) {
      const path = pathOfCost(stored, shortage.allowance.resource);
      faults.push(shortOf(shortage, path, held ? 'This change' : `This ${member.kind}`));
    }
    for (const fault of faults) this.report(object, refusal(fault));
    if (faults.length > 0) return false;
    this.add(cost);
    if (isNewPod) this.claimFor(object);
    return true;
  }

  /** A snapshot counts ConfigMaps and the like without naming them, so as many manifests may be updates. */
  private mayBeCounted(kind: string, { allowance: { quota, resource } }: Shortage): boolean {
    const used = own(this.usedInCluster(quota), resource);
    if (!used || COUNTED_KINDS.includes(kind)) return false;
    addTo(this.mayBeThere, kind, 1);
    const given = GIVEN.filter((one) => one.kind === kind).length;
    return (this.mayBeThere.get(kind) ?? 0) + given <= wholeValue(used);
  }

  private claimsOf({ stored }: Stored): Charge[] {
    return claimChargesOf(stored, this.claims, this.surroundings);
  }

  /** The ephemeral volumes of a bare pod. */
  private claimFor(pod: Stored): void {
    const cost = this.now.costOf(this.claimsOf(pod));
    const { shortage } = this.now.roomFor(cost);
    const lead = 'The Pod is accepted, but does not start without its claims. ';
    if (shortage) this.report(pod, podsRefused(shortOf(shortage, ['spec', 'volumes'], 'It', lead)));
    else this.add(cost);
  }

  private priceOf(workload: Stored, pod: JsonObject, demand: Demand): Price {
    const [{ quotas }, { stored, member }] = [this, workload];
    const known = prices.get(workload);
    if (known && sameItems(known.quotas, quotas)) return known;
    const charge = chargeOf(pod, this.surroundings);
    const unstated = unstatedAmounts(pod as Pod, charge, quotas, stored, demand.root).map(
      (fault) => {
        const message = `${fault.message} The ${member.kind} is accepted, but its pods will be refused.`;
        return podsRefused({ ...fault, message });
      },
    );
    const [perPod, firstMade] = [this.now.costOf([charge]), this.now.costOf(demand.firstMade)];
    const price = { quotas, charge, perPod, firstMade, unstated };
    prices.set(workload, price);
    return price;
  }

  private start(workload: Stored): void {
    const { stored, pod, member } = workload;
    const demand = demandOf(stored);
    if (!demand || !pod) return;
    // A Job that the cluster has does not run again.
    if (demand.runs === 'once' && namesakeOf(workload.member, this.surroundings)) return;
    const price = this.priceOf(workload, pod, demand);
    const { charge, firstMade, unstated } = price;
    for (const finding of unstated) this.report(workload, finding);
    const isRefused = unstated.length > 0 || workload.problems.some((one) => one.refusesPods);

    const autoscaler = this.autoscalers.get(member.key);
    const asked = keptReplicas(workload, demand, this.surroundings) ?? demand.replicas;
    const replicas = autoscaled(asked, autoscaler?.stored.spec);
    const claims = this.claimsOf(workload);
    const perPod = claims.length > 0 ? this.now.costOf([charge, ...claims]) : price.perPod;
    const running = { workload, demand, replicas, perPod, firstMade, autoscaler };
    const isLater = demand.runs === 'later';
    if (!(isLater || this.makeFirst(running)) || isRefused) this.amend(workload).podsThatFit = 0;
    else if (isLater || this.makePods(running)) this.running.push(running);
  }

  private makeFirst({ workload, demand, firstMade: cost }: Running): boolean {
    if (namesakeOf(workload.member, this.surroundings)) return true;
    const { shortage } = this.settled.roomFor(cost);
    const lead = 'No pod can be created. ';
    if (shortage)
      this.report(workload, podsRefused(shortOf(shortage, ['kind'], 'Its controller', lead)));
    else if (demand.runs !== 'later') this.add(cost);
    return !shortage;
  }

  /** Says whether all fit. A Job gets by with fewer at a time, and leaves its share when it is done. */
  private makePods({ workload, demand: { runs, countPath }, perPod, replicas }: Running): boolean {
    const atOnce = this.now.spend(perPod, replicas);
    const inTheEnd =
      runs === 'always'
        ? this.settled.spend(perPod, replicas)
        : this.settled.roomFor(perPod, Math.min(replicas, 1));
    const room = inTheEnd.shortage ? inTheEnd : atOnce;
    if (!room.shortage) return true;
    this.amend(workload).podsThatFit = atOnce.fits;
    const until = inTheEnd.shortage ? '' : ' until a Job’s pods finish';
    const fault = shortOf(room.shortage, countPath, 'Each', roomForPods(room, replicas, until));
    this.report(workload, inTheEnd.shortage ? podsRefused(fault) : tightQuota(fault));
    return false;
  }

  private checkSchedule(running: Running): void {
    const { workload, demand, perPod, replicas } = running;
    if (replicas === 0 || !this.makeFirst(running)) return;
    const room = this.settled.roomFor(perPod, replicas);
    if (!room.shortage) return;
    this.amend(workload).podsThatFit = room.fits;
    const fault = shortOf(room.shortage, demand.countPath, 'Each', roomForPods(room, replicas));
    this.report(workload, room.fits > 0 ? tightQuota(fault) : podsRefused(fault));
  }
}
