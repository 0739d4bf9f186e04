import { sum } from '../base/collections.ts';
import type { Intent } from '../base/intent.ts';
import { valueAt } from '../base/json.ts';
import { count, quoted } from '../base/wording.ts';
import { isScalable } from '../schema/kinds.ts';
import { podsOf } from '../rules/int-or-percent.ts';
import type { PodDisruptionBudget } from '../schema/generated/types.ts';
import { fewTargetsOf } from '../references/few-targets.ts';
import { type Member, scaleTargetOf, titleOf } from '../references/member.ts';
import type { ReferenceIndex, Used } from '../references/reference-index.ts';
import { advice, type AdviceRule } from './rule.ts';
import { subjectOf } from './selectors.ts';

const REPLICAS = ['spec', 'replicas'];

export const autoscalersOf = (workload: Used, index: ReferenceIndex) =>
  index.usesOf(workload, 'HorizontalPodAutoscaler');

export const replicasUnderAutoscaler: AdviceRule = (member, index, found) => {
  const autoscaler = autoscalersOf(member, index)[0]?.user;
  if (!autoscaler || typeof valueAt(member.written, REPLICAS) !== 'number') return;
  const message = `${titleOf(autoscaler)} manages the replicas, and each apply would reset them to this. Remove the field. If it is running, first remove it in kubectl apply edit-last-applied, or the next apply drops it to one pod.`;
  const intents = [{ op: 'remove', path: REPLICAS } as const];
  const fixes = [{ title: 'Remove it', safe: false, intents }];
  found.push(advice('ReplicasUnderAutoscaler', REPLICAS, message, { fixes }));
};

/** As after a workload's kind was changed. A target of a kind that we do not know may well exist. */
export const targetOfOtherKind: AdviceRule = (member, index, found) => {
  const target = scaleTargetOf(member);
  if (!target || index.withKey(target.key).length > 0) return;
  const meant = index.workloadsIn(member.namespace).named(target.name);
  if (meant?.kind === target.kind) return;
  if (!meant || !isScalable(meant.written) || !isScalable(target.holder)) return;
  const path = target.path.with(-1, 'kind');
  const intents = (['apiVersion', 'kind'] as const).map((key): Intent => ({
    op: 'set',
    path: target.path.with(-1, key),
    value: meant[key],
  }));
  const fixes = [{ title: `Scale the ${meant.kind}`, safe: false, intents }];
  const message = `There is no ${target.kind} ${quoted(target.name)} here, only a ${meant.kind} of that name.`;
  found.push(advice('NearMiss', path, message, { fixes }));
};

/** The most pods that the workload ever has. */
function mostPods(workload: Member, index: ReferenceIndex): number {
  const autoscaler = autoscalersOf(workload, index)[0]?.user;
  const most = autoscaler
    ? valueAt(autoscaler.written, ['spec', 'maxReplicas'])
    : valueAt(workload.stored ?? workload.written, REPLICAS);
  return typeof most === 'number' ? most : Infinity;
}

export const blockedDrains: AdviceRule = (member, index, found) => {
  if (!member.isBuiltIn) return;
  const { spec } = member.stored as PodDisruptionBudget;
  const blocks = (key: string, cause: string) => {
    const path = ['spec', key];
    const intents = [
      { op: 'rename', path, key: 'maxUnavailable' },
      { op: 'set', path: ['spec', 'maxUnavailable'], value: 1 },
    ] as const;
    const needed = key === 'maxUnavailable' ? intents.slice(1) : intents;
    const fixes = [{ title: 'Allow one pod to be down', safe: false, intents: needed }];
    const message = `${cause}, so no node that runs one can be drained.`;
    return advice('BlocksEveryDrain', path, message, { fixes });
  };

  const { minAvailable, maxUnavailable } = spec;
  if (maxUnavailable === 0 || maxUnavailable === '0%') {
    found.push(blocks('maxUnavailable', 'No pod may be down'));
  } else if (minAvailable === '100%') {
    found.push(blocks('minAvailable', 'Every pod must stay up'));
  } else if (minAvailable !== undefined) {
    const subject = subjectOf(member);
    const selected = subject ? fewTargetsOf(member, subject, index) : [];
    const total = sum(selected, (workload) => mostPods(workload, index));
    // Percentages round up, as the disruption controller's do.
    if (total > 0 && total < Infinity && podsOf(minAvailable, total, Math.ceil) >= total) {
      found.push(blocks('minAvailable', `With ${count(total, 'pod')} in all, each must stay up`));
    }
  }
};
