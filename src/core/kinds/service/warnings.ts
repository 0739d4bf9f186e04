import { warnAboutCidr, warnAboutIP } from '../../rules/addresses.ts';
import type { Cursor, Rule } from '../../rules/cursor.ts';
import type { ServiceSpec } from '../../schema/generated/types.ts';
import { eachClusterIP } from './cluster-ips.ts';
import { hasClusterIP, NO_CLUSTER_IP } from './traits.ts';

function warnIgnored(at: Cursor<ServiceSpec>, key: keyof ServiceSpec, by: string): void {
  at.warn(key, `${by} ignores ${key}. Remove it.`, { fixes: [at.fixRemoving(key, false)] });
}

/** Matches GetWarningsForService. */
export const warnAboutServiceSpec: Rule<ServiceSpec> = (spec, at) => {
  if (spec.clusterIP !== NO_CLUSTER_IP) eachClusterIP(spec, at, warnAboutIP, undefined);
  at.each('externalIPs', warnAboutIP);
  at.field('loadBalancerIP', warnAboutIP);
  at.each('loadBalancerSourceRanges', warnAboutCidr);

  if (at.gates.HeadlessServiceWarnings && hasClusterIP(spec) && spec.clusterIP === NO_CLUSTER_IP) {
    const by = 'A headless Service';
    if (spec.loadBalancerIP) warnIgnored(at, 'loadBalancerIP', by);
    if (spec.externalIPs?.length) warnIgnored(at, 'externalIPs', by);
    if (spec.sessionAffinity === 'ClientIP') warnIgnored(at, 'sessionAffinity', by);
  }
  const usesExternalIPs = hasClusterIP(spec) && spec.clusterIP !== NO_CLUSTER_IP;
  if (at.gates.ExternalIPsWarning && usesExternalIPs && spec.externalIPs?.length) {
    const message =
      'externalIPs is deprecated, and some clusters ignore it. Use a LoadBalancer or a Gateway.';
    at.warn('externalIPs', message, { onKey: true });
  }
  if (at.gates.PreferCloseWarning && spec.trafficDistribution === 'PreferClose') {
    const fixes = [at.fixTo('trafficDistribution', 'PreferSameZone', true)];
    at.warn('trafficDistribution', 'PreferClose is deprecated. PreferSameZone means the same.', {
      fixes,
    });
  }
  if (hasClusterIP(spec)) {
    if (spec.externalName) warnIgnored(at, 'externalName', `A ${spec.type} Service`);
  } else if (spec.externalIPs?.length) {
    warnIgnored(at, 'externalIPs', 'An ExternalName Service');
  }
};
