// The downward API: what env and volumes may ask about the pod itself.
import { qualifiedName } from '../../base/formats.ts';
import { quantityOf } from '../../base/quantity.ts';
import { listOf } from '../../base/wording.ts';
import type { Cursor, Rule } from '../../rules/cursor.ts';
import type { ObjectFieldSelector, ResourceFieldSelector } from '../../schema/generated/types.ts';
import { COMPUTE_RESOURCES } from '../resources/names.ts';

const IDENTITY = ['metadata.name', 'metadata.namespace', 'metadata.uid'];
export const VOLUME_FIELDS = [...IDENTITY, 'metadata.labels', 'metadata.annotations'];
export const ENV_FIELDS = [
  ...IDENTITY,
  'spec.nodeName',
  'spec.serviceAccountName',
  'status.hostIP',
  'status.hostIPs',
  'status.podIP',
  'status.podIPs',
];
/** The server gives another reason for a field that it knows but does not offer. */
const KNOWN_FIELDS = new Set([
  ...VOLUME_FIELDS,
  ...ENV_FIELDS,
  'spec.host',
  'spec.restartPolicy',
  'spec.schedulerName',
  'status.phase',
]);
const ONE_ENTRY = /^metadata\.(labels|annotations)\['(.*)'\]$/s;

const RESOURCES = COMPUTE_RESOURCES.flatMap((name) => [`limits.${name}`, `requests.${name}`]);
const HUGE_PAGES = /^(?:limits|requests)\.hugepages-/;
const CPU_DIVISORS = ['1', '1m'];
const BYTE_DIVISORS = '1 1k 1M 1G 1T 1P 1E 1Ki 1Mi 1Gi 1Ti 1Pi 1Ei'.split(' ');

interface MetadataKey {
  map: 'labels' | 'annotations';
  key: string;
}

/** The label or annotation that a field path such as `metadata.labels['app']` names. */
export function entryNamedBy(fieldPath: string): MetadataKey | undefined {
  const [, map, key = ''] = ONE_ENTRY.exec(fieldPath) ?? [];
  return map === 'labels' || map === 'annotations' ? { map, key } : undefined;
}

export function validateEntryKey({ map, key }: MetadataKey, at: Cursor<ObjectFieldSelector>): void {
  const fault = qualifiedName(map === 'annotations' ? key.toLowerCase() : key);
  if (fault) at.as('').invalid('fieldPath', fault);
}

/** Matches validateObjectFieldSelector. */
export const validateFieldRef: Rule<ObjectFieldSelector, readonly string[]> = (
  { apiVersion, fieldPath },
  at,
  offered,
) => {
  if (!fieldPath) {
    return at.required('fieldPath', 'Name a field of the pod, such as metadata.name.');
  }
  if (apiVersion !== 'v1') {
    const fixes = [at.fixTo('apiVersion', 'v1', true)];
    return at.as('fieldPath').invalid('apiVersion', 'A pod’s apiVersion is v1.', { fixes });
  }
  // spec.host is an old name for spec.nodeName.
  if (offered.includes(fieldPath === 'spec.host' ? 'spec.nodeName' : fieldPath)) return;
  const entry = entryNamedBy(fieldPath);
  if (entry) {
    validateEntryKey(entry, at);
  } else {
    const reason = KNOWN_FIELDS.has(fieldPath) ? 'FieldValueNotSupported' : 'FieldValueInvalid';
    const entries = ["metadata.labels['key']", "metadata.annotations['key']"];
    at.noChoice(reason, 'fieldPath', fieldPath, [...offered, ...entries]);
  }
};

/** Matches validateContainerResourceFieldSelector. */
export const validateResourceFieldRef: Rule<ResourceFieldSelector, 'env' | 'volume'> = (
  { containerName, resource, divisor },
  at,
  place,
) => {
  const isKnown = RESOURCES.includes(resource) || HUGE_PAGES.test(resource);
  if (place === 'volume' && !containerName) {
    at.required('containerName', 'Name the container whose resource this is.');
  } else if (!isKnown) {
    at.requireOneOf('resource', RESOURCES);
  }
  if (!isKnown || quantityOf(divisor).nanos === 0n) return;
  const divisors =
    resource === 'limits.cpu' || resource === 'requests.cpu' ? CPU_DIVISORS : BYTE_DIVISORS;
  if (!divisors.includes(divisor)) {
    at.invalid('divisor', `For ${resource}, use ${listOf(divisors)}.`);
  }
};
