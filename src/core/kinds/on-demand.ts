import type { Strategy } from '../rules/strategy.ts';
import { lease } from './cluster/lease.ts';
import { node } from './cluster/node.ts';
import { runtimeClass } from './cluster/runtime-class.ts';
import { namespace } from './config/namespace.ts';
import { secret } from './config/secret.ts';
import { serviceAccount } from './config/service-account.ts';
import { apiService } from './extension/api-service.ts';
import { flowSchema } from './flow-control/flow-schema.ts';
import { priorityLevel } from './flow-control/priority-level.ts';
import { endpoints, endpointSlice } from './network/endpoints.ts';
import { ingressClass } from './network/ingress-class.ts';
import { ingress } from './network/ingress.ts';
import { networkPolicy } from './network/network-policy.ts';
import { clusterRoleBinding, roleBinding } from './rbac/bindings.ts';
import { clusterRole, role } from './rbac/roles.ts';
import { autoscalerV1 } from './scaling/autoscaler-v1.ts';
import { autoscalerV2 } from './scaling/autoscaler.ts';
import { disruptionBudget } from './scaling/disruption-budget.ts';
import { limitRange } from './scaling/limit-range.ts';
import { priorityClass } from './scaling/priority-class.ts';
import { resourceQuota } from './scaling/resource-quota.ts';
import { storageCapacity } from './storage/capacity.ts';
import { claim } from './storage/claim.ts';
import { csiDriver, volumeAttributesClass } from './storage/drivers.ts';
import { storageClass } from './storage/storage-class.ts';
import { volume } from './storage/volume.ts';
import { cronJob } from './workloads/cron-job.ts';
import { daemonSet } from './workloads/daemon-set.ts';
import { job } from './workloads/job.ts';
import { podTemplate } from './workloads/pod-template.ts';
import { replicaSet } from './workloads/replica-set.ts';
import { replicationController } from './workloads/replication-controller.ts';
import { statefulSet } from './workloads/stateful-set.ts';

/** These load once a workspace has a built-in kind that `registry.ts` does not list. */
export const strategies: readonly Strategy[] = [
  lease,
  node,
  runtimeClass,
  namespace,
  secret,
  serviceAccount,
  apiService,
  flowSchema,
  priorityLevel,
  endpoints,
  endpointSlice,
  ingressClass,
  ingress,
  networkPolicy,
  clusterRoleBinding,
  roleBinding,
  clusterRole,
  role,
  autoscalerV1,
  autoscalerV2,
  disruptionBudget,
  limitRange,
  priorityClass,
  resourceQuota,
  claim,
  csiDriver,
  volumeAttributesClass,
  storageCapacity,
  storageClass,
  volume,
  cronJob,
  daemonSet,
  job,
  podTemplate,
  replicaSet,
  replicationController,
  statefulSet,
];
