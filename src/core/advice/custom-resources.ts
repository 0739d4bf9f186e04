// Advice that only well-known custom resources need. It loads with the catalogue.
import type { Finding } from '../base/finding.ts';
import { memoByObject } from '../base/memo.ts';
import { type Member, titleOf } from '../references/member.ts';
import type { ReferenceIndex } from '../references/reference-index.ts';
import { unknownServicePorts } from './parts.ts';
import { advice, type AdviceRule } from './rule.ts';

/** Services that match nothing may be made elsewhere, but not if the selector is evidently meant for one here. */
const monitorsPodLabels: AdviceRule = (member, index, found) => {
  for (const reference of member.references) {
    if (reference.to !== 'pods' || !reference.of || index.selected(reference, 1)[0]) continue;
    const [workload] = index.selected({ ...reference, of: undefined }, 1);
    const service = workload && index.usesOf(workload, reference.of)[0]?.user;
    if (!service) continue;
    const message = `This selects Services by their own labels, and none here has these. They are on the pods of ${titleOf(workload)}. Add them to the metadata of ${titleOf(service)}.`;
    found.push(advice('SelectsNothing', reference.path, message, { onKey: true }));
  }
};

export const advise = memoByObject((index: ReferenceIndex) => {
  const byMember = new Map<Member, Finding[]>();
  for (const member of index.members) {
    // An Ingress of a removed version has had this advice already.
    if (member.isBuiltIn || member.kind === 'Ingress') continue;
    const found: Finding[] = [];
    unknownServicePorts(member, index, found);
    monitorsPodLabels(member, index, found);
    if (found.length > 0) byMember.set(member, found);
  }
  return byMember;
});
