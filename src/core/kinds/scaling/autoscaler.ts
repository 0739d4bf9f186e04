import { dnsSubdomain } from '../../base/formats.ts';
import { quantityOf } from '../../base/quantity.ts';
import type { Rule } from '../../rules/cursor.ts';
import { dropGatedFields, type GatedField } from '../../rules/gated-fields.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type {
  CrossVersionObjectReference,
  HorizontalPodAutoscaler,
  HorizontalPodAutoscalerBehavior,
  HorizontalPodAutoscalerSpec,
  HPAScalingPolicy,
  HPAScalingRules,
} from '../../schema/generated/types.ts';
import { validateReference } from '../references.ts';
import { dropUnreadAnnotations } from './autoscaler-annotations.ts';
import { hasBadApiVersion, validateMetric } from './metrics.ts';

type Spec = HorizontalPodAutoscalerSpec;

export const DEFAULT_CPU_UTILIZATION = 80;
const SELECT_POLICIES = ['Max', 'Min', 'Disabled'];
const POLICY_TYPES = ['Pods', 'Percent'];
const DIRECTIONS = ['scaleUp', 'scaleDown'] as const;
const APPS_KINDS = ['Deployment', 'StatefulSet', 'ReplicaSet'];
const GATED_FIELDS: GatedField[] = [
  { gate: 'HPAConfigurableTolerance', patterns: [['spec', 'behavior', DIRECTIONS, 'tolerance']] },
];

export function defaultBehavior(behavior: HorizontalPodAutoscalerBehavior): void {
  const doubling = () => ({ type: 'Percent', value: 100, periodSeconds: 15 });
  behavior.scaleUp = {
    stabilizationWindowSeconds: 0,
    selectPolicy: 'Max',
    policies: [{ type: 'Pods', value: 4, periodSeconds: 15 }, doubling()],
    ...behavior.scaleUp,
  };
  behavior.scaleDown = { selectPolicy: 'Max', policies: [doubling()], ...behavior.scaleDown };
}

const validatePolicy: Rule<HPAScalingPolicy> = (_policy, at) => {
  at.oneOf('type', POLICY_TYPES);
  at.range('value', 1);
  at.range('periodSeconds', 1, 1800);
};

const validateScalingRules: Rule<HPAScalingRules> = ({ policies, tolerance }, at) => {
  at.range('stabilizationWindowSeconds', 0, 3600);
  at.oneOf('selectPolicy', SELECT_POLICIES);
  if (!policies?.length) {
    at.required('policies', 'Give at least one policy, or remove the list to get the defaults.');
  }
  at.each('policies', validatePolicy);
  if (quantityOf(tolerance).nanos < 0n) at.invalid('tolerance', 'Use 0 or more, such as 0.05.');
};

const validateBehavior: Rule<HorizontalPodAutoscalerBehavior> = (_behavior, at) => {
  for (const direction of DIRECTIONS) at.field(direction, validateScalingRules);
};

const validateTarget: Rule<CrossVersionObjectReference, Spec | undefined> = (target, at, old) => {
  validateReference(target, at);
  const { apiVersion = '', kind } = target;
  const isKept =
    kind === old?.scaleTargetRef.kind && target.apiVersion === old.scaleTargetRef.apiVersion;
  if (isKept || !at.gates.HPAAPIVersionValidation) return;
  const lacksGroup = kind !== 'ReplicationController' && apiVersion.indexOf('/') < 1;
  if (lacksGroup || hasBadApiVersion(target)) {
    const fixes = APPS_KINDS.includes(kind) ? [at.fixTo('apiVersion', 'apps/v1', true)] : undefined;
    at.invalid('apiVersion', 'Give the target’s group and version, such as apps/v1.', { fixes });
  }
};

// Matches validateHorizontalPodAutoscalerSpec.
export const validateSpec: Rule<Spec, Spec | undefined> = (spec, at, old) => {
  const { minReplicas = 1, maxReplicas, metrics } = spec;
  const fewest = at.gates.HPAScaleToZero || old?.minReplicas === 0 ? 0 : 1;
  if (minReplicas === 0 && fewest > 0) {
    at.invalid('minReplicas', 'Use 1 or more. Zero needs the HPAScaleToZero feature gate.');
  } else {
    at.range('minReplicas', fewest);
  }
  if (maxReplicas < 1) {
    at.invalid('maxReplicas', 'Set maxReplicas, the most pods to run, to 1 or more.');
  } else if (maxReplicas < minReplicas) {
    at.invalid('maxReplicas', `This is less than minReplicas. Use ${minReplicas} or more.`);
  }
  at.field('scaleTargetRef', validateTarget, old);

  const hadBadVersion = old?.metrics?.some(({ object }) =>
    hasBadApiVersion(object?.describedObject),
  );
  at.each('metrics', validateMetric, at.gates.HPAAPIVersionValidation && !hadBadVersion);
  if (minReplicas === 0 && !metrics?.some(({ type }) => type === 'Object' || type === 'External')) {
    const message = 'Scaling to zero needs a metric of type Object or External.';
    at.as('metrics').forbidden('minReplicas', message);
  }
  at.field('behavior', validateBehavior);
};

export const IN_BOTH_VERSIONS = {
  kind: 'HorizontalPodAutoscaler',
  nameFormat: dnsSubdomain,
  freePrefixOnUpdate: true,
  generationFollows: [['spec']],
  generationGate: 'HPAGeneration',
} as const;

export const autoscalerV2: Strategy<HorizontalPodAutoscaler> = {
  apiVersion: 'autoscaling/v2',
  ...IN_BOTH_VERSIONS,
  defaults({ spec }) {
    spec.minReplicas ??= 1;
    if (!spec.metrics?.length) {
      const target = { type: 'Utilization', averageUtilization: DEFAULT_CPU_UTILIZATION };
      spec.metrics = [{ type: 'Resource', resource: { name: 'cpu', target } }];
    }
    if (spec.behavior) defaultBehavior(spec.behavior);
  },
  prepare(next, old, _gates, at) {
    dropUnreadAnnotations(next, at, 'v2');
    dropGatedFields(GATED_FIELDS, next, old, at);
  },
  validate: (_next, at, old) => at.field('spec', validateSpec, old?.spec),
};
