import { documentsOf } from '../core/render/documents.ts';
import { objectId, PLAIN } from '../core/render/object.ts';
import type { SourceFile } from '../core/render/tree.ts';
import { hasContent } from '../core/yaml/split.ts';
import { type Selection, selectionOf } from './workspace.ts';

/** A file's first object. A comment above the first `---` is a document too, but holds none. */
export function firstObjectIn(file: SourceFile): Selection {
  const found = documentsOf(file).findIndex(({ start, end }) =>
    hasContent(file.text.slice(start, end)),
  );
  return selectionOf(
    objectId(PLAIN.id, { file: file.name, document: Math.max(0, found), item: 0 }),
  );
}
