import { addTo } from '../base/collections.ts';
import { own } from '../base/json.ts';
import { milliValue, wholeValue } from '../base/quantity.ts';
import { containerTotals } from '../pod/resources/totals.ts';
import type { Container, PodSpec } from '../schema/generated/types.ts';
import type { Amounts } from './cluster.ts';

type Quantities = Readonly<Record<string, string>>;

/** What scoring counts for a container that does not say. */
const ASSUMED: Quantities = { cpu: '100m', memory: '200Mi' };

export function amountOf(resource: string, quantity: string | undefined): number {
  const amount = Number(resource === 'cpu' ? milliValue(quantity) : wholeValue(quantity));
  return Math.min(Math.max(amount, 0), Number.MAX_SAFE_INTEGER);
}

export function toTotals(quantities: Quantities = {}): Map<string, number> {
  return new Map(Object.entries(quantities).map(([name, text]) => [name, amountOf(name, text)]));
}

// Matches PodRequests. `fallback` stands in for what a container leaves out.
function totalRequests(spec: PodSpec, podLevel?: Quantities, fallback?: Quantities): Amounts {
  const fill = (container: Container): Container => ({
    ...container,
    resources: { requests: { ...fallback, ...container.resources.requests } },
  });
  const filled = {
    containers: spec.containers?.map(fill),
    initContainers: spec.initContainers?.map(fill),
  };
  const totals = toTotals({ ...containerTotals(filled, 'requests'), ...podLevel });
  for (const [name, amount] of toTotals(spec.overhead)) addTo(totals, name, amount);
  return Object.fromEntries(totals);
}

export function podRequests(spec: PodSpec): Amounts {
  return totalRequests(spec, spec.resources?.requests);
}

/** What scoring counts for a pod on its way in, which overlooks pod-level requests. */
export function assumedOnArrival(spec: PodSpec): Amounts {
  return totalRequests(spec, undefined, ASSUMED);
}

/** What scoring counts once the pod is on a node. Matches PodInfo.CalculateResource. */
export function assumedOnNode(spec: PodSpec): Amounts {
  const podLevel = spec.resources?.requests ?? {};
  const stated = Object.keys(podLevel).length > 0 ? podRequests(spec) : {};
  const missing = Object.entries(ASSUMED).filter(([name]) => own(stated, name) === undefined);
  const { cpu = 0, memory = 0 } = totalRequests(spec, podLevel, Object.fromEntries(missing));
  return { cpu, memory };
}

const BYTE_UNITS = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi'];
const rounded = (amount: number) => String(Number(amount.toFixed(2)));

/** For reading, so it is rounded: `250m`, `1.5`, `3.23Gi`. */
export function formatAmount(resource: string, amount: number): string {
  if (resource === 'cpu') return amount > 0 && amount < 1000 ? `${amount}m` : `${amount / 1000}`;
  if (!/^(memory$|ephemeral-storage$|hugepages-)/.test(resource)) return String(amount);
  const step = Math.max(
    BYTE_UNITS.findLastIndex((_, power) => amount >= 1024 ** power),
    0,
  );
  return `${rounded(amount / 1024 ** step)}${BYTE_UNITS[step]}`;
}
