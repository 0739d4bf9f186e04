import type { Finding } from '../../base/finding.ts';
import { memoByObject, remembered } from '../../base/memo.ts';
import type { Member } from '../../references/member.ts';
import type { ReferenceIndex } from '../../references/reference-index.ts';
import { callsIn } from '../../traffic/calls.ts';
import { missedAddress } from './addresses.ts';
import { blockedCall, forgottenDns, type Note } from './policies.ts';

export const advise = memoByObject((index: ReferenceIndex) => {
  const found = new Map<Member, Finding[]>();
  const said = new Map<Member, Set<string>>();
  function add(note: Note | undefined) {
    if (!note) return;
    const [member, finding] = note;
    // Several callers may share a ConfigMap, or be stopped by one rule.
    const known = remembered(said, member, () => new Set<string>());
    if (known.size < known.add(finding.field + finding.message).size)
      remembered(found, member, (): Finding[] => []).push(finding);
  }
  for (const call of callsIn(index)) {
    const missed = missedAddress(call, index);
    add(missed ? [call.mention.writtenIn, missed] : blockedCall(call));
  }
  for (const member of index.members)
    if (member.kind === 'NetworkPolicy' && member.isBuiltIn) add(forgottenDns(member, index));
  return found;
});
