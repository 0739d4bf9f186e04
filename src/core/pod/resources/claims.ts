import { dnsLabel, dnsSubdomain } from '../../base/formats.ts';
import { MIRROR_ANNOTATION } from '../../base/well-known.ts';
import { quoted } from '../../base/wording.ts';
import { HERE, type Rule } from '../../rules/cursor.ts';
import type * as api from '../../schema/generated/types.ts';
import type { PodContext } from '../context.ts';

// Matches validatePodResourceClaim.
const validatePodClaim: Rule<api.PodResourceClaim, Set<string>> = (claim, at, names) => {
  if (names.has(claim.name)) at.duplicate('name', 'Another claim has this name. Rename one.');
  else at.filled('name', 'Give this claim a name.', dnsLabel);
  if (claim.name) names.add(claim.name);
  if ((claim.resourceClaimName === undefined) === (claim.resourceClaimTemplateName === undefined)) {
    at.invalid(HERE, 'Give exactly one of resourceClaimName or resourceClaimTemplateName.');
  }
  at.format('resourceClaimName', dnsSubdomain);
  at.format('resourceClaimTemplateName', dnsSubdomain);
};

/** Leaves the names in the context, by which containers may then ask. */
export const validatePodClaims: Rule<api.PodResourceClaim[], PodContext> = (
  claims,
  at,
  context,
) => {
  context.claimNames = new Set(claims.map(({ name }) => name));
  if (claims.length > 0 && context.pod?.annotations?.[MIRROR_ANNOTATION] !== undefined) {
    return at
      .as(() => '[]')
      .forbidden(HERE, 'A static pod cannot have resource claims.', { onKey: true });
  }
  const earlier = new Set<string>();
  claims.forEach((_claim, index) => at.field(index, validatePodClaim, earlier));
};

// Matches validateResourceClaimNames.
export const validateClaimUses: Rule<api.ResourceClaim[], PodContext> = (
  claims,
  at,
  { claimNames },
) => {
  const [used, usedInPart] = [new Set<string>(), new Set<string>()];
  claims.forEach(({ name, request }, index) => {
    const item = () => at.as(`[${index}]`);
    if (!name) return item().required([index, 'name'], 'Name one of the pod’s resourceClaims.');
    const key = request ? `${name}/${request}` : name;
    if (used.has(name) || used.has(key) || (!request && usedInPart.has(name))) {
      item().duplicate([index, 'name'], 'This claim is already listed. Remove one.');
    }
    if (!used.has(name)) {
      if (request) at.check([index, 'request'], request, dnsLabel);
      used.add(key);
      usedInPart.add(name);
    }
    if (!claimNames?.has(name)) {
      item().notFound([index, 'name'], `Add ${quoted(name)} to the pod’s resourceClaims first.`);
    }
  });
};
