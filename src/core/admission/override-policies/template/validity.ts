import { PREFERRED, REQUIRED } from '../../../base/well-known.ts';
import type { Affinity, NodeSelectorTerm } from '../../../schema/generated/types.ts';
import type { Template } from '../types.ts';
import { FACTORS, isFraction } from './oversell.ts';

const hasConditions = (term: NodeSelectorTerm | undefined) =>
  Boolean(term?.matchExpressions?.length || term?.matchFields?.length);

function hasTerms({ nodeAffinity, podAffinity, podAntiAffinity }: Affinity): boolean {
  if (nodeAffinity?.[REQUIRED]?.nodeSelectorTerms?.some(hasConditions)) return true;
  if (nodeAffinity?.[PREFERRED]?.some(({ preference }) => hasConditions(preference))) return true;
  return [podAffinity, podAntiAffinity].some(
    (section) => section?.[REQUIRED]?.length || section?.[PREFERRED]?.length,
  );
}

/** Why the webhook accepts a template and then skips it, if it does. Matches isValidOp. */
export function whySkipped({
  type,
  resources,
  resourcesOversell,
  affinity,
}: Template): string | undefined {
  switch (type) {
    case 'labels':
    case 'annotations':
    case 'tolerations':
      return undefined;
    case 'resources':
      return resources ? undefined : 'it has no resources';
    case 'resourcesOversell':
      return FACTORS.some(({ factor }) => isFraction(resourcesOversell?.[factor]))
        ? undefined
        : 'it has no factor that is more than 0 and less than 1';
    case 'affinity':
      return affinity && hasTerms(affinity)
        ? undefined
        : 'its affinity has no pod term, and no node term with a condition';
    default:
      return 'it has no type';
  }
}
