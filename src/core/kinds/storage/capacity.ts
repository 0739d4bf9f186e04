import { dnsSubdomain } from '../../base/formats.ts';
import { quantityOf } from '../../base/quantity.ts';
import { warnAboutNodeLabel, warnAboutNodeLabels } from '../../pod/scheduling/node-labels.ts';
import type { Rule } from '../../rules/cursor.ts';
import { leniencyFor, validateLabelSelector } from '../../rules/labels.ts';
import type { Strategy } from '../../rules/strategy.ts';
import { inField } from '../../rules/within.ts';
import type { CSIStorageCapacity, LabelSelector } from '../../schema/generated/types.ts';

const warnAboutTopology: Rule<LabelSelector> = (_selector, at) => {
  at.each('matchExpressions', inField('key', warnAboutNodeLabel));
  at.field('matchLabels', warnAboutNodeLabels);
};

export const storageCapacity: Strategy<CSIStorageCapacity> = {
  apiVersion: 'storage.k8s.io/v1',
  kind: 'CSIStorageCapacity',
  nameFormat: dnsSubdomain,
  validate(next, at, old) {
    at.field('nodeTopology', validateLabelSelector, leniencyFor(old?.nodeTopology));
    at.check('storageClassName', next.storageClassName, dnsSubdomain);
    if (quantityOf(next.capacity).nanos < 0n) at.invalid('capacity', 'Use 0 or more.');
    if (!old) return;
    at.immutable('storageClassName', old.storageClassName);
    at.immutable('nodeTopology', old.nodeTopology);
  },
  warnings: (_next, at) => at.field('nodeTopology', warnAboutTopology),
};
