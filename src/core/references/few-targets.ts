import { NOTHING } from '../base/collections.ts';
import type { Member } from './member.ts';
import type { ReferenceIndex } from './reference-index.ts';
import type { Reference } from './reference.ts';

/** A selector that matches more workloads than this is not looked into further. */
const MOST_SELECTED = 20;

export function fewTargetsOf(member: Member, reference: Reference, index: ReferenceIndex) {
  const targets = index.targetsOf(member, reference, MOST_SELECTED + 1);
  return targets.length > MOST_SELECTED ? NOTHING : targets;
}
