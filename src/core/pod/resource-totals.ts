import { own, setOwn } from '../base/json.ts';
import { addQuantities, compareQuantities } from '../base/quantity.ts';
import type { PodSpec } from '../schema/generated/types.ts';
import { isSidecar } from './context.ts';

export type Amounts = Record<string, string>;

function add(total: Amounts, amounts: Amounts | undefined): void {
  for (const name in amounts) {
    const amount = amounts[name] ?? '0';
    const before = own(total, name);
    setOwn(total, name, before === undefined ? amount : addQuantities(before, amount));
  }
}

function raise(total: Amounts, name: string, amount: string): void {
  const before = own(total, name);
  if (before === undefined || compareQuantities(amount, before) > 0) setOwn(total, name, amount);
}

/**
 * The most that the containers need at any one time. Init containers run one by one, each beside
 * the sidecars started before it. Matches AggregateContainerRequests and AggregateContainerLimits.
 */
export function containerTotals(spec: PodSpec, side: 'requests' | 'limits'): Amounts {
  const [total, sidecars, startup]: [Amounts, Amounts, Amounts] = [{}, {}, {}];
  for (const { resources } of spec.containers ?? []) add(total, resources[side]);
  for (const container of spec.initContainers ?? []) {
    const { resources } = container;
    if (isSidecar(container)) {
      add(total, resources[side]);
      add(sidecars, resources[side]);
      continue;
    }
    for (const [name, amount] of Object.entries(resources[side] ?? {})) {
      const beside = own(sidecars, name);
      raise(startup, name, beside === undefined ? amount : addQuantities(amount, beside));
    }
  }
  for (const [name, amount] of Object.entries(startup)) raise(total, name, amount);
  return total;
}
