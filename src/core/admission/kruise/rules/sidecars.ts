import { isEmpty } from '../../../base/json.ts';
import { isSidecar } from '../../../pod/context.ts';
import { entryNamedBy, validateEntryKey } from '../../../pod/containers/field-references.ts';
import { HERE, type Rule } from '../../../rules/cursor.ts';
import { inField } from '../../../rules/within.ts';
import type { ObjectFieldSelector } from '../../../schema/generated/types.ts';
import { evaluate } from '../formula.ts';
import type { Kruise, ResourcesPolicy, Sidecar, TransferEnv } from '../types.ts';
import type { KruiseCluster } from './context.ts';

const POSITIONS = ['BeforeAppContainer', 'AfterAppContainer'];
const SHARING = ['enabled', 'disabled'];
const POSITION_FIELD = () => 'spec.container.podInjectPolicy';
const SHARING_FIELD = () => 'spec.container.shareVolumePolicy';

const validateFormulas: Rule<Kruise<'SidecarFormulas'>> = (formulas, at) => {
  for (const key of ['cpu', 'memory'] as const) {
    const outcome = formulas[key] === undefined ? undefined : evaluate(formulas[key], key);
    if (outcome && 'fault' in outcome) at.invalid(key, outcome.fault);
  }
};

const validateExpressions: Rule<ResourcesPolicy['resourcesExpr']> = ({ limits, requests }, at) => {
  if (!limits && !requests) {
    at.invalid(HERE, 'Give a formula under limits or requests.', { onKey: true });
  }
  at.field('limits', validateFormulas);
  at.field('requests', validateFormulas);
};

const validateResourcesPolicy: Rule<ResourcesPolicy, KruiseCluster> = (
  policy,
  at,
  { compilePattern },
) => {
  at.oneOf('targetContainersMode', ['sum', 'max']);
  if (compilePattern?.(policy.targetContainersNameRegex ?? '') === null) {
    at.invalid('targetContainersNameRegex', 'This is not a regular expression that Go can read.');
  }
  at.field('resourcesExpr', validateExpressions);
};

const validateResources: Rule<Sidecar, KruiseCluster> = (
  { resources, resourcesPolicy },
  at,
  cluster,
) => {
  if (!resourcesPolicy) return;
  if (isEmpty(resources.limits) && isEmpty(resources.requests)) {
    at.field('resourcesPolicy', validateResourcesPolicy, cluster);
  } else {
    at.invalid('resourcesPolicy', 'Use either resources or resourcesPolicy, not both.', {
      onKey: true,
    });
  }
};

const validateSourceName: Rule<ObjectFieldSelector> = ({ apiVersion, fieldPath }, at) => {
  const entry = entryNamedBy(fieldPath);
  const hint = "Name a label or an annotation, as in metadata.labels['app'].";
  if (!fieldPath) return at.required('fieldPath', hint);
  if (apiVersion !== 'v1') {
    return at.as('fieldPath').invalid('apiVersion', 'A pod’s apiVersion is v1.');
  }
  if (entry) validateEntryKey(entry, at);
  else at.invalid('fieldPath', hint);
};

const validateSource: Rule<NonNullable<TransferEnv['sourceContainerNameFrom']>> = (
  { fieldRef },
  at,
) => {
  if (!fieldRef) {
    at.required('fieldRef', 'Say which label or annotation holds the container’s name.');
  }
  at.field('fieldRef', validateSourceName);
};

const validateTransfer = inField('sourceContainerNameFrom', validateSource);

const adviseOnUpgrade: Rule<NonNullable<Sidecar['upgradeStrategy']>> = (strategy, at) => {
  if (strategy.upgradeType !== 'HotUpgrade' || strategy.hotUpgradeEmptyImage) return;
  const message =
    'Set hotUpgradeEmptyImage. Without it the idle twin has no image, and every matching pod is refused.';
  at.report('advice', 'PodsRefused', 'upgradeType', message);
};

export const validateSidecar: Rule<Sidecar, KruiseCluster> = (sidecar, at, cluster) => {
  const position = sidecar.podInjectPolicy ?? '';
  if (!POSITIONS.includes(position)) {
    at.as(POSITION_FIELD).noChoice('FieldValueInvalid', 'podInjectPolicy', position, POSITIONS);
  }
  const sharing = sidecar.shareVolumePolicy?.type ?? '';
  if (!SHARING.includes(sharing)) {
    const where = ['shareVolumePolicy', 'type'];
    at.as(SHARING_FIELD).noChoice('FieldValueInvalid', where, sharing, SHARING);
  }
  at.each('transferEnv', validateTransfer);
  at.field('upgradeStrategy', adviseOnUpgrade);
  validateResources(sidecar, at, cluster);
};

export const validateInitSidecar: Rule<Sidecar, KruiseCluster> = (sidecar, at, cluster) => {
  if (sidecar.resourcesPolicy && !isSidecar(sidecar)) {
    at.invalid(
      'resourcesPolicy',
      'On an init container, resourcesPolicy needs restartPolicy: Always.',
      { onKey: true },
    );
  }
  validateResources(sidecar, at, cluster);
};
