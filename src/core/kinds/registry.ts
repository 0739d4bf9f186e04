import type { Strategy } from '../rules/strategy.ts';
import type { KindId } from '../schema/table.ts';
import { configMap } from './config/config-map.ts';
import { service } from './service/service.ts';
import { deployment } from './workloads/deployment.ts';
import { pod } from './workloads/pod.ts';

/** What the first verdict needs. With those in `on-demand.ts`, they are the kinds whose defaults and rules we know. */
export const STRATEGIES: readonly Strategy[] = [pod, deployment, service, configMap];

export function strategyFor(
  { apiVersion, kind }: KindId,
  among = STRATEGIES,
): Strategy | undefined {
  return among.find((strategy) => strategy.kind === kind && strategy.apiVersion === apiVersion);
}
