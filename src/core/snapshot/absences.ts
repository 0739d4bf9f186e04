// Advice guesses at what is absent from the files. The cluster may show that it is not absent at all.
import { BROKEN_REFERENCE } from '../advice/rule.ts';
import { groupBy } from '../base/collections.ts';
import type { Finding } from '../base/finding.ts';
import { memoByText } from '../base/memo.ts';
import { startsWith } from '../base/path.ts';
import { podOwner } from '../quota/running.ts';
import type { Member } from '../references/member.ts';
import type { ReferenceIndex } from '../references/reference-index.ts';
import { addressOf, keyOf, type Reference } from '../references/reference.ts';
import type { ObjectsByKind } from '../rules/surroundings.ts';
import { identityOf, labelsOf } from '../schema/identity.ts';
import { groupOf } from '../schema/table.ts';
import { MUST_EXIST } from './admission/missing.ts';

/** A reference that a rename has broken has a fix, and is still worth telling of. */
const isAboutAbsence = ({ reason, fixes }: Finding) =>
  reason === 'NearMiss' || reason === 'SelectsNothing' || (reason === BROKEN_REFERENCE && !fixes);

export function withoutAbsences(
  objects: ObjectsByKind,
  hasAll: (kind: string, name: string) => boolean,
) {
  const keysOf = memoByText((kind) => {
    const all = (objects.get(kind) ?? []).map(identityOf);
    return new Set(
      all.map((id) => keyOf(addressOf(groupOf(id.apiVersion), kind, id.namespace, id.name))),
    );
  });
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
        const { kind, name } = podOwner(pod);
        return index.withKey(keyOf(addressOf(undefined, kind, namespace, name))).length === 0;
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
