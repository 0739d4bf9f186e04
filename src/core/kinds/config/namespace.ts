import { dnsLabel, labelValue, qualifiedName } from '../../base/formats.ts';
import { deepEqual } from '../../base/json.ts';
import { NAMESPACE_NAME } from '../../base/well-known.ts';
import { listOf, nearest } from '../../base/wording.ts';
import { eachUnnumbered } from '../../pod/spelling.ts';
import { type Cursor, HERE, type Rule } from '../../rules/cursor.ts';
import { generatedName, validateFinalizerDomain } from '../../rules/metadata.ts';
import type { Strategy } from '../../rules/strategy.ts';
import { inField } from '../../rules/within.ts';
import type { Namespace } from '../../schema/generated/types.ts';
import { adviseDiscarded } from '../dropped.ts';
import { isPolicyVersion, labelFor, levelNamed, LEVELS } from './security-labels.ts';

const SECURITY_LABELS = ['enforce', 'audit', 'warn'].flatMap((mode) => [
  labelFor(mode),
  labelFor(`${mode}-version`),
]);

const isVersionLabel = (key: string) => key.endsWith('-version');

function badSecurityLabels({ metadata: { labels } }: Namespace): [string, string][] {
  return SECURITY_LABELS.flatMap((key) => {
    const value = labels?.[key];
    if (value === undefined) return [];
    const isGood = isVersionLabel(key) ? isPolicyVersion(value) : levelNamed(value);
    return isGood ? [] : [[key, value]];
  });
}

/** Pod Security admission checks these, so only once the Namespace is otherwise valid. */
function validateSecurityLabels(next: Namespace, at: Cursor<Namespace>, old?: Namespace): void {
  const faults = badSecurityLabels(next);
  if (at.hasErrorsSince(0) || (old && deepEqual(faults, badSecurityLabels(old)))) return;
  for (const [key, value] of faults) {
    const path = ['metadata', 'labels', key];
    const meant = isVersionLabel(key)
      ? [`v${value}`, value.toLowerCase()].find(isPolicyVersion)
      : nearest(value, LEVELS);
    const choices = isVersionLabel(key) ? 'latest or a version such as v1.34' : listOf(LEVELS);
    const fixes = meant ? [at.fixTo(path, meant, false)] : undefined;
    at.as(`metadata.labels[${key}]`).invalid(path, `Use ${choices}.`, { fixes });
  }
}

const validateFinalizer: Rule<string> = (finalizer, at) => {
  const fault = qualifiedName(finalizer);
  if (fault) at.invalid(HERE, fault);
  else validateFinalizerDomain(finalizer, at);
};

const validateFinalizers = eachUnnumbered(validateFinalizer);

const validateSpec = inField('finalizers', validateFinalizers);

export const namespace: Strategy<Namespace> = {
  apiVersion: 'v1',
  kind: 'Namespace',
  nameFormat: dnsLabel,
  prepare({ metadata: { name, labels }, spec }, old, _gates, at) {
    if (name && (labels?.[NAMESPACE_NAME] ?? name) !== name) {
      adviseDiscarded(
        at,
        ['metadata', 'labels', NAMESPACE_NAME],
        'and puts the Namespace’s name in its place',
      );
    }
    if (old && spec.finalizers && at.changed(['spec', 'finalizers'], old.spec.finalizers)) {
      adviseDiscarded(at, ['spec', 'finalizers'], 'on an update, and keeps the finalizers it has');
    }
    if (name) delete labels?.[NAMESPACE_NAME];
    if (old) spec.finalizers = old.spec.finalizers;
    else if (!spec.finalizers?.includes('kubernetes')) (spec.finalizers ??= []).push('kubernetes');
  },
  validate(next, at) {
    const { name = '', generateName } = next.metadata;
    // The name is copied to a label before either is checked.
    const asLabel = !(generateName && name === generatedName(generateName)) && labelValue(name);
    if (asLabel) {
      const echoOf = ['metadata', 'name'];
      at.as('metadata.labels').invalid(echoOf, asLabel, { echoOf });
    }
    at.field('spec', validateSpec);
    validateSecurityLabels(next, at);
  },
  canonicalize({ metadata }) {
    if (metadata.name) (metadata.labels ??= {})[NAMESPACE_NAME] = metadata.name;
  },
};
