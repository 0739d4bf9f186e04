import { childOf, type Json } from '../../base/json.ts';
import { podsOf } from '../../rules/int-or-percent.ts';
import type { Share } from './types.ts';

const DECIMAL_PERCENT = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?%$/i;

/** So many of `total` pods, rounded up; undefined for text that is no percentage. Matches GetScaledValueFromIntOrPercent. */
export function scaledShare(share: Share, total: number): number | undefined {
  if (typeof share === 'number') return share;
  return DECIMAL_PERCENT.test(share) ? Math.ceil((parseFloat(share) * total) / 100) : undefined;
}

/** The pods that stay on the old template. Matches CalculatePartitionReplicas. */
export function heldByPartition(partition: Json | undefined, total: number): number {
  if (typeof partition !== 'number' && typeof partition !== 'string') return 0;
  const held = scaledShare(partition, total) ?? 0;
  const sparesOne = total > 1 && held === total && typeof partition === 'string';
  return sparesOne && partition !== '100%' ? total - 1 : Math.max(Math.min(held, total), 0);
}

/** What one of a rollout's `settings` comes to, as the controller of a CloneSet or a StatefulSet rounds it. */
export function podsAllowedBy(key: string, settings: Json, total: number, kind: unknown): number {
  const share = childOf(settings, key);
  if (key === 'partition') return heldByPartition(share, total);
  if (kind === 'StatefulSet') return Math.max(podsOf(share, total, Math.floor), 1);
  const surge = podsOf(childOf(settings, 'maxSurge'), total, Math.ceil);
  if (key === 'maxSurge') return surge;
  return podsOf(share, total, surge > 0 && !childOf(settings, 'paused') ? Math.floor : Math.ceil);
}
