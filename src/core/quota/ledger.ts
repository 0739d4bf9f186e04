import { formatQuantity, quantityOf } from '../base/quantity.ts';
import { satisfies } from '../base/selectors.ts';
import type { ResourceQuota } from '../schema/generated/types.ts';
import { addUsage, type Charge, type Usage } from './charges.ts';

export function appliesTo({ spec }: ResourceQuota, { scopes }: Charge): boolean {
  const holds = (scopeName: string, operator = 'Exists', values?: string[]) => {
    const state = scopes?.[scopeName] ?? false;
    return typeof state === 'boolean'
      ? state
      : satisfies(state || undefined, { key: scopeName, operator, values });
  };
  const { scopes: named = [], scopeSelector: { matchExpressions = [] } = {} } = spec;
  return (
    named.every((name) => holds(name)) &&
    matchExpressions.every(({ scopeName, operator, values }) => holds(scopeName, operator, values))
  );
}

/** One resource of one quota. */
interface Allowance {
  quota: ResourceQuota;
  resource: string;
  hard: bigint;
  used: bigint;
}

/** How many of something fit, and if not all, the allowance that ends first as it then stands. */
export interface Room {
  fits: number;
  shortage?: Allowance & { each: bigint };
}

/** In the units of the quota's own amount. */
export const amountIn = ({ quota, resource }: Allowance, nanos: bigint) =>
  formatQuantity(nanos, quantityOf(quota.spec.hard?.[resource]).family);

/** What is used of the quotas of one namespace. */
export class Ledger {
  private readonly allowances: readonly Allowance[];

  constructor(quotas: readonly ResourceQuota[]) {
    this.allowances = quotas.flatMap((quota) =>
      Object.entries(quota.spec.hard ?? {}).map(([resource, amount]) => ({
        quota,
        resource,
        hard: quantityOf(amount).nanos,
        used: 0n,
      })),
    );
  }

  private costOf({ quota, resource }: Allowance, charges: readonly Charge[]): bigint {
    let cost = 0n;
    for (const charge of charges) {
      const amount = charge.usage.get(resource);
      if (amount && appliesTo(quota, charge)) cost += amount;
    }
    return cost;
  }

  /** What asks for none of a resource fits, even where that is overspent. */
  roomFor(charges: readonly Charge[], wanted = 1): Room {
    let room: Room = { fits: wanted };
    for (const allowance of this.allowances) {
      const { hard, used } = allowance;
      const each = this.costOf(allowance, charges);
      const fits = each > 0n ? Math.max(Number((hard - used) / each), 0) : wanted;
      if (fits < room.fits)
        room = { fits, shortage: { ...allowance, each, used: used + BigInt(fits) * each } };
    }
    return room;
  }

  add(charges: readonly Charge[], times = 1): void {
    for (const allowance of this.allowances)
      allowance.used += this.costOf(allowance, charges) * BigInt(times);
  }

  /** Adds as many as fit. */
  spend(charges: readonly Charge[], wanted = 1): Room {
    const room = this.roomFor(charges, wanted);
    if (room.fits > 0) this.add(charges, room.fits);
    return room;
  }

  usedOf(quota: ResourceQuota): Record<string, string> {
    const own = this.allowances.filter((allowance) => allowance.quota === quota);
    return Object.fromEntries(own.map((one) => [one.resource, amountIn(one, one.used)]));
  }
}

/** What an update adds to what its object already counts for. */
export function growth(next: Charge, before: Charge): Charge {
  const usage: Usage = new Map(next.usage);
  for (const [name, amount] of before.usage) addUsage(usage, name, -amount);
  return { ...next, usage };
}
