import type { Finding } from '../base/finding.ts';
import { type JsonObject, stringAt, valueAt } from '../base/json.ts';
import { remembered } from '../base/memo.ts';
import { count } from '../base/wording.ts';
import type { Amendment, Reviewed } from '../rules/plugin.ts';
import type { Surroundings } from '../rules/surroundings.ts';
import { autoscaled } from '../scheduling/replicas.ts';
import type { Pod, ResourceQuota } from '../schema/generated/types.ts';
import { settingOf, traitsOf } from '../schema/kinds.ts';
import { paceOf, surgeFirstRule } from '../update/pace.ts';
import { type Charge, oneOf } from './charges.ts';
import { chargeBefore, chargeOf, claimChargesOf, type Demand, demandOf } from './demand.ts';
import {
  pathOfCost,
  podsRefused,
  refusal,
  roomForPods,
  shortOf,
  tightQuota,
  unstatedAmounts,
} from './findings.ts';
import { growth, Ledger } from './ledger.ts';

export type Stored = Reviewed & { stored: JsonObject };

/** A workload whose pods admission lets through, quotas aside. */
interface Running extends Demand {
  workload: Stored;
  perPod: readonly Charge[];
  autoscaler: Stored | undefined;
}

/** What the cluster puts into every namespace. */
const GIVEN = [
  { kind: 'ConfigMap', name: 'kube-root-ca.crt', charge: oneOf('configmaps') },
  { kind: 'ServiceAccount', name: 'default', charge: oneOf('serviceaccounts') },
];

/** Spends the quotas of one namespace on its objects, in their order. */
export class Spending {
  /** As the objects are applied. */
  private readonly now: Ledger;
  /** Once Jobs have finished. */
  private readonly settled: Ledger;
  private readonly quotas: readonly ResourceQuota[];
  private readonly autoscalers = new Map<string, Stored>();
  private readonly claims = new Set<string>();
  private readonly running: Running[] = [];
  private readonly surroundings: Surroundings;
  private readonly amendments: Map<Reviewed, Amendment>;

  constructor(
    quotas: readonly Stored[],
    surroundings: Surroundings,
    amendments: Map<Reviewed, Amendment>,
  ) {
    this.quotas = quotas.map(({ stored }) => stored as ResourceQuota);
    [this.now, this.settled] = [new Ledger(this.quotas), new Ledger(this.quotas)];
    this.surroundings = surroundings;
    this.amendments = amendments;
  }

  run(objects: readonly Stored[]): void {
    this.countExisting(objects);
    for (const object of objects) if (this.create(object)) this.startPods(object);
    for (const running of this.running) {
      if (running.runs === 'later') this.checkSchedule(running);
      else if (running.runs === 'always') this.checkGrowth(running);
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

  private report(object: Reviewed, ...findings: Finding[]): void {
    if (findings.length > 0) this.amend(object).findings.push(...findings);
  }

  private add(charges: readonly Charge[]): void {
    this.now.add(charges);
    this.settled.add(charges);
  }

  /** The charge of an object that is there before anything is applied. */
  private heldBy({ stored, baseline, member }: Stored): Charge | undefined {
    if (baseline) return chargeBefore(stored, baseline, this.surroundings);
    const isQuota = member.kind === 'ResourceQuota';
    return isQuota ? chargeOf(stored, this.surroundings) : undefined;
  }

  private countExisting(objects: readonly Stored[]): void {
    this.add(GIVEN.map(({ charge }) => charge));
    for (const object of objects) {
      const held = isGiven(object) ? undefined : this.heldBy(object);
      if (held) this.add([held]);
      const { kind, name } = object.member;
      if (kind === 'PersistentVolumeClaim') this.claims.add(name);
      if (kind !== 'HorizontalPodAutoscaler') continue;
      const target = (key: string) => stringAt(object.stored, ['spec', 'scaleTargetRef', key]);
      this.autoscalers.set(`${target('kind')} ${target('name')}`, object);
    }
  }

  /** Says whether the server takes the object itself. */
  private create(object: Stored): boolean {
    if (isGiven(object)) return true;
    const { stored, member } = object;
    const [whole, held] = [chargeOf(stored, this.surroundings), this.heldBy(object)];
    const charges = [held ? growth(whole, held) : whole];
    const isNewPod = !held && member.kind === 'Pod' && member.group === '';
    const faults = isNewPod ? unstatedAmounts(stored as Pod, whole, this.quotas, stored, []) : [];
    const { shortage } = this.now.roomFor(charges);
    if (shortage && faults.length === 0) {
      const subject = held ? 'This change' : `This ${member.kind}`;
      faults.push(shortOf(shortage, pathOfCost(stored, shortage.resource), subject));
    }
    this.report(object, ...faults.map(refusal));
    if (faults.length > 0) return false;
    this.add(charges);
    if (isNewPod) this.claimFor(object);
    return true;
  }

  private claimsOf({ stored }: Stored): Charge[] {
    return claimChargesOf(stored, (name) => this.claims.has(name), this.surroundings);
  }

  /** The ephemeral volumes of a bare pod. */
  private claimFor(pod: Stored): void {
    const claims = this.claimsOf(pod);
    const { shortage } = this.now.roomFor(claims);
    if (!shortage) return this.add(claims);
    const lead = 'The Pod is accepted, but does not start without its claims. ';
    this.report(pod, podsRefused(shortOf(shortage, ['spec', 'volumes'], 'It', lead)));
  }

  private startPods(workload: Stored): void {
    const { stored, pod, member } = workload;
    const demand = demandOf(stored);
    if (!demand || !pod) return;
    const charge = chargeOf(pod, this.surroundings);
    const unstated = unstatedAmounts(pod as Pod, charge, this.quotas, stored, demand.root);
    const outcome = ` The ${member.kind} is accepted, but its pods will be refused.`;
    for (const fault of unstated)
      this.report(workload, podsRefused({ ...fault, message: fault.message + outcome }));
    const isRefused = unstated.length > 0 || workload.problems.some((one) => one.refusesPods);

    const autoscaler = this.autoscalers.get(`${member.kind} ${member.name}`);
    const replicas = autoscaled(demand.replicas, autoscaler?.stored.spec);
    const perPod = [charge, ...this.claimsOf(workload)];
    const running = { ...demand, replicas, workload, perPod, autoscaler };
    const canStart = demand.runs === 'later' || this.makeFirst(running);
    if (canStart && !isRefused && (demand.runs === 'later' || this.makePods(running)))
      this.running.push(running);
    else this.amend(workload).podsThatFit ??= 0;
  }

  private makeFirst({ workload, firstMade, runs }: Running): boolean {
    const { shortage } = this.settled.roomFor(firstMade);
    const lead = 'No pod can be created. ';
    if (shortage)
      this.report(workload, podsRefused(shortOf(shortage, ['kind'], 'Its controller', lead)));
    else if (runs !== 'later') this.add(firstMade);
    return !shortage;
  }

  /** Says whether all fit. A Job gets by with fewer at a time, and leaves its share when it is done. */
  private makePods({ workload, perPod, replicas, runs, countPath }: Running): boolean {
    const atOnce = this.now.spend(perPod, replicas);
    const inTheEnd =
      runs === 'always'
        ? this.settled.spend(perPod, replicas)
        : this.settled.roomFor(perPod, Math.min(replicas, 1));
    const room = inTheEnd.shortage && runs === 'always' ? inTheEnd : atOnce;
    if (!room.shortage) return true;
    this.amend(workload).podsThatFit = atOnce.fits;
    const until = inTheEnd.shortage ? '' : ' until a Job’s pods finish';
    const fault = shortOf(room.shortage, countPath, 'Each', roomForPods(room, replicas, until));
    this.report(workload, inTheEnd.shortage ? podsRefused(fault) : tightQuota(fault));
    return false;
  }

  private checkSchedule(running: Running): void {
    const { workload, perPod, replicas, countPath } = running;
    if (replicas === 0 || !this.makeFirst(running)) return;
    const room = this.settled.roomFor(perPod, replicas);
    if (!room.shortage) return;
    this.amend(workload).podsThatFit = room.fits;
    const fault = shortOf(room.shortage, countPath, 'Each', roomForPods(room, replicas));
    this.report(workload, room.fits > 0 ? tightQuota(fault) : podsRefused(fault));
  }

  /** Whether what is left after everything else holds the pods of an autoscaler, and of a rollout. */
  private checkGrowth({ workload, perPod, replicas, autoscaler, countPath }: Running): void {
    const { stored, member } = workload;
    const most = Number(valueAt(autoscaler?.stored, ['spec', 'maxReplicas']) ?? 0);
    const scaled = this.settled.roomFor(perPod, Math.max(most - replicas, 0));
    if (autoscaler && scaled.shortage) {
      const lead = `${member.kind} ${member.name} cannot grow past ${count(replicas + scaled.fits, 'pod')}. `;
      const fault = shortOf(scaled.shortage, ['spec', 'maxReplicas'], 'Each', lead);
      this.report(autoscaler, tightQuota(fault));
    }

    const surge = surgeOf(stored, replicas);
    const { fits, shortage } = this.settled.roomFor(perPod, surge);
    if (!shortage) return;
    const stalledAt = fits === 0 ? surgeFirstRule(stored, replicas) : undefined;
    const lead = stalledAt
      ? 'A rollout would never start, as it must add a pod before it may stop one. '
      : `A rollout would be slow, with room for ${fits} of its ${count(surge, 'extra pod')}. `;
    const fault = shortOf(shortage, countPath, 'Each', lead);
    this.report(workload, tightQuota(fault, !stalledAt));
  }
}

const isGiven = ({ member }: Stored) =>
  GIVEN.some(({ kind, name }) => kind === member.kind && name === member.name);

/** The pods that a rollout adds before it stops any. */
function surgeOf(workload: JsonObject, replicas: number): number {
  const rolls = traitsOf(workload)?.rolling?.strategy;
  const isRolling = rolls !== undefined && (settingOf(workload, 'strategy') ?? rolls) === rolls;
  return isRolling ? Math.min(paceOf(workload, replicas).maxSurge, replicas) : 0;
}
