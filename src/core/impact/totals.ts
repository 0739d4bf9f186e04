import { sum } from '../base/collections.ts';
import { count, grouped } from '../base/wording.ts';
import type { ImpactTotals, ObjectImpact, TargetImpact } from './impact.ts';

export const restartsPods = ({ rollout }: ObjectImpact) =>
  rollout !== undefined && rollout.restart !== 'no' && rollout.restart !== 'later';

export function totalsOf(targets: readonly TargetImpact[]): ImpactTotals {
  const objects = targets.flatMap((target) => target.objects);
  const those = (test: (object: ObjectImpact) => boolean) => objects.filter(test).length;
  const destroys = ({ losses }: ObjectImpact) => losses.some(({ data }) => data === 'destroyed');
  const isBroken = ({ gaps }: TargetImpact) =>
    gaps.some(({ source, place }) => source === 'error' && place.side === 'new');
  return {
    added: those(({ type }) => type === 'added'),
    removed: those(({ type }) => type === 'removed'),
    changed: those(({ type }) => type === 'changed'),
    moved: those(({ type }) => type === 'moved'),
    destroyed: those(destroys),
    atRisk: those((object) => object.losses.length > 0 && !destroys(object)),
    refused: those(({ refusals }) => refusals.length > 0),
    restarted: those(restartsPods),
    incompleteTargets: sum(targets, ({ gaps }) => Number(gaps.length > 0)),
    brokenTargets: sum(targets, (target) => Number(isBroken(target))),
  };
}

/** It should not be merged unseen. */
export const isHarmful = ({ destroyed, atRisk, refused, brokenTargets }: ImpactTotals) =>
  destroyed + atRisk + refused + brokenTargets > 0;

export function summaryOf(totals: ImpactTotals): string {
  const { destroyed, atRisk, refused, restarted, incompleteTargets } = totals;
  const amounts = (['added', 'changed', 'moved', 'removed'] as const)
    .filter((type) => totals[type] > 0)
    .map(
      (type, index) =>
        `${index > 0 ? grouped(totals[type]) : count(totals[type], 'object')} ${type}`,
    );
  const sentences = [
    destroyed > 0 && `Destroys the data of ${count(destroyed, 'object')}`,
    atRisk > 0 && `Puts the data of ${count(atRisk, 'object')} at risk`,
    refused > 0 && `${count(refused, 'object')} would be refused`,
    incompleteTargets > 0 && `${count(incompleteTargets, 'target')} could not be compared in full`,
    amounts.join(', '),
    restarted > 0 && `Pods of ${count(restarted, 'workload')} restart or stop`,
  ].filter(Boolean);
  return `${sentences.join('. ') || 'Nothing changes in the cluster'}.`;
}
