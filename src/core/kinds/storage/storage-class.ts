import { sortedByText } from '../../base/collections.ts';
import { dnsSubdomain, qualifiedName } from '../../base/formats.ts';
import { repeats } from '../../base/repeats.ts';
import { byteLength } from '../../base/text.ts';
import { warnAboutNodeLabel } from '../../pod/scheduling/node-labels.ts';
import { type Cursor, HERE, type Rule } from '../../rules/cursor.ts';
import type { Strategy } from '../../rules/strategy.ts';
import { inEach, inField } from '../../rules/within.ts';
import type {
  StorageClass,
  TopologySelectorLabelRequirement,
  TopologySelectorTerm,
} from '../../schema/generated/types.ts';
import { exactChange } from '../exact-change.ts';

const RECLAIM_POLICIES = ['Delete', 'Retain'];
const BINDING_MODES = ['Immediate', 'WaitForFirstConsumer'];
const MAX_PARAMETERS = 512;
const MAX_PARAMETER_BYTES = 256 * 1024;

export const validateParameters: Rule<Record<string, string>> = (parameters, at) => {
  const entries = Object.entries(parameters);
  if (entries.length > MAX_PARAMETERS) {
    return at.tooLong(HERE, `Give at most ${MAX_PARAMETERS} parameters.`, { onKey: true });
  }
  if ('' in parameters) at.as('').invalid([''], 'Give this parameter a name.', { onKey: true });
  if (byteLength(entries.flat().join('')) > MAX_PARAMETER_BYTES) {
    at.tooLong(HERE, 'Parameters hold at most 256 KiB together.', { onKey: true });
  }
};

const keyOf = ({ key }: TopologySelectorLabelRequirement) => key;

const validateRequirement: Rule<TopologySelectorLabelRequirement> = ({ values }, at) => {
  at.format('key', qualifiedName);
  at.filled('values', 'List at least one value.');
  for (const index of repeats(values, String)) {
    at.duplicate(['values', index], 'This value is listed already. Remove it.');
  }
};

const validateTerm: Rule<TopologySelectorTerm> = ({ matchLabelExpressions }, at) => {
  // The server compares each term with the still empty slots of those to come.
  if (!matchLabelExpressions?.length) {
    at.duplicate('matchLabelExpressions', 'Give this term at least one expression, or remove it.');
  }
  at.each('matchLabelExpressions', validateRequirement);
  for (const index of repeats(matchLabelExpressions, keyOf)) {
    const message = 'This term has that key already. Merge the values.';
    at.duplicate(['matchLabelExpressions', index, 'key'], message);
  }
};

/** Equal for terms that differ only in order. */
function meaningOf({ matchLabelExpressions: expressions }: TopologySelectorTerm) {
  if (!expressions?.length) return undefined;
  const byKey = new Map(expressions.map(({ key, values }) => [key, [...new Set(values)].sort()]));
  return JSON.stringify(sortedByText(byKey, ([key]) => key));
}

// Matches ValidateStorageClass.
function validate(next: StorageClass, at: Cursor<StorageClass>): void {
  at.filled('provisioner', 'Name the provisioner, such as ebs.csi.aws.com.');
  if (next.provisioner) at.check('provisioner', next.provisioner.toLowerCase(), qualifiedName);
  at.field('parameters', validateParameters);
  if (next.reclaimPolicy) at.oneOf('reclaimPolicy', RECLAIM_POLICIES);
  at.oneOf('volumeBindingMode', BINDING_MODES);
  at.each('allowedTopologies', validateTerm);
  for (const index of repeats(next.allowedTopologies, meaningOf)) {
    const path = ['allowedTopologies', index, 'matchLabelExpressions'];
    at.duplicate(path, 'An earlier term says the same. Remove this one.');
  }
}

const warnAboutTerm = inEach('matchLabelExpressions', inField('key', warnAboutNodeLabel));

export const storageClass: Strategy<StorageClass> = {
  apiVersion: 'storage.k8s.io/v1',
  kind: 'StorageClass',
  nameFormat: dnsSubdomain,
  defaults(next) {
    next.reclaimPolicy ??= 'Delete';
    next.volumeBindingMode ??= 'Immediate';
  },
  validate,
  validateUpdate(next, old, at) {
    validate(next, at);
    const message = 'This cannot change. Restore it, or delete and recreate the StorageClass.';
    const inParameters = exactChange(next, old, at, 'parameters');
    if (inParameters) at.as('parameters').forbidden(inParameters, message);
    if (next.provisioner !== old.provisioner) at.forbidden('provisioner', message);
    if (next.reclaimPolicy !== old.reclaimPolicy) at.forbidden('reclaimPolicy', message);
    at.immutable('volumeBindingMode', old.volumeBindingMode);
  },
  warnings(_next, at) {
    at.each('allowedTopologies', warnAboutTerm);
  },
};
