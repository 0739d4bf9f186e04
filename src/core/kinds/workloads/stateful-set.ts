import { dnsLabel } from '../../base/formats.ts';
import type { Gates } from '../../base/gates.ts';
import { formatPath, type Path } from '../../base/path.ts';
import { roundUpAmounts } from '../../base/quantity.ts';
import {
  defaultClaimSpec,
  validateClaimSpec,
  warnAboutClaimSpec,
} from '../../pod/volumes/claim.ts';
import type { NamedVolume } from '../../pod/context.ts';
import { defaultPodTemplate } from '../../pod/defaults.ts';
import { validatePodTemplate, validateTemplateMetadata } from '../../pod/validate.ts';
import { validateOwnSelector } from '../../pod/workload-selector.ts';
import {
  dropGatedTemplateFields,
  isNewGeneration,
  requireLongRunning,
  warnAboutTemplate,
} from '../../pod/workload.ts';
import { type Cursor, HERE, type Rule } from '../../rules/cursor.ts';
import { dropGatedFields, type GatedField } from '../../rules/gated-fields.ts';
import { amountOf, validateShare } from '../../rules/int-or-percent.ts';
import type { Strategy } from '../../rules/strategy.ts';
import { inField } from '../../rules/within.ts';
import type * as api from '../../schema/generated/types.ts';

type Spec = api.StatefulSetSpec;

export const MANAGEMENT_POLICIES = ['OrderedReady', 'Parallel'];
const STRATEGIES = ['RollingUpdate', 'OnDelete'];
const STRATEGIES_WITH_RECREATE = [...STRATEGIES, 'Recreate'];
const FROZEN = ['selector', 'volumeClaimTemplates', 'serviceName', 'podManagementPolicy'] as const;
const RETENTION_POLICIES = ['Retain', 'Delete'];
const GATED_FIELDS: readonly GatedField[] = [
  {
    gate: 'MaxUnavailableStatefulSet',
    patterns: [['updateStrategy', 'rollingUpdate', 'maxUnavailable']],
  },
  { gate: 'StatefulSetAutoDeletePVC', patterns: [['persistentVolumeClaimRetentionPolicy']] },
];

function defaultStrategy(strategy: api.StatefulSetUpdateStrategy, gates: Gates): void {
  if (!strategy.type) {
    strategy.type = 'RollingUpdate';
    strategy.rollingUpdate ??= {};
  }
  if (!strategy.rollingUpdate) return;
  strategy.rollingUpdate.partition ??= 0;
  if (strategy.type === 'RollingUpdate' && gates.MaxUnavailableStatefulSet) {
    strategy.rollingUpdate.maxUnavailable ??= 1;
  }
}

function defaultClaimTemplate(claim: api.PersistentVolumeClaim): void {
  claim.apiVersion = 'v1';
  claim.kind = 'PersistentVolumeClaim';
  claim.status.phase ??= 'Pending';
  roundUpAmounts(claim.status.capacity);
  roundUpAmounts(claim.status.allocatedResources);
  defaultClaimSpec(claim.spec);
}

function defaultStatefulSet({ spec }: api.StatefulSet, gates: Gates): void {
  spec.replicas ??= 1;
  spec.revisionHistoryLimit ??= 10;
  spec.podManagementPolicy ??= 'OrderedReady';
  defaultStrategy(spec.updateStrategy, gates);
  if (gates.StatefulSetAutoDeletePVC) {
    const retention = (spec.persistentVolumeClaimRetentionPolicy ??= {});
    retention.whenDeleted ??= 'Retain';
    retention.whenScaled ??= 'Retain';
  }
  defaultPodTemplate(spec.template, gates);
  spec.volumeClaimTemplates?.forEach(defaultClaimTemplate);
}

const dropGated: Rule<Spec, Spec | undefined> = (spec, at, old) => {
  dropGatedFields(GATED_FIELDS, spec, old, at);
  dropGatedTemplateFields(spec, at, old);
};

const validateRollingUpdate: Rule<api.RollingUpdateStatefulSetStrategy> = (
  { maxUnavailable },
  at,
) => {
  at.range('partition', 0);
  at.field('maxUnavailable', validateShare);
  if (maxUnavailable !== undefined && amountOf(maxUnavailable) === 0) {
    at.invalid('maxUnavailable', 'With 0, no pod could be replaced. Use 1 or more.');
  }
};

const validateStrategy: Rule<api.StatefulSetUpdateStrategy, Spec | undefined> = (
  { type = '', rollingUpdate },
  at,
  old,
) => {
  const mayRecreate =
    at.gates.StatefulSetRecreateStrategy || old?.updateStrategy.type === 'Recreate';
  const types = mayRecreate ? STRATEGIES_WITH_RECREATE : STRATEGIES;
  if (type === 'RollingUpdate') {
    at.field('rollingUpdate', validateRollingUpdate);
  } else if (!types.includes(type)) {
    at.as('').noChoice('FieldValueInvalid', 'type', type, types);
  } else if (rollingUpdate) {
    const details = { onKey: true, fixes: [at.fixRemoving('rollingUpdate', false)] };
    at.invalid('rollingUpdate', `${type} takes no rollingUpdate settings. Remove them.`, details);
  }
};

export const validateRetention: Rule<api.StatefulSetPersistentVolumeClaimRetentionPolicy> = (
  _policy,
  at,
) => {
  at.oneOf('whenDeleted', RETENTION_POLICIES);
  at.oneOf('whenScaled', RETENTION_POLICIES);
};

const validateClaim = inField('spec', validateClaimSpec);

function refuseClaimName(name: string, at: Cursor<Spec>, where: Path, position: number): void {
  const field = `template.spec.volumes[${position}]`;
  if (name) return at.as(`${field}.name`).check(where, name, dnsLabel);
  const message = 'Give this claim template a name, by which containers mount it.';
  at.as(`${field}.name`).required(where, message);
  at.as(`${field}.persistentVolumeClaim.claimName`).required(where, message);
}

/** The server checks each claim template's name as that of a volume at the front of the pod's list. */
function claimsAsVolumes(spec: Spec, at: Cursor<Spec>): Map<string, NamedVolume> {
  const volumes = new Map<string, NamedVolume>();
  spec.volumeClaimTemplates?.forEach(({ metadata: { name = '' } }, index) => {
    if (volumes.has(name)) return;
    const named: NamedVolume = { volume: { name, persistentVolumeClaim: { claimName: name } } };
    if (dnsLabel(name)) {
      const where = ['volumeClaimTemplates', index, 'metadata', 'name'];
      refuseClaimName(name, at, where, volumes.size);
      named.faultAt = at.pathTo(where);
    }
    volumes.set(name, named);
  });
  return volumes;
}

interface Scope {
  old?: Spec;
  /** The stored object is already at fault, so the server spares the pod's spec. */
  skipsPodSpec?: boolean;
}

// Matches ValidateStatefulSetSpec.
const validateSpec: Rule<Spec, Scope> = (spec, at, { old, skipsPodSpec }) => {
  const { podManagementPolicy: policy = '' } = spec;
  if (!MANAGEMENT_POLICIES.includes(policy)) {
    at.noChoice('FieldValueInvalid', 'podManagementPolicy', policy, MANAGEMENT_POLICIES);
  }
  at.field('updateStrategy', validateStrategy, old);
  at.field('persistentVolumeClaimRetentionPolicy', validateRetention);
  at.range('replicas', 0);
  at.range('minReadySeconds', 0);
  if ((spec.ordinals?.start ?? 0) < 0) at.invalid(['ordinals', 'start'], 'Use 0 or more.');
  if (!old && spec.serviceName && at.gates.StatefulSetServiceNameChecks) {
    at.format('serviceName', dnsLabel);
  }
  if (!old && at.gates.StatefulSetTemplateChecks) at.each('volumeClaimTemplates', validateClaim);

  if (validateOwnSelector(spec, at)) {
    if (skipsPodSpec || !at.gates.StatefulSetTemplateChecks) {
      at.field('template', validateTemplateMetadata, { old: old?.template });
    } else {
      at.field('template', validatePodTemplate, {
        old: old?.template,
        claims: claimsAsVolumes(spec, at),
      });
    }
  }
  requireLongRunning(spec.template, at);
};

const validateSpecUpdate: Rule<Spec, Spec> = (spec, at, old) => {
  validateSpec(spec, at, { old, skipsPodSpec: at.refuses(old, validateSpec, { old }) });
  const { selector, serviceName, podManagementPolicy, volumeClaimTemplates } = old;
  const allowed = { ...spec, selector, serviceName, podManagementPolicy, volumeClaimTemplates };
  if (!at.gates.StatefulSetHistoryMutable) allowed.revisionHistoryLimit = old.revisionHistoryLimit;
  for (const frozen of at.changes(HERE, allowed)) {
    const message = `${formatPath(frozen)} cannot change once the StatefulSet exists. Restore it, or delete the StatefulSet with --cascade=orphan and create it again.`;
    const named = at.gates.StatefulSetFrozenFieldsNamed && FROZEN.find((key) => key === frozen[0]);
    if (named) at.as(named).invalid(frozen, message);
    else at.as('').forbidden(frozen, message);
  }
};

/** The server's path has no `spec` on create, and a capital one on update. */
const warnAboutClaim: Rule<api.PersistentVolumeClaim, string> = (_claim, at, spelling) => {
  at.as(spelling).field('spec', warnAboutClaimSpec);
};

const warnAboutSpec: Rule<Spec, boolean> = ({ revisionHistoryLimit = 0 }, at, isUpdate) => {
  at.each('volumeClaimTemplates', warnAboutClaim, isUpdate ? 'Spec' : '');
  if (revisionHistoryLimit < 0 && at.gates.StatefulSetHistoryWarnings) {
    at.warn('revisionHistoryLimit', 'A negative limit keeps every revision. Use 0 or more.');
  }
};

export const statefulSet: Strategy<api.StatefulSet> = {
  apiVersion: 'apps/v1',
  kind: 'StatefulSet',
  nameFormat: dnsLabel,
  freePrefixOnUpdate: true,
  generationFollows: [['spec']],
  defaults: defaultStatefulSet,
  prepare: (_next, old, _gates, at) => at.field('spec', dropGated, old?.spec),
  validate: (_next, at) => at.field('spec', validateSpec, {}),
  validateUpdate: (_next, old, at) => at.field('spec', validateSpecUpdate, old.spec),
  warnings(next, at, old) {
    if (isNewGeneration(next, old)) at.field('spec', warnAboutTemplate);
    at.field('spec', warnAboutSpec, old !== undefined);
  },
};
