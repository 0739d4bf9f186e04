import { clone, deepEqual } from '../../../base/json.ts';
import { compareQuantities } from '../../../base/quantity.ts';
import { MANAGEMENT_POLICIES, validateRetention } from '../../../kinds/workloads/stateful-set.ts';
import { validateOwnSelector } from '../../../pod/workload-selector.ts';
import { type Cursor, HERE, type Rule } from '../../../rules/cursor.ts';
import { amountOf, validateIntOrPercent } from '../../../rules/int-or-percent.ts';
import { inField } from '../../../rules/within.ts';
import type * as api from '../../../schema/generated/types.ts';
import { isInPlace } from '../../../schema/traits.ts';
import { defaultTemplates } from '../pod-defaults.ts';
import type { Share, StatefulSetRollingUpdate, StatefulSetSpec as Spec } from '../types.ts';
import type { Context } from './context.ts';
import { requireRunning, validatePodMetadata } from './pods.ts';
import { freeze, POD_UPDATE_POLICIES, requireInPlaceChange, validatePriority } from './updates.ts';

const MAX_MIN_READY_SECONDS = 300;
const READINESS_GATE = 'InPlaceUpdateReady';
const READINESS_GATES = ['template', 'spec', 'readinessGates'];

const MAKE_PARALLEL = [
  {
    title: 'Set podManagementPolicy to Parallel',
    safe: false,
    intents: [{ op: 'set', path: ['spec', 'podManagementPolicy'], value: 'Parallel' }],
  },
] as const;

const validateReservedOrdinal: Rule<Share> = (ordinal, at) => {
  const [, from, to] = /^(\d{1,18})-(\d{1,18})$/.exec(String(ordinal)) ?? [];
  const isValid = typeof ordinal === 'number' ? ordinal >= 0 : Number(from) <= Number(to);
  if (!isValid) {
    at.as(() => 'spec').invalid(
      HERE,
      'Use an ordinal from 0 up without quotes, or a rising range such as 3-5.',
    );
  }
};

const validateMaxUnavailable: Rule<Share, Spec> = (share, at, { podManagementPolicy }) => {
  const mark = at.findings.length;
  validateIntOrPercent(share, at);
  if (at.hasErrorsSince(mark)) return;
  if (amountOf(share) === 0) at.invalid(HERE, 'Use 1 or more, or no pod could ever change.');
  else if (share !== 1 && podManagementPolicy !== 'Parallel') {
    at.invalid(HERE, 'Anything but 1 needs podManagementPolicy: Parallel.', {
      fixes: MAKE_PARALLEL,
    });
  }
};

const validateUnordered: Rule<NonNullable<StatefulSetRollingUpdate['unorderedUpdate']>, Spec> = (
  _unordered,
  at,
  spec,
) => {
  if (spec.podManagementPolicy !== 'Parallel') {
    at.required(HERE, 'unorderedUpdate needs podManagementPolicy: Parallel.', {
      onKey: true,
      fixes: MAKE_PARALLEL,
    });
  }
  at.field('priorityStrategy', validatePriority);
};

const validateRollingUpdate: Rule<StatefulSetRollingUpdate, Spec> = (
  { podUpdatePolicy = '' },
  at,
  spec,
) => {
  at.range('partition', 0);
  at.range('minReadySeconds', 0, MAX_MIN_READY_SECONDS);
  at.field('maxUnavailable', validateMaxUnavailable, spec);
  at.field('unorderedUpdate', validateUnordered, spec);
  if (!POD_UPDATE_POLICIES.includes(podUpdatePolicy)) {
    at.noChoice('FieldValueInvalid', 'podUpdatePolicy', podUpdatePolicy, POD_UPDATE_POLICIES);
  }
};

const validateUpdateStrategy: Rule<Spec['updateStrategy'], Spec> = (
  { type = '', rollingUpdate },
  at,
  spec,
) => {
  if (type === 'RollingUpdate') at.field('rollingUpdate', validateRollingUpdate, spec);
  else if (type !== 'OnDelete') {
    at.as('').noChoice('FieldValueInvalid', 'type', type, ['RollingUpdate', 'OnDelete']);
  } else if (rollingUpdate) {
    const details = { onKey: true, fixes: [at.fixRemoving('rollingUpdate', false)] };
    at.invalid(
      'rollingUpdate',
      'OnDelete takes no rollingUpdate. Remove it, or change the type.',
      details,
    );
  }
};

function requireReadinessGate({ updateStrategy, template }: Spec, at: Cursor<Spec>): void {
  const { readinessGates = [] } = template.spec;
  const { type, rollingUpdate } = updateStrategy;
  if (type !== 'RollingUpdate' || !isInPlace(rollingUpdate?.podUpdatePolicy)) return;
  if (readinessGates.some(({ conditionType }) => conditionType === READINESS_GATE)) return;
  const path = at.pathTo([...READINESS_GATES, readinessGates.length]);
  const intents = [{ op: 'insert', path, value: { conditionType: READINESS_GATE } }] as const;
  at.as('template.spec.readinessGates').invalid(
    ['updateStrategy', 'rollingUpdate', 'podUpdatePolicy'],
    `Updating in place needs the readiness gate ${READINESS_GATE} in the template, which takes a pod out of service meanwhile.`,
    { fixes: [{ title: 'Add the readiness gate', safe: true, intents }] },
  );
}

const validateScaleStrategy = inField('maxUnavailable', validateMaxUnavailable);

function validateClaimChange(
  { spec }: api.PersistentVolumeClaim,
  old: api.PersistentVolumeClaimSpec,
  index: number,
  at: Cursor<unknown>,
): void {
  const where = (key: string) => ['volumeClaimTemplates', index, 'spec', key];
  const message = 'With OnPodRollingUpdate, only the size of a claim template can change.';
  const modes = (claim: typeof spec) => claim.accessModes?.toSorted() ?? [];
  const isResized = (side: 'requests' | 'limits') =>
    compareQuantities(spec.resources[side]?.storage, old.resources[side]?.storage) !== 0;
  if (!deepEqual(modes(spec), modes(old))) at.invalid(where('accessModes'), message);
  else if (spec.storageClassName !== old.storageClassName) {
    at.invalid(where('storageClassName'), message);
  } else if (isResized('requests') || isResized('limits')) {
    const doubt =
      'A new size needs a storage class that allows expansion, which takes a cluster to check.';
    at.report('unchecked', 'NeedsCluster', where('resources'), doubt);
  }
}

/** Matches ValidateVolumeClaimTemplateUpdate. */
function validateClaimsUpdate(
  { volumeClaimTemplates = [] }: Spec,
  old: Spec,
  at: Cursor<Spec>,
): void {
  const { volumeClaimTemplates: before = [] } = old;
  if (volumeClaimTemplates.length !== before.length) {
    return at.invalid(
      'volumeClaimTemplates',
      'With OnPodRollingUpdate, claim templates cannot be added or removed.',
      { onKey: true },
    );
  }
  const byName = new Map(before.map(({ metadata, spec }) => [metadata.name, spec]));
  volumeClaimTemplates.forEach((claim, index) => {
    const oldSpec = byName.get(claim.metadata.name);
    if (oldSpec) validateClaimChange(claim, oldSpec, index, at);
    else {
      at.forbidden(
        ['volumeClaimTemplates', index, 'metadata', 'name'],
        'With OnPodRollingUpdate, a claim template keeps its name.',
      );
    }
  });
}

export const validateStatefulSet: Rule<Spec, Context<Spec>> = (
  spec,
  at,
  { old, gates, profile },
) => {
  const { podManagementPolicy = '', updateStrategy } = spec;
  at.range('replicas', 0);
  if (!MANAGEMENT_POLICIES.includes(podManagementPolicy)) {
    at.noChoice(
      'FieldValueInvalid',
      'podManagementPolicy',
      podManagementPolicy,
      MANAGEMENT_POLICIES,
    );
  }
  at.each('reserveOrdinals', validateReservedOrdinal);
  at.field('scaleStrategy', validateScaleStrategy, spec);
  at.field('updateStrategy', validateUpdateStrategy, spec);
  requireReadinessGate(spec, at);
  at.field('persistentVolumeClaimRetentionPolicy', validateRetention);
  if (validateOwnSelector(spec, at)) at.field('template', validatePodMetadata);
  requireRunning(spec, at);
  if (!old) return;
  freeze(['selector', 'serviceName', 'podManagementPolicy'], old, at);
  if (updateStrategy.rollingUpdate?.podUpdatePolicy === 'InPlaceOnly') {
    // Kruise compares the copy that it has just checked, which has the pod defaults whatever the gates say.
    const checked = { template: clone(spec.template) };
    defaultTemplates(checked, profile);
    requireInPlaceChange(['image', 'imagePullPolicy'], checked, old, at);
  }
  const claimUpdates = spec.volumeClaimUpdateStrategy?.type ?? 'OnDelete';
  if (gates.StatefulSetAutoResizePVCGate && claimUpdates !== 'OnDelete') {
    validateClaimsUpdate(spec, old, at);
  }
};
