import { sum } from '../base/collections.ts';
import type { Finding } from '../base/finding.ts';
import type { Intent } from '../base/intent.ts';
import { type JsonObject, valueAt } from '../base/json.ts';
import { count, quoted } from '../base/wording.ts';
import { workloadKindOf } from '../compose/workloads.ts';
import { podsOf } from '../rules/int-or-percent.ts';
import type { PodDisruptionBudget } from '../schema/generated/types.ts';
import { advice, type Member, storedAs, titleOf } from './member.ts';
import { selectedBy } from './selectors.ts';
import type { Namespace } from './namespace.ts';

const REPLICAS = ['spec', 'replicas'];

export function replicasUnderAutoscaler(
  member: Member,
  namespace: Namespace,
  found: Finding[],
): void {
  const autoscaler = namespace.autoscalerOf(member);
  if (!autoscaler || typeof valueAt(member.written, REPLICAS) !== 'number') return;
  const message = `${titleOf(autoscaler)} manages the replicas, and each apply would reset them to this. Remove the field. If it is running, first remove it in kubectl apply edit-last-applied, or the next apply drops it to one pod.`;
  const intents = [{ op: 'remove', path: REPLICAS } as const];
  const fixes = [{ title: 'Remove it', safe: false, intents }];
  found.push(advice('ReplicasUnderAutoscaler', REPLICAS, message, { fixes }));
}

/** As after a workload's kind was changed. A target of a kind that we do not know may well exist. */
export function targetOfOtherKind(member: Member, namespace: Namespace, found: Finding[]): void {
  const [target] = member.references;
  if (!target || namespace.named(target.kind, target.name).length > 0) return;
  const meant = namespace.workloadNamed(target.name);
  const isScalable = (object: JsonObject) => workloadKindOf(object)?.scales;
  if (!meant || !isScalable(meant.written) || !isScalable(target.holder)) return;
  const path = [...target.path, 'kind'];
  const intents = (['apiVersion', 'kind'] as const).map((key): Intent => ({
    op: 'set',
    path: [...target.path, key],
    value: meant[key],
  }));
  const fixes = [{ title: `Scale the ${meant.kind}`, safe: false, intents }];
  const message = `There is no ${target.kind} ${quoted(target.name)} here, only a ${meant.kind} of that name.`;
  found.push(advice('NearMiss', path, message, { fixes }));
}

/** The most pods that the workload ever has. */
function mostPods(workload: Member, namespace: Namespace): number {
  const autoscaler = namespace.autoscalerOf(workload);
  const most = autoscaler
    ? valueAt(autoscaler.written, ['spec', 'maxReplicas'])
    : valueAt(workload.stored ?? workload.written, REPLICAS);
  return typeof most === 'number' ? most : Infinity;
}

export function blockedDrains(member: Member, namespace: Namespace, found: Finding[]): void {
  const spec = storedAs<PodDisruptionBudget>(member, 'PodDisruptionBudget')?.spec;
  if (!spec) return;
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
    const total = sum(selectedBy(member, namespace), (workload) => mostPods(workload, namespace));
    // Percentages round up, as the disruption controller's do.
    if (total > 0 && total < Infinity && podsOf(minAvailable, total, Math.ceil) >= total) {
      found.push(blocks('minAvailable', `With ${count(total, 'pod')} in all, each must stay up`));
    }
  }
}
