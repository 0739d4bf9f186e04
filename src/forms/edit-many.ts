import { groupBy } from '../core/base/collections.ts';
import type { Intent } from '../core/base/intent.ts';
import { applySplices, shift } from '../core/base/text.ts';
import { keyOrder } from '../core/compose/key-order.ts';
import { editDocument } from '../core/yaml/edit.ts';
import { documentText } from '../persist/documents.ts';
import { diffText } from '../persist/patch.ts';
import type { ObjectRef } from '../persist/workspace.ts';
import { type Draft, EditRefused } from '../state/draft.ts';
import { transact } from '../state/edit.ts';

interface ObjectEdit {
  ref: ObjectRef;
  intents: readonly Intent[];
}

function edited(text: string, edits: readonly ObjectEdit[], { shared }: Draft): string {
  return edits.reduce((current, { ref, intents }) => {
    const result = editDocument(current, ref.item, intents, { order: keyOrder, shared });
    if (result.refused) throw new EditRefused(result.refused);
    return applySplices(current, result.splices);
  }, text);
}

/** Edits any number of objects as one undo step. Each file is rewritten once. */
export function editMany(edits: readonly ObjectEdit[]): boolean {
  return transact((draft) => {
    for (const [file, inFile] of groupBy(edits, ({ ref }) => ref.file)) {
      const top = { file, document: 0, item: 0 };
      const origin = documentText(draft.workspace, top)?.start ?? 0;
      const splices = [...groupBy(inFile, ({ ref }) => ref.document)]
        .sort(([a], [b]) => a - b)
        .map(([document, inDocument]) => {
          const { start = 0, text = '' } =
            documentText(draft.workspace, { ...top, document }) ?? {};
          return shift(diffText(text, edited(text, inDocument, draft)), start - origin);
        });
      draft.splice(top, splices);
    }
  });
}
