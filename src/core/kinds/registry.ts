import type { Strategy } from '../rules/strategy.ts';
import type { KindId } from '../schema/table.ts';
import { configMap } from './config/config-map.ts';
import { namespace } from './config/namespace.ts';
import { secret } from './config/secret.ts';
import { serviceAccount } from './config/service-account.ts';
import { ingress } from './network/ingress.ts';
import { networkPolicy } from './network/network-policy.ts';
import { clusterRoleBinding, roleBinding } from './rbac/bindings.ts';
import { clusterRole, role } from './rbac/roles.ts';
import { autoscalerV2 } from './scaling/autoscaler.ts';
import { disruptionBudget } from './scaling/disruption-budget.ts';
import { service } from './service/service.ts';
import { claim } from './storage/claim.ts';
import { cronJob } from './workloads/cron-job.ts';
import { daemonSet } from './workloads/daemon-set.ts';
import { deployment } from './workloads/deployment.ts';
import { job } from './workloads/job.ts';
import { podTemplate } from './workloads/pod-template.ts';
import { pod } from './workloads/pod.ts';
import { replicaSet } from './workloads/replica-set.ts';
import { replicationController } from './workloads/replication-controller.ts';
import { statefulSet } from './workloads/stateful-set.ts';

/** The everyday kinds. With those in `seldom.ts`, they are the ones whose defaults and rules we know. */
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
  networkPolicy,
  configMap,
  secret,
  serviceAccount,
  namespace,
  autoscalerV2,
  disruptionBudget,
  claim,
  role,
  clusterRole,
  roleBinding,
  clusterRoleBinding,
];

export function strategyFor(
  { apiVersion, kind }: KindId,
  among = STRATEGIES,
): Strategy | undefined {
  return among.find((strategy) => strategy.kind === kind && strategy.apiVersion === apiVersion);
}
