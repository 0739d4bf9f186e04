import { addQuantities, type Quantity, quantityOf } from '../../base/quantity.ts';
import type { PodSpec } from '../../schema/generated/types.ts';
import { isSidecar } from '../context.ts';

export type Amounts = Record<string, string>;

type Totals = Map<string, Quantity>;

function add(totals: Totals, amounts: Amounts | undefined): void {
  for (const name in amounts) {
    const [before, amount] = [totals.get(name), quantityOf(amounts[name])];
    totals.set(name, before ? addQuantities(before, amount) : amount);
  }
}

function raise(totals: Totals, name: string, amount: Quantity): void {
  const before = totals.get(name);
  if (!before || amount.nanos > before.nanos) totals.set(name, amount);
}

/**
 * The most that the containers need at any one time. Init containers run one by one, each beside
 * the sidecars started before it. Matches AggregateContainerRequests and AggregateContainerLimits.
 */
export function containerTotals(spec: PodSpec, side: 'requests' | 'limits'): Amounts {
  const [total, sidecars, startup]: [Totals, Totals, Totals] = [new Map(), new Map(), new Map()];
  for (const { resources } of spec.containers ?? []) add(total, resources[side]);
  for (const container of spec.initContainers ?? []) {
    const { resources } = container;
    if (isSidecar(container)) {
      add(total, resources[side]);
      add(sidecars, resources[side]);
      continue;
    }
    for (const [name, text] of Object.entries(resources[side] ?? {})) {
      const [amount, beside] = [quantityOf(text), sidecars.get(name)];
      raise(startup, name, beside ? addQuantities(amount, beside) : amount);
    }
  }
  for (const [name, amount] of startup) raise(total, name, amount);
  return Object.fromEntries(Array.from(total, ([name, { text }]) => [name, text]));
}

/** What the pod states for itself takes the place of its containers' sum. */
export const podTotals = (spec: PodSpec, side: 'requests' | 'limits'): Amounts => ({
  ...containerTotals(spec, side),
  ...spec.resources?.[side],
});
