import { type Format, qualifiedName } from '../../base/formats.ts';
import { hasFractionalBytes, quantityOf } from '../../base/quantity.ts';
import { quoted } from '../../base/wording.ts';

export const COMPUTE_RESOURCES = ['cpu', 'memory', 'ephemeral-storage'];

const COUNTED_RESOURCES = [
  'pods',
  'resourcequotas',
  'services',
  'replicationcontrollers',
  'secrets',
  'configmaps',
  'persistentvolumeclaims',
  'services.nodeports',
  'services.loadbalancers',
];

const STANDARD_RESOURCES = new Set([
  ...COMPUTE_RESOURCES.flatMap((name) => [name, `requests.${name}`, `limits.${name}`]),
  ...COUNTED_RESOURCES,
  'storage',
  'requests.storage',
]);

export const HUGE_PAGES = 'hugepages-';

export const isHugePages = (name: string) => name.startsWith(HUGE_PAGES);

export const isNativeResource = (name: string) =>
  !name.includes('/') || name.includes('kubernetes.io/');

/** A resource that a device plugin or an operator offers, such as `nvidia.com/gpu`. */
const isExtendedResource = (name: string) =>
  !isNativeResource(name) && !name.startsWith('requests.') && !qualifiedName(`requests.${name}`);

/** Whether a request may be lower than its limit. */
export const allowsOvercommit = (name: string) => isNativeResource(name) && !isHugePages(name);

export const isPodLevelResource = (name: string) =>
  name === 'cpu' || name === 'memory' || isHugePages(name);

const unknownResource = (name: string, known: string) =>
  `${quoted(name)} is not a resource here. Use ${known}, or a name with a domain such as nvidia.com/gpu.`;

/** Matches validateResourceName. */
export const resourceName: Format = (name) => {
  if (STANDARD_RESOURCES.has(name)) return undefined;
  const isKnown = name.includes('/') || isHugePages(name.replace(/^requests\./, ''));
  return isKnown ? qualifiedName(name) : unknownResource(name, 'a standard one such as cpu');
};

/** Matches validateContainerResourceName. */
export const containerResourceName: Format = (name) => {
  if (COMPUTE_RESOURCES.includes(name)) return undefined;
  if (!name.includes('/') && !isHugePages(name)) {
    return unknownResource(name, 'cpu, memory, ephemeral-storage, hugepages-2Mi');
  }
  if (isNativeResource(name) || isExtendedResource(name)) return qualifiedName(name);
  return qualifiedName(name) ?? 'Use a shorter domain that does not start with “requests.”.';
};

/** What is wrong with an amount of a resource, if anything. Matches ValidateResourceQuantityValue. */
export function amountFault(name: string, amount: string): string | undefined {
  if (quantityOf(amount).nanos < 0n) return 'Use 0 or more.';
  const isCounted = COUNTED_RESOURCES.includes(name) || isExtendedResource(name);
  return isCounted && hasFractionalBytes(amount) ? `Use a whole number for ${name}.` : undefined;
}
