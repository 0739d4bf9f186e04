import type { Strategy } from '../rules/strategy.ts';

/** The kinds whose defaults and rules we know. Any other built-in kind is checked by schema only. */
const STRATEGIES: readonly Strategy[] = [
  // Workloads
  // Other kinds
];

export function strategyFor(apiVersion: string, kind: string): Strategy | undefined {
  return STRATEGIES.find(
    (strategy) => strategy.kind === kind && strategy.apiVersion === apiVersion,
  );
}
