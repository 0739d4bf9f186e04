import type { Finding } from '../base/finding.ts';
import type { Member } from './member.ts';
import { unknownServicePorts, unknownTargetPorts } from './ports.ts';
import { brokenReferences, duplicateObject } from './references.ts';
import { blockedDrains, replicasUnderAutoscaler } from './replicas.ts';
import { selectsNothing } from './selectors.ts';
import type { Namespace, Namespaces } from './namespace.ts';

type Rule = (member: Member, home: Namespace, namespaces: Namespaces) => Iterable<Finding>;

const RULES: readonly Rule[] = [
  duplicateObject,
  brokenReferences,
  selectsNothing,
  unknownTargetPorts,
  unknownServicePorts,
  replicasUnderAutoscaler,
  blockedDrains,
];

/** What we notice about one object in the light of the others. */
export function adviseAcross(member: Member, namespaces: Namespaces): Finding[] {
  const home = namespaces(member.namespace);
  const findings: Finding[] = [];
  for (const rule of RULES)
    for (const finding of rule(member, home, namespaces)) findings.push(finding);
  return findings;
}
