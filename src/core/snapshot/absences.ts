// Advice guesses at what is absent from the files. The cluster may show that it is not absent at all.
import { BROKEN_REFERENCE } from '../advice/rule.ts';
import { groupBy } from '../base/collections.ts';
import type { Finding } from '../base/finding.ts';
import { memoByText } from '../base/memo.ts';
import { startsWith } from '../base/path.ts';
import type { Member } from '../references/member.ts';
import type { ReferenceIndex } from '../references/reference-index.ts';
import { type Reference, referenceKeyOf } from '../references/reference.ts';
import type { ObjectsByKind } from '../rules/surroundings.ts';
import { workloadOf } from '../scheduling/live/pod-owner.ts';
import { identityOf, labelsOf } from '../schema/identity.ts';
import { MUST_EXIST } from './admission/missing.ts';

/** A reference that a rename has broken has a fix, and is still worth telling of. */
const isAboutAbsence = ({ reason, fixes }: Finding) =>
  reason === 'NearMiss' || reason === 'SelectsNothing' || (reason === BROKEN_REFERENCE && !fixes);

export function withoutAbsences(
  objects: ObjectsByKind,
  hasAll: (kind: string, name: string) => boolean,
) {
  const keysOf = memoByText((kind) => new Set(objects.get(kind)?.map(referenceKeyOf)));
  const podsByNamespace = groupBy(objects.get('Pod') ?? [], (pod) => identityOf(pod).namespace);

  function isSettled(reference: Reference, index: ReferenceIndex): boolean {
    if (reference.to === 'object') {
      const { kind, name, key } = reference;
      // Admission has said that it is missing.
      return keysOf(kind).has(key) || (MUST_EXIST.test(kind) && hasAll(kind, name));
    }
    if (reference.to !== 'pods') return false;
    // The pods of a workload that is among the files are about to be replaced.
    return reference.namespaces.some((namespace) =>
      podsByNamespace.get(namespace)?.some((pod) => {
        if (!index.matches(reference, namespace, labelsOf(pod))) return false;
        const { kind, name } = workloadOf(pod);
        return !index
          .workloadsIn(namespace)
          .all.some((one) => one.kind === kind && one.name === name);
      }),
    );
  }

  return (member: Member, found: Finding[], index: ReferenceIndex): Finding[] => {
    if (!found.some(isAboutAbsence)) return found;
    const isMoot = (finding: Finding) =>
      isAboutAbsence(finding) &&
      member.references.some((one) => startsWith(finding.path, one.path) && isSettled(one, index));
    return found.filter((finding) => !isMoot(finding));
  };
}
