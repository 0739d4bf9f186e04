import { authorOf } from '../admission/authors.ts';
import type { Author } from '../base/author.ts';
import { own } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import { formatQuantity, type Quantity, quantityOf } from '../base/quantity.ts';
import { type Requirement, satisfies } from '../base/selectors.ts';
import type { ResourceQuota } from '../schema/generated/types.ts';
import type { Charge } from './charges.ts';

const scopesOf = memoByObject(({ spec }: ResourceQuota): Requirement[] => [
  ...(spec.scopes ?? []).map((key) => ({ key, operator: 'Exists' })),
  ...(spec.scopeSelector?.matchExpressions ?? []).map((one) => ({ ...one, key: one.scopeName })),
]);

export function appliesTo(quota: ResourceQuota, { scopes }: Charge): boolean {
  for (const scope of scopesOf(quota)) {
    const state = scopes?.[scope.key] ?? false;
    if (!(typeof state === 'boolean' ? state : satisfies(state || undefined, scope))) return false;
  }
  return true;
}

/** One resource of one quota. */
interface Allowance {
  quota: ResourceQuota;
  resource: string;
  hard: Quantity;
  by: Author;
}

export const allowancesOf = memoByObject((quota: ResourceQuota): Allowance[] =>
  Object.entries(quota.spec.hard ?? {}).map(([resource, amount]) => ({
    quota,
    resource,
    hard: quantityOf(amount),
    by: authorOf(quota, ['spec', 'hard', resource]),
  })),
);

/** An amount for each of a ledger's allowances. */
export type Cost = readonly bigint[];

/** The allowance that ends first, and what is left of it then. */
export interface Shortage {
  allowance: Allowance;
  each: bigint;
  left: bigint;
}

export interface Room {
  fits: number;
  /** Absent if all fit. */
  shortage?: Shortage;
}

/** What is left of the quotas of one namespace. */
export class Ledger {
  private readonly allowances: readonly Allowance[];
  private readonly left: bigint[];

  constructor(quotas: readonly ResourceQuota[]) {
    this.allowances = quotas.flatMap(allowancesOf);
    this.left = this.allowances.map(({ hard }) => hard.nanos);
  }

  costOf(charges: readonly Charge[]): Cost {
    return this.allowances.map(({ quota, resource }) => {
      let cost = 0n;
      for (const charge of charges) {
        const amount = charge.usage.get(resource);
        if (amount && appliesTo(quota, charge)) cost += amount;
      }
      return cost;
    });
  }

  /** For each allowance, what a cluster has counted for it, or else our own count. */
  counted(estimate: Cost, usedOf: (quota: ResourceQuota) => ResourceQuota['status']['used']): Cost {
    return this.allowances.map(({ quota, resource }, index) => {
      const used = own(usedOf(quota), resource);
      return used === undefined ? (estimate[index] ?? 0n) : quantityOf(used).nanos;
    });
  }

  /** What asks for none of a resource fits, even where that is overspent. */
  roomFor(cost: Cost, wanted = 1): Room {
    const room: Room = { fits: wanted };
    this.allowances.forEach((allowance, index) => {
      const each = cost[index] ?? 0n;
      const left = this.left[index] ?? 0n;
      if (each <= 0n || room.fits === 0 || each * BigInt(room.fits) <= left) return;
      room.fits = Math.max(Number(left / each), 0);
      room.shortage = { allowance, each, left: left % each };
    });
    return room;
  }

  add(cost: Cost, times = 1): void {
    cost.forEach((each, index) => {
      if (each && times) this.left[index] = (this.left[index] ?? 0n) - each * BigInt(times);
    });
  }

  /** Adds as many as fit. */
  spend(cost: Cost, wanted: number): Room {
    const room = this.roomFor(cost, wanted);
    this.add(cost, room.fits);
    return room;
  }

  usedOf(quota: ResourceQuota): Record<string, string> {
    const used = this.allowances.flatMap(({ resource, hard, ...one }, index) => {
      const nanos = hard.nanos - (this.left[index] ?? 0n);
      return one.quota === quota ? [[resource, formatQuantity(nanos, hard.family)] as const] : [];
    });
    return Object.fromEntries(used);
  }
}
