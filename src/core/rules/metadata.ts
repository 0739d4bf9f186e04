import { dnsLabel, type Format, pathSegment, qualifiedName } from '../base/formats.ts';
import { listOf } from '../base/wording.ts';
import type { ObjectMeta, OwnerReference } from '../schema/generated/types.ts';
import { HERE, type Rule } from './cursor.ts';
import { validateAnnotations, validateLabels } from './labels.ts';
import type { Strategy } from './strategy.ts';

const STANDARD_FINALIZERS = ['kubernetes', 'orphan', 'foregroundDeletion'];

// The server names the list and not the item.
const validateOwnerReference: Rule<OwnerReference> = (owner, at) => {
  const inList = (name: string) => (item: string) => item.replace(/\[\d+\]$/, name);
  if (!/^([^/]*\/)?[^/]+$/.test(owner.apiVersion)) {
    at.as(inList('.apiVersion')).invalid(
      'apiVersion',
      'Give the owner’s apiVersion, such as apps/v1.',
    );
  }
  for (const key of ['kind', 'name', 'uid'] as const) {
    if (!owner[key]) at.as(inList(`.${key}`)).invalid(key, `Give the owner’s ${key}.`);
  }
  if (owner.apiVersion === 'v1' && owner.kind === 'Event') {
    at.as(inList('')).invalid('kind', 'An Event cannot own other objects.');
  }
};

/** Matches validateKubeFinalizerName. */
export const validateFinalizerDomain: Rule<string> = (finalizer, at) => {
  if (!finalizer.includes('/') && !STANDARD_FINALIZERS.includes(finalizer)) {
    at.invalid(
      HERE,
      `Give this finalizer a domain, as in example.com/cleanup. Only ${listOf(STANDARD_FINALIZERS, 'and')} need none.`,
    );
  }
};

const validateFinalizers: Rule<string[]> = (finalizers, at) => {
  finalizers.forEach((finalizer, index) => {
    const message = qualifiedName(finalizer);
    if (message) at.as('').invalid(index, message);
  });
  if (finalizers.includes('orphan') && finalizers.includes('foregroundDeletion')) {
    at.invalid(HERE, 'Keep either orphan or foregroundDeletion, not both.');
  }
};

/** The server adds five random characters to the first 58 of the prefix. */
export const generatedName = (prefix: string) => `${prefix.slice(0, 58)}xxxxx`;

/** A prefix may end in a hyphen. Like maskTrailingDash, this drops the character before it too. */
function prefixFault(prefix: string, format: Format): string | undefined {
  if (format === pathSegment) return format(`${prefix}x`);
  return format(prefix.length > 1 && prefix.endsWith('-') ? `${prefix.slice(0, -2)}a` : prefix);
}

// Matches ValidateObjectMeta.
export const validateMetadata: Rule<ObjectMeta, Pick<Strategy, 'nameFormat' | 'freeFinalizers'>> = (
  { name, generateName, ownerReferences },
  at,
  { nameFormat, freeFinalizers },
) => {
  const badPrefix = generateName && prefixFault(generateName, nameFormat);
  if (badPrefix) at.invalid('generateName', badPrefix);
  const badName = name && nameFormat(name);
  const isGenerated = generateName !== undefined && name === generatedName(generateName);
  if (badName) at.as('name').invalid(isGenerated ? 'generateName' : 'name', badName);
  if (!name) at.required('name', 'Give this object a name.');

  at.format('namespace', dnsLabel);
  at.range('generation', 0);
  at.field('labels', validateLabels);
  at.field('annotations', validateAnnotations);
  at.each('ownerReferences', validateOwnerReference);
  if (ownerReferences && ownerReferences.filter((owner) => owner.controller).length > 1) {
    at.invalid('ownerReferences', 'Only one owner can be the controller.');
  }
  at.field('finalizers', validateFinalizers);
  if (!freeFinalizers) at.each('finalizers', validateFinalizerDomain);
};
