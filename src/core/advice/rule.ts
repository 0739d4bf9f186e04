import { changeTo, type Details, type Finding, findingAt } from '../base/finding.ts';
import type { Path } from '../base/path.ts';
import type { Member } from '../references/member.ts';
import type { ReferenceIndex } from '../references/reference-index.ts';

export type AdviceRule = (member: Member, index: ReferenceIndex, found: Finding[]) => void;

export function advice(rule: string, path: Path, message: string, details?: Details): Finding {
  return findingAt('advice', rule, path, message, details);
}

/** A guess at what was meant, if there is one, which only the author can confirm. */
export function suggesting(path: Path, value: string | number | undefined): Details {
  return value === undefined ? {} : { fixes: [changeTo(path, value, false)] };
}

export const BROKEN_REFERENCE = 'BrokenReference';

/** The title of the fix that changes a broken reference itself, and so may be made for all at once. */
export const UPDATE_TITLE = 'Update the reference';
