import { parseIP } from '../../base/ip.ts';
import type { Path } from '../../base/path.ts';
import { repeats } from '../../base/repeats.ts';
import { type KeptValues, validateIP } from '../../rules/addresses.ts';
import { type Cursor, HERE, type Rule } from '../../rules/cursor.ts';
import type { ServiceSpec } from '../../schema/generated/types.ts';
import { hasClusterIP, isHeadless, NO_CLUSTER_IP } from './traits.ts';

const FAMILIES = ['IPv4', 'IPv6'];
const FAMILY_POLICIES = ['SingleStack', 'PreferDualStack', 'RequireDualStack'];

/** People write the first cluster IP as `clusterIP`, though the server names it `clusterIPs[0]`. */
export function clusterIPPath(spec: ServiceSpec, index: number): Path {
  const isSingular = index === 0 && spec.clusterIP === spec.clusterIPs?.[0];
  return isSingular ? ['clusterIP'] : ['clusterIPs', index];
}

export function refuseClusterIP(
  spec: ServiceSpec,
  at: Cursor<ServiceSpec>,
  index: number,
  message: string,
): void {
  at.as(`clusterIPs[${index}]`).invalid(clusterIPPath(spec, index), message);
}

const validateClusterIP: Rule<string, KeptValues> = (ip, at, kept) => {
  const isFirst = at.key === 0 || at.key === 'clusterIP';
  if (isFirst && ip === NO_CLUSTER_IP) return;
  if (isFirst && ip.toLowerCase() === 'none') {
    const fixes = [at.fixTo(HERE, NO_CLUSTER_IP, true)];
    at.invalid(HERE, 'For a headless Service write None, with only the N in capitals.', { fixes });
  } else {
    validateIP(ip, at, kept);
  }
};

/** Runs a rule on each cluster IP, where people wrote it. */
export function eachClusterIP<C>(
  spec: ServiceSpec,
  at: Cursor<ServiceSpec>,
  rule: Rule<string, C>,
  context: C,
): void {
  if (spec.clusterIPs?.length === 1 && spec.clusterIPs[0] === spec.clusterIP) {
    at.as('clusterIPs[0]').field('clusterIP', rule, context);
  } else {
    at.each('clusterIPs', rule, context);
  }
}

const validateFamilies: Rule<string[]> = (families, at) => {
  families.forEach((_, index) => at.oneOf(index, FAMILIES));
  for (const index of repeats(families, String)) {
    at.duplicate(index, 'This family is listed already. Remove it.');
  }
};

const validateAddressFamilies: Rule<ServiceSpec> = (spec, at) => {
  const families = spec.clusterIPs?.map((ip) => parseIP(ip)?.family) ?? [];
  if (families.length > 1 && new Set(families).size < 2) {
    at.as('clusterIPs').invalid(['clusterIPs', 1], 'Give at most one address of each IP family.');
  }
  families.forEach((family, index) => {
    const wanted = spec.ipFamilies?.[index] ?? '';
    if (family && wanted !== family && FAMILIES.includes(wanted)) {
      const message = `This is an ${family} address, but ipFamilies asks for ${wanted}. Change one of them.`;
      refuseClusterIP(spec, at, index, message);
    }
  });
};

/** Matches ValidateServiceClusterIPsRelatedFields. */
export const validateClusterIPs: Rule<ServiceSpec, ServiceSpec | undefined> = (spec, at, old) => {
  const { clusterIP, clusterIPs } = spec;
  const first = clusterIPs?.[0];
  if (first === undefined) {
    if (clusterIP) at.required('clusterIPs', 'List the cluster IP here too.');
  } else if (!clusterIP) {
    const fixes = [at.fixTo('clusterIP', first, false)];
    at.invalid('clusterIPs', 'Set clusterIP to the first of these, or remove them.', { fixes });
  } else if (first !== clusterIP) {
    at.as('clusterIPs').invalid(['clusterIPs', 0], 'The first address must equal clusterIP.');
  }
  at.field('ipFamilies', validateFamilies);
  at.oneOf('ipFamilyPolicy', FAMILY_POLICIES);
  if (!clusterIPs?.length) return;

  const mark = at.findings.length;
  if (first === NO_CLUSTER_IP && clusterIPs.length > 1) {
    at.invalid('clusterIPs', 'None cannot be combined with addresses. Keep it or them.');
  }
  eachClusterIP(spec, at, validateClusterIP, old && new Set(old.clusterIPs));
  const areAddresses = at.findings.length === mark;
  if (clusterIPs.length > 2) at.invalid('clusterIPs', 'Give at most two addresses.');
  if (areAddresses) validateAddressFamilies(spec, at);
};

/** Matches validateUpgradeDowngradeClusterIPs and validateUpgradeDowngradeIPFamilies. */
export const validateClusterIPsKept: Rule<ServiceSpec, ServiceSpec> = (spec, at, old) => {
  if (!hasClusterIP(spec) || !hasClusterIP(old)) return;
  const recreate = 'Restore it, or delete and recreate the Service.';
  if (isHeadless(spec) && !isHeadless(old)) {
    refuseClusterIP(spec, at, 0, `A Service cannot become headless. ${recreate}`);
    return;
  }
  spec.clusterIPs?.forEach((ip, index) => {
    const assigned = old.clusterIPs?.[index];
    if (assigned === undefined || assigned === ip) return;
    refuseClusterIP(spec, at, index, `The cluster IP cannot change from ${assigned}. ${recreate}`);
  });
  if (isHeadless(spec) || isHeadless(old)) return;
  spec.ipFamilies?.forEach((family, index) => {
    const assigned = old.ipFamilies?.[index];
    if (assigned === undefined || assigned === family) return;
    const message = `The IP family cannot change from ${assigned}. ${recreate}`;
    at.as('ipFamilies[0]').invalid(['ipFamilies', index], message);
  });
};
