import { stringAt } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import type { Migration, Plan } from './plan.ts';

/** An old key, and the type and key of the target that replaces it. Of two, the earlier decides the type. */
const TARGETS = [
  ['targetAverageUtilization', 'Utilization', 'averageUtilization'],
  ['averageValue', 'AverageValue', 'averageValue'],
  ['targetValue', 'Value', 'value'],
  ['targetAverageValue', 'AverageValue', 'averageValue'],
] as const;

const SOURCES = ['resource', 'containerResource', 'pods', 'object', 'external'];

function migrateSource(plan: Plan, source: Path): void {
  if (plan.has([...source, 'target', 'kind']))
    plan.rename([...source, 'target'], 'describedObject');
  plan.move(source, ['metricName'], ['metric', 'name']);
  plan.move(source, ['selector'], ['metric', 'selector']);
  plan.move(source, ['metricSelector'], ['metric', 'selector']);
  const written = TARGETS.filter(([key]) => plan.has([...source, key]));
  if (written[0]) plan.set([...source, 'target', 'type'], written[0][1]);
  for (const [key, , newKey] of written) plan.move(source, [key], ['target', newKey]);
}

/** The workload that it scales has moved as well. */
export const autoscalerTarget: Migration = (plan) => {
  const path = ['spec', 'scaleTargetRef', 'apiVersion'];
  const apiVersion = stringAt(plan.object, path) ?? '';
  if (/^(apps|extensions)\/v1beta[12]$/.test(apiVersion)) plan.set(path, 'apps/v1');
};

/** From the metrics of v2beta1, and from the one target of v1. */
export const autoscalerMetrics: Migration = (plan) => {
  const metrics = plan.items(['spec', 'metrics']);
  for (const metric of metrics) {
    for (const source of SOURCES) migrateSource(plan, [...metric, source]);
  }
  const cpu = ['spec', 'targetCPUUtilizationPercentage'];
  if (!plan.has(cpu)) return;
  const added = ['spec', 'metrics', metrics.length];
  plan.set(added, { type: 'Resource', resource: { name: 'cpu', target: { type: 'Utilization' } } });
  plan.move([], cpu, [...added, 'resource', 'target', 'averageUtilization']);
};

export const firstBetaAutoscaler: Migration = (plan) => {
  autoscalerTarget(plan);
  autoscalerMetrics(plan);
  if (plan.has(['metadata', 'annotations', 'autoscaling.alpha.kubernetes.io/behavior'])) {
    plan.doubts.add('Its behavior annotation stops counting: write it as spec.behavior.');
  }
  plan.remove(['status']);
};
