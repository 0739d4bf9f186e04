import type { Fix } from '../../base/finding.ts';
import { applySplices, shift } from '../../base/text.ts';
import { keyOrder } from '../../compose/key-order.ts';
import { editDocument, type EditResult } from '../../yaml/edit.ts';
import type { AnalyzedDocument } from '../analysis.ts';

type Holder = Pick<AnalyzedDocument, 'range' | 'item'>;

/** The edits to a file that carry out a fix for one of its objects. */
function splicesFor(text: string, { range, item }: Holder, fix: Fix): EditResult {
  if (!fix.intents) return { splices: [...(fix.splices ?? [])] };
  const document = text.slice(range.start, range.end);
  const { splices, refused } = editDocument(document, item, fix.intents, { order: keyOrder });
  if (refused) return { refused };
  return { splices: splices.map((splice) => shift(splice, range.start)) };
}

/** A file's text with a fix applied. Throws if it cannot be made alone, as through an alias. */
export function applyFix(text: string, object: Holder, fix: Fix): string {
  const { splices, refused } = splicesFor(text, object, fix);
  if (refused) throw new Error(refused.message);
  return applySplices(text, splices);
}
