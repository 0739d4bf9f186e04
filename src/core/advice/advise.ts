import { NOTHING } from '../base/collections.ts';
import type { Finding } from '../base/finding.ts';
import type { Member } from './member.ts';
import { unknownServicePorts, unknownTargetPorts } from './ports.ts';
import { brokenReferences, duplicateObject } from './references.ts';
import { blockedDrains, replicasUnderAutoscaler, targetOfOtherKind } from './replicas.ts';
import { selectsNothing } from './selectors.ts';
import type { Namespace, Namespaces } from './namespace.ts';

type Rule = (member: Member, home: Namespace, found: Finding[]) => void;

const RULES_BY_KIND = new Map<string, readonly Rule[]>([
  ['HorizontalPodAutoscaler', [targetOfOtherKind]],
  ['Ingress', [unknownServicePorts]],
  ['NetworkPolicy', [selectsNothing]],
  ['PodDisruptionBudget', [selectsNothing, blockedDrains]],
  ['Service', [selectsNothing, unknownTargetPorts]],
]);
const WORKLOAD_RULES: readonly Rule[] = [replicasUnderAutoscaler];

/** What we notice about one object in the light of the others. */
export function adviseAcross(member: Member, namespaces: Namespaces): Finding[] {
  const home = namespaces(member.namespace);
  const found: Finding[] = [];
  duplicateObject(member, home, found);
  brokenReferences(member, home, found, namespaces);
  const rules = member.pod ? WORKLOAD_RULES : RULES_BY_KIND.get(member.kind);
  for (const rule of rules ?? NOTHING) rule(member, home, found);
  return found;
}
