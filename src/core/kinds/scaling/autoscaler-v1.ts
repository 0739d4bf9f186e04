import { Cursor } from '../../rules/cursor.ts';
import { annotationPath } from '../../rules/labels.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type { AutoscalingV1HorizontalPodAutoscaler as Autoscaler } from '../../schema/generated/types.ts';
import { BEHAVIOR, dropUnreadAnnotations, METRICS } from './autoscaler-annotations.ts';
import {
  asVersion2,
  type OldMetric,
  readSettings,
  writeSetting,
} from './autoscaler-v1-settings.ts';
import {
  DEFAULT_CPU_UTILIZATION,
  defaultBehavior,
  IN_BOTH_VERSIONS,
  validateSpec,
} from './autoscaler.ts';

const settingsOf = ({ metadata: { annotations } }: Autoscaler) =>
  readSettings(annotations?.[METRICS], annotations?.[BEHAVIOR]);

// The server validates version 1 after converting it, so it names the fields of version 2.
function validate(next: Autoscaler, at: Cursor<Autoscaler>, old?: Autoscaler): void {
  const settings = settingsOf(next);
  const metrics = settings?.metrics?.map(asVersion2) ?? [];
  const converted = { spec: { ...next.spec, metrics, behavior: settings?.behavior } };
  const inner = new Cursor(converted, undefined, at.gates);
  inner.field('spec', validateSpec, old?.spec);
  for (const finding of inner.findings) {
    const [, key] = finding.path;
    const annotation = key === 'metrics' ? METRICS : key === 'behavior' ? BEHAVIOR : undefined;
    const message = `At ${finding.field}, as autoscaling/v2 calls it: ${finding.message}`;
    const moved = annotation && {
      path: annotationPath(annotation),
      message,
      fixes: [],
      echoOf: undefined,
    };
    at.findings.push({ ...finding, ...moved });
  }
  if ((next.spec.targetCPUUtilizationPercentage ?? 1) < 1) {
    const path = ['spec', 'targetCPUUtilizationPercentage'];
    const field = `spec.metrics[${metrics.length}].resource.target.averageUtilization`;
    at.as(field).invalid(path, 'Use 1 or more.');
  }
  if (settings) return;
  const message =
    'The autoscaler’s settings in these annotations have a form that is not checked. Write them as autoscaling/v2.';
  at.report('unchecked', 'AutoscalerAnnotation', ['metadata', 'annotations'], message, {
    onKey: true,
  });
}

const cpuTargetOf = ({ type, resource }: OldMetric) =>
  type === 'Resource' && resource?.name === 'cpu' ? resource.targetAverageUtilization : undefined;

export const autoscalerV1: Strategy<Autoscaler> = {
  apiVersion: 'autoscaling/v1',
  ...IN_BOTH_VERSIONS,
  defaults({ spec }) {
    spec.minReplicas ??= 1;
  },
  prepare: (next, _old, _gates, at) => dropUnreadAnnotations(next, at, 'v1'),
  validate,
  // It is stored as version 2, and converted back.
  canonicalize(next) {
    const {
      spec,
      metadata: { annotations = {} },
    } = next;
    const settings = settingsOf(next);
    if (!settings) return;
    const { metrics = [], behavior } = settings;
    const cpu = metrics.map(cpuTargetOf).find((target) => target !== undefined);
    const byDefault = metrics.length === 0 ? DEFAULT_CPU_UTILIZATION : undefined;
    spec.targetCPUUtilizationPercentage = cpu ?? spec.targetCPUUtilizationPercentage ?? byDefault;
    const others = metrics.filter((metric) => cpuTargetOf(metric) === undefined);
    if (others.length > 0) annotations[METRICS] = writeSetting({ metrics: others }, 'metrics');
    else delete annotations[METRICS];
    if (behavior?.scaleUp || behavior?.scaleDown) {
      defaultBehavior(behavior);
      annotations[BEHAVIOR] = writeSetting({ behavior }, 'behavior');
    } else delete annotations[BEHAVIOR];
  },
};
