// Whether what is left after everything else holds the pods that a workload needs at times.
import type { Finding } from '../base/finding.ts';
import { type JsonObject, valueAt } from '../base/json.ts';
import { memoByObject, remembered } from '../base/memo.ts';
import { count } from '../base/wording.ts';
import type { Reviewed } from '../rules/plugin.ts';
import { isRolling, paceOf, surgeFirstRule } from '../update/pace.ts';
import type { Demand } from './demand.ts';
import { shortOf, tightQuota } from './findings.ts';
import type { Cost, Ledger } from './ledger.ts';

export type Stored = Reviewed & { stored: JsonObject };

/** A workload whose pods admission lets through, quotas aside. */
export interface Running {
  workload: Stored;
  demand: Demand;
  /** Within its autoscaler's bounds. */
  replicas: number;
  perPod: Cost;
  firstMade: Cost;
  autoscaler: Stored | undefined;
}

/** For the autoscaler. */
export function scalingFinding(running: Running, ledger: Ledger): Finding | undefined {
  const { workload, perPod, replicas, autoscaler } = running;
  const path = ['spec', 'maxReplicas'];
  const more = Number(valueAt(autoscaler?.stored, path) ?? 0) - replicas;
  const { fits, shortage } = ledger.roomFor(perPod, Math.max(more, 0));
  if (!shortage) return undefined;
  const { kind, name } = workload.member;
  const lead = `${kind} ${name} cannot grow past ${count(replicas + fits, 'pod')}. `;
  return tightQuota(shortOf(shortage, path, 'Each', lead));
}

/** The pods that a rollout adds before it stops any, by the number of replicas. */
const surgesOf = memoByObject((workload: JsonObject) => {
  const rolls = isRolling(workload);
  const known = new Map<number, number>();
  const surgeAt = (replicas: number) => Math.min(paceOf(workload, replicas).maxSurge, replicas);
  return (replicas: number) => (rolls ? remembered(known, replicas, surgeAt) : 0);
});

export function rolloutFinding(running: Running, ledger: Ledger): Finding | undefined {
  const { workload, demand, perPod, replicas } = running;
  const surge = surgesOf(workload.stored)(replicas);
  const { fits, shortage } = ledger.roomFor(perPod, surge);
  if (!shortage) return undefined;
  const isStalled = fits === 0 && surgeFirstRule(workload.stored, replicas) !== undefined;
  const lead = isStalled
    ? 'A rollout would never start, as it must add a pod before it may stop one. '
    : `A rollout would be slow, with room for ${fits} of its ${count(surge, 'extra pod')}. `;
  return tightQuota(shortOf(shortage, demand.countPath, 'Each', lead), !isStalled);
}
