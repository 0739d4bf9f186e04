import { dnsSubdomain, qualifiedName } from '../../base/formats.ts';
import { isEmpty } from '../../base/json.ts';
import { repeats } from '../../base/repeats.ts';
import type { Rule } from '../../rules/cursor.ts';
import { dropGatedFields, type GatedField } from '../../rules/gated-fields.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type * as Api from '../../schema/generated/types.ts';
import { exactChange } from '../exact-change.ts';
import { validateParameters } from './storage-class.ts';

const MODES = ['Ephemeral', 'Persistent'];

const validateSpec: Rule<Api.CSIDriverSpec, Api.CSIDriverSpec | undefined> = (spec, at, old) => {
  at.oneOf('fsGroupPolicy', ['File', 'None', 'ReadWriteOnceWithFSType']);
  at.range('nodeAllocatableUpdatePeriodSeconds', 10);
  const repeated = repeats(spec.tokenRequests, ({ audience }) => audience);
  spec.tokenRequests?.forEach((_request, index) => {
    if (repeated.includes(index))
      at.duplicate(
        ['tokenRequests', index, 'audience'],
        'This audience is listed already. Remove it.',
      );
    else
      at.field('tokenRequests', (_all, inAll) =>
        inAll.field(index, (_one, inOne) => inOne.range('expirationSeconds', 600, 2 ** 32)),
      );
  });
  spec.volumeLifecycleModes?.forEach((mode, index) => {
    if (!MODES.includes(mode))
      at.as('volumeLifecycleModes').unsupported(['volumeLifecycleModes', index], mode, MODES);
  });
  if (!old) return;
  at.as('attachedRequired').immutable('attachRequired', old.attachRequired);
  at.immutable('volumeLifecycleModes', old.volumeLifecycleModes);
};

const GATED: GatedField[] = [
  {
    gate: 'MutableCSINodeAllocatableCount',
    patterns: [['spec', 'nodeAllocatableUpdatePeriodSeconds']],
  },
];

export const csiDriver: Strategy<Api.CSIDriver> = {
  apiVersion: 'storage.k8s.io/v1',
  kind: 'CSIDriver',
  nameFormat: dnsSubdomain,
  defaults(next) {
    const spec = (next.spec ??= {});
    spec.attachRequired ??= true;
    spec.podInfoOnMount ??= false;
    spec.storageCapacity ??= false;
    spec.requiresRepublish ??= false;
    spec.seLinuxMount ??= false;
    spec.fsGroupPolicy ??= 'ReadWriteOnceWithFSType';
    if (!spec.volumeLifecycleModes?.length) spec.volumeLifecycleModes = ['Persistent'];
  },
  prepare(next, old, _gates, at) {
    dropGatedFields(GATED, next, old, at);
    if (old && at.changed('spec', old.spec))
      next.metadata.generation = Number(old.metadata.generation ?? 0) + 1;
  },
  validate: (_next, at, old) => at.field('spec', validateSpec, old?.spec),
};

export const volumeAttributesClass: Strategy<Api.VolumeAttributesClass> = {
  apiVersion: 'storage.k8s.io/v1',
  kind: 'VolumeAttributesClass',
  nameFormat: dnsSubdomain,
  validate(next, at, old) {
    at.filled('driverName', 'Name the driver, such as ebs.csi.aws.com.');
    if (next.driverName) at.check('driverName', next.driverName.toLowerCase(), qualifiedName);
    if (isEmpty(next.parameters)) at.required('parameters', 'Give at least one parameter.');
    at.field('parameters', validateParameters);
    if (!old) return;
    const message = 'This cannot change. Restore it, or make another class.';
    if (next.driverName !== old.driverName) at.forbidden('driverName', message);
    const changed = exactChange(next, old, at, 'parameters');
    if (changed) at.as('parameters').forbidden(changed, message);
  },
};
