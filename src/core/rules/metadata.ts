import { dnsLabel, type Format, pathSegment, qualifiedName, roleName } from '../base/formats.ts';
import type { Gates } from '../base/gates.ts';
import { repeats } from '../base/repeats.ts';
import { listOf } from '../base/wording.ts';
import type { ObjectMeta, OwnerReference } from '../schema/generated/types.ts';
import { HERE, type Rule } from './cursor.ts';
import { withoutItems } from './dropped-items.ts';
import { validateAnnotations, validateLabels } from './labels.ts';
import type { MetadataRules } from './strategy.ts';
import { inEach } from './within.ts';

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
  if (/^\/?v1$/.test(owner.apiVersion) && owner.kind === 'Event') {
    at.as(inList('')).invalid('kind', 'An Event cannot own other objects.');
  }
};

export const isUnqualifiedFinalizer = (finalizer: string) =>
  !finalizer.includes('/') && !STANDARD_FINALIZERS.includes(finalizer);

/** Matches validateKubeFinalizerName. */
export const validateFinalizerDomain: Rule<string> = (finalizer, at) => {
  if (isUnqualifiedFinalizer(finalizer)) {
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
export function prefixFault(prefix: string, format: Format): string | undefined {
  if (format === pathSegment) return format(`${prefix}x`);
  if (format === roleName) return format(prefix);
  return format(prefix.length > 1 && prefix.endsWith('-') ? `${prefix.slice(0, -2)}a` : prefix);
}

function formatFor({ nameFormat, gatedNameFormat }: MetadataRules, gates: Gates): Format {
  return gatedNameFormat && gates[gatedNameFormat.gate] ? gatedNameFormat.format : nameFormat;
}

const validatePrefix: Rule<ObjectMeta, Format> = ({ generateName }, at, format) => {
  const fault = generateName && prefixFault(generateName, format);
  if (fault) at.invalid('generateName', fault);
};

export const validateFinalizerNames = inEach('finalizers', validateFinalizerDomain);

const validateApartFromName: Rule<ObjectMeta, MetadataRules> = (metadata, at, rules) => {
  at.format('namespace', dnsLabel);
  at.range('generation', 0);
  at.field('labels', validateLabels);
  at.field('annotations', validateAnnotations);
  at.each('ownerReferences', validateOwnerReference);
  if ((metadata.ownerReferences?.filter((owner) => owner.controller).length ?? 0) > 1) {
    at.invalid('ownerReferences', 'Only one owner can be the controller.');
  }
  at.field('finalizers', validateFinalizers);
  if (!rules.freeFinalizers) validateFinalizerNames(metadata, at);
};

/** Matches ValidateObjectMeta. */
export const validateMetadata: Rule<ObjectMeta, MetadataRules> = (metadata, at, rules) => {
  const { name, generateName } = metadata;
  const format = formatFor(rules, at.gates);
  validatePrefix(metadata, at, format);
  if (name && generateName !== undefined && name === generatedName(generateName)) {
    const fault = format(name);
    if (fault) at.as('name').invalid('generateName', fault, { echoOf: at.pathTo('generateName') });
  } else {
    at.filled('name', 'Give this object a name.', format);
  }
  validateApartFromName(metadata, at, rules);
};

/** The server answers these with a conflict, as the manifest was made from another state. */
const checkPreconditions: Rule<ObjectMeta, ObjectMeta> = (metadata, at, old) => {
  for (const key of ['uid', 'resourceVersion'] as const) {
    if (!metadata[key] || !old[key] || metadata[key] === old[key]) continue;
    const message = `The existing object has another ${key}, so the server refuses this as out of date. Remove it.`;
    at.report('error', 'Conflict', key, message, { fixes: [at.fixRemoving(key, false)] });
  }
};

/** Matches ValidateObjectMetaUpdate. The name is that of the stored object, so it stands. */
export const validateMetadataUpdate: Rule<ObjectMeta, { rules: MetadataRules; old: ObjectMeta }> = (
  metadata,
  at,
  { rules, old },
) => {
  checkPreconditions(metadata, at, old);
  validatePrefix(metadata, at, rules.freePrefixOnUpdate ? pathSegment : formatFor(rules, at.gates));
  validateApartFromName(metadata, at, rules);
  at.immutable('deletionTimestamp', old.deletionTimestamp);
  at.immutable('deletionGracePeriodSeconds', old.deletionGracePeriodSeconds);
  if (!old.deletionTimestamp) return;
  const known = new Set(old.finalizers);
  const added = metadata.finalizers?.findIndex((finalizer) => !known.has(finalizer)) ?? -1;
  if (added < 0) return;
  const message = 'The object is being deleted, so it takes no new finalizers.';
  at.as('finalizers').forbidden(['finalizers', added], message);
};

const ownerKey = (owner: OwnerReference) => JSON.stringify(owner, Object.keys(owner).sort());

/** Matches dedupOwnerReferencesAndAddWarning, which warns once for all. */
export const dropRepeatedOwners: Rule<ObjectMeta> = (metadata, at) => {
  const owners = metadata.ownerReferences;
  const indexes = repeats(owners, ownerKey);
  if (!owners || indexes[0] === undefined) return;
  const path = ['ownerReferences', indexes[0]];
  const intents = indexes
    .toReversed()
    .flatMap((index) => at.fixRemoving(['ownerReferences', index], true).intents ?? []);
  const fixes = [{ ...at.fixRemoving(path, true), intents }];
  at.as('ownerReferences').warn(path, 'This owner is listed already. Remove it.', { fixes });
  const repeated = new Set(indexes.map((index) => owners[index]));
  metadata.ownerReferences = withoutItems(owners, (owner) => repeated.has(owner));
};
