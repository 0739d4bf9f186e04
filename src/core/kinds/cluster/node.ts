import { dnsSubdomain, labelValue, qualifiedName } from '../../base/formats.ts';
import { parseCidr } from '../../base/ip.ts';
import { repeats } from '../../base/repeats.ts';
import { TAINT_EFFECTS } from '../../base/well-known.ts';
import { amountFault } from '../../pod/resources/names.ts';
import { validateCidr, warnAboutCidr } from '../../rules/addresses.ts';
import { type Cursor, HERE, type Rule } from '../../rules/cursor.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type { Node, NodeSpec, Taint } from '../../schema/generated/types.ts';

const validateTaint: Rule<Taint> = ({ key }, at) => {
  at.check('key', key, qualifiedName);
  at.format('value', labelValue);
  at.requireOneOf('effect', TAINT_EFFECTS);
};

const validateTaints: Rule<Taint[]> = (taints, at) => {
  taints.forEach((_taint, index) => at.field(index, validateTaint));
  for (const index of repeats(taints, ({ key, effect }) => `${key} ${effect}`))
    at.duplicate(index, 'Another taint has this key and effect. Remove one.');
};

const validateRanges: Rule<string[], ReadonlySet<string>> = (ranges, at, kept) => {
  ranges.forEach((_range, index) => at.field(index, validateCidr, kept));
  const families = new Set(ranges.map((range) => parseCidr(range)?.address.family));
  if (ranges.length > 1 && (ranges.length > 2 || !families.has('IPv4') || !families.has('IPv6')))
    at.invalid(HERE, 'Give at most one range for IPv4, and one for IPv6.');
};

const validateSpec: Rule<NodeSpec, NodeSpec | undefined> = (_spec, at, old) => {
  at.as(() => 'metadata.taints').field('taints', validateTaints);
  at.field('podCIDRs', validateRanges, new Set(old?.podCIDRs));
  for (const key of ['podCIDRs', 'providerID', 'externalID'] as const) {
    const isFixed = old && (old[key]?.length || key === 'externalID');
    if (isFixed && at.changed(key, old[key]))
      at.forbidden(key, 'This cannot change once it is set. Restore it.');
  }
};

function validateAmounts({ status }: Node, at: Cursor<Node>): void {
  for (const key of ['capacity', 'allocatable'] as const) {
    for (const [name, amount] of Object.entries(status?.[key] ?? {})) {
      const fault = amountFault(name, amount);
      if (fault) at.invalid(['status', key, name], fault);
    }
  }
}

export const node: Strategy<Node> = {
  apiVersion: 'v1',
  kind: 'Node',
  nameFormat: dnsSubdomain,
  // A node registers with its status.
  preparesStatus: true,
  defaults({ spec, status }) {
    if (status?.capacity) status.allocatable ??= { ...status.capacity };
    if (spec?.podCIDR && spec.podCIDR !== spec.podCIDRs?.[0]) spec.podCIDRs = [spec.podCIDR];
    else if (spec) spec.podCIDR = spec.podCIDRs?.[0] || undefined;
  },
  prepare(next, old) {
    if (old) next.status = old.status;
    if (next.spec && !old?.spec?.configSource) next.spec.configSource = undefined;
  },
  validate(next, at, old) {
    at.fieldAs('spec', next.spec ?? {}, validateSpec, old && (old.spec ?? {}));
    validateAmounts(next, at);
  },
  warnings({ spec }, at) {
    if (spec?.externalID)
      at.warn(['spec', 'externalID'], 'Nothing reads externalID any more. Remove it.');
    if (at.gates.AmbiguousAddressWarnings)
      at.field('spec', (_spec, inSpec) => inSpec.each('podCIDRs', warnAboutCidr));
  },
};
