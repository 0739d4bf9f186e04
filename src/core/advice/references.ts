import { NOTHING } from '../base/collections.ts';
import { memoByObject } from '../base/memo.ts';
import { quoted } from '../base/wording.ts';
import { type Member, titleOf } from '../references/member.ts';
import { advice, type AdviceRule, suggesting } from './rule.ts';
import { createSlipIndex } from '../base/slips.ts';

const slipsAmong = memoByObject((members: readonly Member[]) =>
  createSlipIndex(members.map(({ name }) => name)),
);

/** What is merely absent may exist in the cluster, so only a name that nearly matches is reported. */
export const nearMisses: AdviceRule = (member, index, found) => {
  for (const reference of member.references) {
    // Most Namespaces are made elsewhere, and many have names that are alike.
    if (reference.to !== 'object' || reference.kind === 'Namespace') continue;
    const { kind, name, path, key } = reference;
    const alike = index.withKey(key).length > 0 ? NOTHING : index.alike(reference);
    const meant = alike.length > 0 && slipsAmong(alike)(name);
    if (!meant) continue;
    const message = `There is no ${kind} ${quoted(name)} here. Did you mean ${quoted(meant)}?`;
    found.push(advice('NearMiss', path, message, suggesting(path, meant)));
  }
};

export const duplicateObject: AdviceRule = (member, index, found) => {
  if (index.withKey(member.key)[0] === member || member.name === '') return;
  const message = `${titleOf(member)} is defined more than once. Applied together, the last one wins.`;
  found.push(advice('DuplicateObject', ['metadata', 'name'], message));
};
