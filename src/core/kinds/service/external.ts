import { dnsSubdomain, qualifiedName } from '../../base/formats.ts';
import { type Address, hasHostBits, parseCidr, parseIP } from '../../base/ip.ts';
import { quoted } from '../../base/wording.ts';
import { type KeptValues, validateCidr, validateIP } from '../../rules/addresses.ts';
import { type Cursor, HERE, type Rule } from '../../rules/cursor.ts';
import { annotationPath } from '../../rules/labels.ts';
import type { Service, ServiceSpec } from '../../schema/generated/types.ts';
import { clusterIPPath } from './cluster-ips.ts';
import { hasHealthCheck, isExternal, isLoadBalancer } from './traits.ts';

export const TRAFFIC_POLICIES = ['Cluster', 'Local'];
const SOURCE_RANGES = 'service.beta.kubernetes.io/load-balancer-source-ranges';
const ONLY_LOAD_BALANCER = 'This is only for type LoadBalancer. Remove it, or change the type.';

export const validateExternalName: Rule<ServiceSpec> = (spec, at) => {
  const message = 'An ExternalName Service has no cluster IP. Remove this.';
  if (spec.clusterIPs?.length) at.as('clusterIPs').forbidden(clusterIPPath(spec, 0), message);
  if (spec.ipFamilies?.length) {
    at.forbidden('ipFamilies', message, { fixes: [at.fixRemoving('ipFamilies', true)] });
  }
  if (spec.ipFamilyPolicy !== undefined) {
    at.forbidden('ipFamilyPolicy', message, { fixes: [at.fixRemoving('ipFamilyPolicy', true)] });
  }
  const name = spec.externalName?.replace(/\.$/, '');
  const fault = name && dnsSubdomain(name);
  if (!name) at.required('externalName', 'Give the DNS name that this Service stands for.');
  else if (fault) at.invalid('externalName', fault);
};

/** Matches ValidateEndpointIP. */
function specialUseOf({ family, value }: Address): string | undefined {
  if (value === 0n) return 'the unspecified';
  const isV4 = family === 'IPv4';
  if (isV4 ? value >> 24n === 127n : value === 1n) return 'a loopback';
  if (isV4 ? value >> 16n === 0xa9fen : value >> 118n === 0x3fan) return 'a link-local';
  const isMulticast = isV4 ? value >> 8n === 0xe00000n : ((value >> 112n) & 0xff0fn) === 0xff02n;
  return isMulticast ? 'a link-local multicast' : undefined;
}

const validateExternalIP: Rule<string, KeptValues> = (ip, at, kept) => {
  validateIP(ip, at, kept);
  const address = parseIP(ip);
  const use = address && specialUseOf(address);
  if (use) at.invalid(HERE, `This is ${use} address. Use one that reaches a node from outside.`);
};

const validateSourceRange: Rule<string, KeptValues> = (range, at, kept) => {
  validateCidr(range.trim(), at, kept);
};

function forbidUnlessLoadBalancer(
  spec: ServiceSpec,
  at: Cursor<ServiceSpec>,
  key: keyof ServiceSpec,
  spelling: string = key,
): void {
  if (spec[key] === undefined || isLoadBalancer(spec)) return;
  at.as(spelling).forbidden(key, ONLY_LOAD_BALANCER, { fixes: [at.fixRemoving(key, false)] });
}

const validateLoadBalancer: Rule<ServiceSpec, ServiceSpec | undefined> = (spec, at, old) => {
  if (spec.loadBalancerSourceRanges?.length) {
    const kept = old && new Set(old.loadBalancerSourceRanges?.map((range) => range.trim()));
    forbidUnlessLoadBalancer(spec, at, 'loadBalancerSourceRanges', 'LoadBalancerSourceRanges');
    at.as('LoadBalancerSourceRanges').each('loadBalancerSourceRanges', validateSourceRange, kept);
  }
  forbidUnlessLoadBalancer(spec, at, 'allocateLoadBalancerNodePorts');
  forbidUnlessLoadBalancer(spec, at, 'loadBalancerClass');
  if (!isLoadBalancer(spec)) return;
  at.format('loadBalancerClass', qualifiedName);
  if (old && isLoadBalancer(old)) at.immutable('loadBalancerClass', old.loadBalancerClass);
};

const validateHealthCheck: Rule<ServiceSpec, ServiceSpec | undefined> = (spec, at, old) => {
  const key = 'healthCheckNodePort';
  if (hasHealthCheck(spec)) {
    at.range(key, 1, 65_535);
    if (old?.[key] && hasHealthCheck(old) && spec[key] !== old[key]) {
      const fixes = [at.fixTo(key, old[key], false)];
      at.forbidden(key, `This cannot change from ${old[key]} while it is in use.`, { fixes });
    }
  } else if (spec[key]) {
    const message = 'This is only for a LoadBalancer whose externalTrafficPolicy is Local.';
    at.invalid(key, message, { fixes: [at.fixRemoving(key, false)] });
  }
};

/** How traffic from outside the cluster reaches the Service. */
export const validateExternalAccess: Rule<ServiceSpec, ServiceSpec | undefined> = (
  spec,
  at,
  old,
) => {
  at.each('externalIPs', validateExternalIP, old && new Set(old.externalIPs));
  if (isExternal(spec)) {
    at.oneOf('externalTrafficPolicy', TRAFFIC_POLICIES);
  } else if (spec.externalTrafficPolicy) {
    const message = 'This is only for type NodePort or LoadBalancer, or with externalIPs.';
    const fixes = [at.fixRemoving('externalTrafficPolicy', false)];
    at.invalid('externalTrafficPolicy', message, { fixes });
  }
  validateLoadBalancer(spec, at, old);
  validateHealthCheck(spec, at, old);
};

/** The annotation counts only where the field is not set. */
export const validateSourceRangeAnnotation: Rule<Service, Service | undefined> = (
  { metadata, spec },
  at,
  old,
) => {
  const ranges = metadata.annotations?.[SOURCE_RANGES];
  if (ranges === undefined || spec.loadBalancerSourceRanges?.length) return;
  const [path, field] = [annotationPath(SOURCE_RANGES), `metadata.annotations[${SOURCE_RANGES}]`];
  if (!isLoadBalancer(spec)) at.as(field).forbidden(path, ONLY_LOAD_BALANCER, { onKey: true });
  if (!ranges.trim() || ranges === old?.metadata.annotations?.[SOURCE_RANGES]) return;
  const wrong = ranges.split(',').find((range) => {
    const cidr = parseCidr(range.trim());
    return !cidr || (at.gates.StrictIPCIDRValidation && (cidr.quirk || hasHostBits(cidr)));
  });
  if (wrong === undefined) return;
  const message = `${quoted(wrong.trim())} is not a range. List ranges such as 10.9.8.0/24, with commas between them.`;
  at.as(field).invalid(path, message);
};
