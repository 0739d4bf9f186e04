import { isEmpty } from '../../../base/json.ts';
import { addQuantities, compareQuantities, quantityOf } from '../../../base/quantity.ts';
import { quoted } from '../../../base/wording.ts';
import type { Container, ResourceRequirements } from '../../../schema/generated/types.ts';
import { evaluate } from '../formula.ts';
import type { CompilePattern } from '../rules/context.ts';
import type { ResourcesPolicy } from '../types.ts';
import { Refusal } from './refusal.ts';

const added = (a?: string, b?: string) => addQuantities(quantityOf(a), quantityOf(b)).text;
const larger = (a: string | undefined, b: string | undefined) =>
  compareQuantities(a, b) >= 0 ? a : b;

/** A sidecar's resources, worked out from those of the pod's own long-running containers. Matches applyResourcesPolicy. */
export function resourcesByPolicy(
  {
    targetContainersMode,
    targetContainersNameRegex: pattern = '.*',
    resourcesExpr,
  }: ResourcesPolicy,
  candidates: readonly Container[],
  compilePattern: CompilePattern | undefined,
): ResourceRequirements {
  const isTarget = compilePattern?.(pattern);
  const targets = candidates.filter(({ name }) => isTarget?.(name));
  if (targets.length === 0) {
    throw new Refusal(`its resourcesPolicy finds no container that matches ${quoted(pattern)}.`);
  }

  const resources: ResourceRequirements = {};
  for (const side of ['limits', 'requests'] as const) {
    const computed: Record<string, string> = {};
    for (const name of ['cpu', 'memory'] as const) {
      const formula = resourcesExpr[side]?.[name];
      const amounts = targets.map((target) => target.resources[side]?.[name]);
      // One container with no limit leaves the sidecar with none.
      if (!formula || (side === 'limits' && amounts.includes(undefined))) continue;
      const total = amounts.reduce(targetContainersMode === 'max' ? larger : added);
      const outcome = evaluate(formula, name, quantityOf(total));
      if ('fault' in outcome) {
        throw new Refusal(`its formula ${quoted(formula)} fails. ${outcome.fault}`);
      }
      computed[name] = outcome.amount;
    }
    if (!isEmpty(computed)) resources[side] = computed;
  }
  return resources;
}
