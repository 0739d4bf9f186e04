import type { Strategy } from '../rules/strategy.ts';
import { configMap } from './config/config-map.ts';
import { namespace } from './config/namespace.ts';
import { secret } from './config/secret.ts';
import { serviceAccount } from './config/service-account.ts';
import { ingressClass } from './network/ingress-class.ts';
import { ingress } from './network/ingress.ts';
import { networkPolicy } from './network/network-policy.ts';
import { clusterRoleBinding, roleBinding } from './rbac/bindings.ts';
import { clusterRole, role } from './rbac/roles.ts';
import { autoscalerV2 } from './scaling/autoscaler.ts';
import { disruptionBudget } from './scaling/disruption-budget.ts';
import { limitRange } from './scaling/limit-range.ts';
import { priorityClass } from './scaling/priority-class.ts';
import { resourceQuota } from './scaling/resource-quota.ts';
import { service } from './service/service.ts';
import { claim } from './storage/claim.ts';
import { storageClass } from './storage/storage-class.ts';
import { volume } from './storage/volume.ts';
import { cronJob } from './workloads/cron-job.ts';
import { daemonSet } from './workloads/daemon-set.ts';
import { deployment } from './workloads/deployment.ts';
import { job } from './workloads/job.ts';
import { podTemplate } from './workloads/pod-template.ts';
import { pod } from './workloads/pod.ts';
import { replicaSet } from './workloads/replica-set.ts';
import { replicationController } from './workloads/replication-controller.ts';
import { statefulSet } from './workloads/stateful-set.ts';

/** The kinds whose defaults and rules we know. Any other built-in kind is checked by schema only. */
const STRATEGIES: readonly Strategy[] = [
  // Workloads
  pod,
  podTemplate,
  replicationController,
  replicaSet,
  deployment,
  statefulSet,
  daemonSet,
  job,
  cronJob,
  // Other kinds
  service,
  ingress,
  ingressClass,
  networkPolicy,
  configMap,
  secret,
  serviceAccount,
  namespace,
  autoscalerV2,
  disruptionBudget,
  priorityClass,
  resourceQuota,
  limitRange,
  claim,
  volume,
  storageClass,
  role,
  clusterRole,
  roleBinding,
  clusterRoleBinding,
];

export function strategyFor(apiVersion: string, kind: string): Strategy | undefined {
  return STRATEGIES.find(
    (strategy) => strategy.kind === kind && strategy.apiVersion === apiVersion,
  );
}
