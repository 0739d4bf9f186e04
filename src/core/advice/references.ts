import { NOTHING } from '../base/collections.ts';
import { memoByObject } from '../base/memo.ts';
import { quoted } from '../base/wording.ts';
import { titleOf } from '../references/member.ts';
import { respelled } from '../references/reference.ts';
import { advice, type AdviceRule, suggesting } from './rule.ts';
import { createSlipIndex } from '../base/slips.ts';

export const namesOf = memoByObject((all: readonly { name: string }[]) => {
  const names = new Set(all.map(({ name }) => name));
  return { names, slipFor: createSlipIndex(names) };
});

const slipIn = (all: readonly { name: string }[], name: string) =>
  all.length > 0 && namesOf(all).slipFor(name);

/** What is merely absent may exist in the cluster, so only a name that nearly matches is reported. */
export const nearMisses: AdviceRule = (member, index, found) => {
  for (const reference of member.references) {
    // Most Namespaces are made elsewhere, and many have names that are alike.
    if (reference.to !== 'object' || reference.kind === 'Namespace') continue;
    const { kind, name, path, key } = reference;
    if (index.withKey(key).length > 0) continue;
    const made = kind === 'Secret' ? index.madeIn(reference.namespace) : NOTHING;
    if (made.length > 0 && namesOf(made).names.has(name)) continue;
    const meant = slipIn(index.alike(reference), name) || slipIn(made, name);
    if (!meant) continue;
    const message = `There is no ${kind} ${quoted(name)} here. Did you mean ${quoted(meant)}?`;
    found.push(advice('NearMiss', path, message, suggesting(path, respelled(reference, meant))));
  }
};

export const duplicateObject: AdviceRule = (member, index, found) => {
  if (index.withKey(member.key)[0] === member || member.name === '') return;
  const message = `${titleOf(member)} is defined more than once. Applied together, the last one wins.`;
  found.push(advice('DuplicateObject', ['metadata', 'name'], message));
};
