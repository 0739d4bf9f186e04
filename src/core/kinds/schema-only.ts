import { dnsSubdomain, type Format, pathSegment } from '../base/formats.ts';
import { formatIP, parseIP } from '../base/ip.ts';
import type { Cursor } from '../rules/cursor.ts';
import type { KubernetesObject, MetadataRules } from '../rules/strategy.ts';
import type { KindId } from '../schema/table.ts';

const canonicalIP: Format = (name) => {
  const address = parseIP(name);
  if (!address) return 'An IPAddress is named by its address, such as 10.9.8.7.';
  return formatIP(address) === name ? undefined : `Write the address as ${formatIP(address)}.`;
};

const ANY: MetadataRules = { nameFormat: pathSegment, freeFinalizers: true };

const KINDS_BY_RULES: [MetadataRules, string][] = [
  [
    { nameFormat: dnsSubdomain },
    'ControllerRevision CSINode ResourceSlice ServiceCIDR VolumeAttachment',
  ],
  [{ nameFormat: pathSegment }, 'CertificateSigningRequest'],
  [{ nameFormat: canonicalIP }, 'IPAddress'],
];

const RULES = new Map(
  KINDS_BY_RULES.flatMap(([rules, kinds]) => kinds.split(/\s+/).map((kind) => [kind, rules])),
);

/** The metadata rules of a kind that has no strategy. A review is never stored, and has none. */
export function metadataRulesFor({ apiVersion, kind }: KindId): MetadataRules | undefined {
  if (/^auth(?:entication|orization)\.k8s\.io\//.test(apiVersion)) return undefined;
  if (kind === 'Event' && apiVersion !== 'v1') return { nameFormat: dnsSubdomain };
  return RULES.get(kind) ?? ANY;
}

export function explainSchemaOnly({ kind }: KindId, at: Cursor<KubernetesObject>): void {
  const message = `${kind} is checked by schema only. The server has further rules for it.`;
  at.report('unchecked', 'SchemaOnly', 'kind', message);
}
