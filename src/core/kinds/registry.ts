import type { Strategy } from '../rules/strategy.ts';
import { configMap } from './config/config-map.ts';
import { namespace } from './config/namespace.ts';
import { secret } from './config/secret.ts';
import { serviceAccount } from './config/service-account.ts';
import { cronJob } from './cron-job.ts';
import { daemonSet } from './daemon-set.ts';
import { deployment } from './deployment.ts';
import { job } from './job.ts';
import { ingressClass } from './network/ingress-class.ts';
import { ingress } from './network/ingress.ts';
import { networkPolicy } from './network/network-policy.ts';
import { podTemplate } from './pod-template.ts';
import { pod } from './pod.ts';
import { clusterRoleBinding, roleBinding } from './rbac/bindings.ts';
import { clusterRole, role } from './rbac/roles.ts';
import { replicaSet } from './replica-set.ts';
import { replicationController } from './replication-controller.ts';
import { autoscalerV1, autoscalerV2 } from './scaling/autoscaler.ts';
import { disruptionBudget } from './scaling/disruption-budget.ts';
import { limitRange } from './scaling/limit-range.ts';
import { priorityClass } from './scaling/priority-class.ts';
import { resourceQuota } from './scaling/resource-quota.ts';
import { service } from './service/service.ts';
import { statefulSet } from './stateful-set.ts';
import { claim } from './storage/claim.ts';
import { storageClass } from './storage/storage-class.ts';
import { volume } from './storage/volume.ts';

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
  autoscalerV1,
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
