import { NOTHING } from '../base/collections.ts';
import type { Finding } from '../base/finding.ts';
import type { Member } from '../references/member.ts';
import type { ReferenceIndex } from '../references/reference-index.ts';
import {
  classByHandler,
  removedScaleTarget,
  rivalAutoscaler,
  unroutedTlsHosts,
} from './dead-ends.ts';
import { missingKeys, unknownServicePorts, unknownTargetPorts } from './parts.ts';
import { duplicateObject, nearMisses } from './references.ts';
import { blockedDrains, replicasUnderAutoscaler, targetOfOtherKind } from './replicas.ts';
import type { AdviceRule } from './rule.ts';
import { selectsNothing } from './selectors.ts';

const RULES_BY_KIND = new Map<string, readonly AdviceRule[]>([
  ['HorizontalPodAutoscaler', [targetOfOtherKind, rivalAutoscaler, removedScaleTarget]],
  ['Ingress', [unknownServicePorts, unroutedTlsHosts]],
  ['NetworkPolicy', [selectsNothing]],
  ['PodDisruptionBudget', [selectsNothing, blockedDrains]],
  ['Service', [selectsNothing, unknownTargetPorts]],
]);
const WORKLOAD_RULES: readonly AdviceRule[] = [
  missingKeys,
  classByHandler,
  replicasUnderAutoscaler,
];

/** What we notice about one object in the light of the others. */
export function adviseAcross(member: Member, index: ReferenceIndex): Finding[] {
  const found: Finding[] = [];
  duplicateObject(member, index, found);
  nearMisses(member, index, found);
  const rules = member.pod ? WORKLOAD_RULES : RULES_BY_KIND.get(member.kind);
  for (const rule of rules ?? NOTHING) rule(member, index, found);
  return found;
}
