import { sameItems } from '../../base/collections.ts';
import { type Address, type Cidr, contains, formatCidr, parseIP } from '../../base/ip.ts';
import { isEmpty } from '../../base/json.ts';
import { listOf } from '../../base/wording.ts';
import type { Rule } from '../../rules/cursor.ts';
import type { ServiceSpec } from '../../schema/generated/types.ts';
import { clusterIPPath, refuseClusterIP, validateClusterIPs } from './cluster-ips.ts';
import { hasClusterIP, isHeadless, NO_CLUSTER_IP } from './traits.ts';

export interface Allocation {
  old: ServiceSpec | undefined;
  /** The cluster's ranges for cluster IPs, the primary one first. Empty if they are not known. */
  ranges: readonly Cidr[];
}

const PER_FAMILY = ['clusterIPs', 'ipFamilies'] as const;

const otherFamily = (family: string) => (family === 'IPv4' ? 'IPv6' : 'IPv4');

const lacks = (ranges: readonly Cidr[], family: string) =>
  ranges.length > 0 && !ranges.some(({ network }) => network.family === family);

/** Such a Service has no address and no endpoints of the cluster's making, so any family will do. */
const isUnmanaged = (spec: ServiceSpec) =>
  spec.clusterIP === NO_CLUSTER_IP && isEmpty(spec.selector);

const keepsPreferredStacks = (spec: ServiceSpec, old: ServiceSpec | undefined) =>
  old?.ipFamilyPolicy === 'PreferDualStack' &&
  spec.ipFamilyPolicy === 'PreferDualStack' &&
  spec.type === old.type &&
  sameItems(spec.clusterIPs, old.clusterIPs) &&
  sameItems(spec.ipFamilies, old.ipFamilies);

const applyFamilyPolicy: Rule<ServiceSpec, Allocation> = (spec, at, { old }) => {
  for (const key of PER_FAMILY) {
    const listed = spec[key];
    if (!listed?.length) continue;
    if (spec.ipFamilyPolicy !== 'SingleStack') {
      if (listed.length >= (old?.[key]?.length ?? 0)) continue;
      const fixes = [at.fixTo('ipFamilyPolicy', 'SingleStack', false)];
      const message = 'To give up the second IP family, set this to SingleStack.';
      at.invalid('ipFamilyPolicy', message, { fixes });
    } else if (listed.length === 2 && sameItems(listed, old?.[key])) {
      spec[key] = listed.slice(0, 1);
    } else if (listed.length === 2) {
      const fixes = [at.fixTo('ipFamilyPolicy', 'RequireDualStack', false)];
      const message =
        'For two IP families, set ipFamilyPolicy to RequireDualStack or PreferDualStack.';
      at.invalid('ipFamilyPolicy', message, { fixes });
    }
  }
};

const inferFamilies: Rule<ServiceSpec, Allocation> = (spec, at, { ranges }) => {
  spec.clusterIPs?.forEach((ip, index) => {
    const family = parseIP(ip)?.family;
    if (!family || index < (spec.ipFamilies?.length ?? 0)) return;
    if (!lacks(ranges, family)) (spec.ipFamilies ??= []).push(family);
    else refuseClusterIP(spec, at, index, `The cluster’s Service ranges have no ${family}.`);
  });
};

const checkFamiliesExist: Rule<ServiceSpec, Allocation> = (spec, at, { old, ranges }) => {
  if (isUnmanaged(spec)) return;
  if (spec.ipFamilyPolicy === 'RequireDualStack') {
    if (lacks(ranges, 'IPv4') || lacks(ranges, 'IPv6')) {
      const message = 'The cluster’s Service ranges are of one IP family. Use PreferDualStack.';
      const fixes = [at.fixTo('ipFamilyPolicy', 'PreferDualStack', false)];
      at.invalid('ipFamilyPolicy', message, { fixes });
    } else if (ranges.length === 0 && old?.ipFamilies?.length !== 2) {
      const message = 'Only a dual-stack cluster accepts this. PreferDualStack works on any.';
      at.report('unchecked', 'ClusterNetwork', 'ipFamilyPolicy', message);
    }
  }
  spec.ipFamilies?.forEach((family, index) => {
    if (lacks(ranges, family)) {
      at.invalid(['ipFamilies', index], `The cluster’s Service ranges have no ${family}.`);
    } else if (ranges.length === 0 && family === 'IPv6' && !old?.ipFamilies?.includes(family)) {
      const message = 'Only a cluster with an IPv6 Service range accepts this.';
      at.report('unchecked', 'ClusterNetwork', ['ipFamilies', index], message);
    }
  });
};

const fillFamilies: Rule<ServiceSpec, Allocation> = (spec, _at, { old, ranges }) => {
  const primary = ranges[0]?.network.family ?? old?.ipFamilies?.[0] ?? 'IPv4';
  const first = spec.ipFamilies?.[0] ?? primary;
  const second = spec.ipFamilies?.[1];
  const hasBoth =
    isUnmanaged(spec) ||
    spec.ipFamilyPolicy === 'RequireDualStack' ||
    (ranges.length > 0 && !lacks(ranges, otherFamily(first)));
  const isDual = second !== undefined || (spec.ipFamilyPolicy !== 'SingleStack' && hasBoth);
  spec.ipFamilies = isDual ? [first, otherFamily(first)] : [first];
};

/** The first address of a range, and the last of an IPv4 range, are never handed out. */
function canAssign(range: Cidr, address: Address): boolean {
  const offset = address.value - range.network.value;
  const isBroadcast = address.family === 'IPv4' && offset === (1n << range.freeBits) - 1n;
  return contains(range, address) && offset > 0n && !isBroadcast;
}

const checkRequestedAddresses: Rule<ServiceSpec, Allocation> = (spec, at, { old, ranges }) => {
  if (old && isHeadless(old)) return;
  spec.clusterIPs?.forEach((ip, index) => {
    const address = parseIP(ip);
    const isNew = !old || !hasClusterIP(old) || index >= (old.ipFamilies?.length ?? 1);
    if (!address || !isNew) return;
    const path = clusterIPPath(spec, index);
    const intents = [
      { op: 'remove', path: at.pathTo('clusterIP') },
      { op: 'remove', path: at.pathTo('clusterIPs') },
    ] as const;
    const fixes = [{ title: 'Let the cluster pick one', safe: false, intents }];
    if (ranges.length === 0) {
      const message = 'This address must be free and within the cluster’s Service range.';
      at.report('unchecked', 'ClusterNetwork', path, message, { fixes });
    } else if (!ranges.some((range) => canAssign(range, address))) {
      const message = `The cluster assigns addresses from within ${listOf(ranges.map(formatCidr))}. Use one of those, or remove this.`;
      at.as('clusterIPs').invalid(path, message, { fixes });
    }
  });
};

const checkFields: Rule<ServiceSpec, Allocation> = (spec, at, { old }) => {
  spec.ipFamilyPolicy ??=
    old?.ipFamilyPolicy ?? (isUnmanaged(spec) ? 'RequireDualStack' : 'SingleStack');
  validateClusterIPs(spec, at, old);
};

const settleFamilies: Rule<ServiceSpec, Allocation> = (spec, at, allocation) => {
  applyFamilyPolicy(spec, at, allocation);
  inferFamilies(spec, at, allocation);
};

const STEPS = [
  checkFields,
  settleFamilies,
  checkFamiliesExist,
  fillFamilies,
  checkRequestedAddresses,
];

/** The server stops at the first step that fails. Matches initIPFamilyFields and allocClusterIPs. */
export const allocateIPs: Rule<ServiceSpec, Allocation> = (spec, at, allocation) => {
  if (!hasClusterIP(spec) || keepsPreferredStacks(spec, allocation.old)) return;
  for (const step of STEPS) {
    step(spec, at, allocation);
    if (at.hasErrorsSince(0)) return;
  }
};
