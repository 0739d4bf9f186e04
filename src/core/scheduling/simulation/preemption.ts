// Matches DefaultPreemption.
import { compareInTurn, sum } from '../../base/collections.ts';
import { remembered } from '../../base/memo.ts';
import { isEmptySelector, selects } from '../../base/selectors.ts';
import { podsOf } from '../../rules/int-or-percent.ts';
import type { PodDisruptionBudgetSpec as Budget } from '../../schema/generated/types.ts';
import type { Context } from '../context.ts';
import { isSilent } from '../node-rules.ts';
import type { Incoming } from '../plugins/plugin.ts';
import type { Scheduler } from '../scheduler.ts';
import type { NodeState } from '../state.ts';
import { type Fleet, isAvailable, type Member } from './fleet.ts';

export const priorityOf = ({ spec }: Incoming) => spec.priority ?? 0;

const byImportance = (a: Member, b: Member) =>
  priorityOf(b.pod) - priorityOf(a.pod) || a.started - b.started;

export interface Scene {
  nodes: readonly NodeState[];
  fleets: readonly Fleet[];
  budgets: Context['budgets'];
  podsOn(node: NodeState): Member[];
  /** Takes pods off their node for a trial, or puts them back. False once no work is left. */
  move(pods: readonly Member[], node: NodeState, isThere: boolean): boolean;
}

function disruptionsAllowed(budget: Budget, namespace: string, fleets: readonly Fleet[]): number {
  const covered = fleets
    .filter(({ workload }) => workload.namespace === namespace)
    .flatMap(({ pods }) => [...pods])
    .filter(({ pod }) => selects(budget.selector, pod.footprint.labels));
  const owners = [...new Set(covered.map(({ fleet }) => fleet))];
  const expected = sum(owners, ({ workload }) => workload.replicas);
  const needed =
    budget.maxUnavailable === undefined
      ? podsOf(budget.minAvailable, expected, Math.ceil)
      : expected - podsOf(budget.maxUnavailable, expected, Math.ceil);
  return Math.max(covered.filter(isAvailable).length - Math.max(needed, 0), 0);
}

/** The node to make room on, and the pods that must go for it. */
export function findVictims(scheduler: Scheduler, scene: Scene) {
  const allowances = new Map<Budget, number>();

  function protectedAmong(pods: readonly Member[]): Set<Member> {
    const left = new Map<Budget, number>();
    const breaksBudget = ({ pod: { footprint } }: Member) => {
      const { namespace, labels } = footprint;
      const over = scene.budgets.get(namespace)?.filter((budget) => {
        const { selector = {} } = budget;
        if (isEmptySelector(selector) || !selects(selector, labels)) return false;
        const allowed = () => disruptionsAllowed(budget, namespace, scene.fleets);
        const remaining = (left.get(budget) ?? remembered(allowances, budget, allowed)) - 1;
        left.set(budget, remaining);
        return remaining < 0;
      });
      return Boolean(over?.length);
    };
    return new Set(pods.filter(breaksBudget));
  }

  function candidateOn(node: NodeState) {
    if (isSilent(node) || !scheduler.mayPreemptOn(node)) return undefined;
    const lower = scene
      .podsOn(node)
      .filter(({ pod }) => priorityOf(pod) < priorityOf(scheduler.pod))
      .sort(byImportance);
    if (lower.length === 0) return undefined;
    if (!scene.move(lower, node, false) || !scheduler.fits(node)) {
      scene.move(lower, node, true);
      return undefined;
    }
    const guarded = protectedAmong(lower);
    const victims = [...guarded, ...lower.filter((pod) => !guarded.has(pod))].filter((pod) => {
      scene.move([pod], node, true);
      if (scheduler.fits(node)) return false;
      scene.move([pod], node, false);
      return true;
    });
    scene.move(victims, node, true);
    const [chief] = victims.sort(byImportance);
    if (!chief) return undefined;
    // Compared in this order, the lowest first. The offset makes each victim count, whatever its sign.
    const cost = [
      victims.filter((pod) => guarded.has(pod)).length,
      priorityOf(chief.pod),
      sum(victims, ({ pod }) => priorityOf(pod) + 2 ** 31),
      victims.length,
      -chief.started,
    ];
    return { node, victims, cost };
  }

  return scene.nodes
    .flatMap((node) => candidateOn(node) ?? [])
    .sort((a, b) => compareInTurn(a.cost, b.cost))[0];
}
