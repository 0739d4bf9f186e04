import type { Fix } from '../../base/finding.ts';
import type { Intent } from '../../base/intent.ts';
import { shift } from '../../base/text.ts';
import { editDocument, WHOLE_DOCUMENT } from '../../yaml/edit.ts';
import type { Spot } from '../trace/spot.ts';

/** A fix for a finding in the same document as `spot`, if the text allows one. */
export function fixAt(spot: Spot, title: string, intent: Intent, safe = true): Fix[] | undefined {
  const { text, start, host } = spot.document;
  const splices = host ? undefined : editDocument(text, WHOLE_DOCUMENT, [intent]).splices;
  return splices && [{ title, safe, splices: splices.map((splice) => shift(splice, start)) }];
}

/** A fix that puts another text at `spot`. */
export const changeAt = (spot: Spot, value: string, safe: boolean) =>
  fixAt(spot, `Change to ${value}`, { op: 'set', path: spot.path, value }, safe);
