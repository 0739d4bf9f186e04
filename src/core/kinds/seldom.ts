import type { Strategy } from '../rules/strategy.ts';
import { ingressClass } from './network/ingress-class.ts';
import { autoscalerV1 } from './scaling/autoscaler-v1.ts';
import { limitRange } from './scaling/limit-range.ts';
import { priorityClass } from './scaling/priority-class.ts';
import { resourceQuota } from './scaling/resource-quota.ts';
import { storageClass } from './storage/storage-class.ts';
import { volume } from './storage/volume.ts';

/** These load once a workspace has a built-in kind that is not an everyday one. */
export const strategies: readonly Strategy[] = [
  autoscalerV1,
  ingressClass,
  limitRange,
  priorityClass,
  resourceQuota,
  storageClass,
  volume,
];
