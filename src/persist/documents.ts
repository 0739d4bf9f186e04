import { countWhile } from '../core/base/collections.ts';
import { memoByObject } from '../core/base/memo.ts';
import type { Range } from '../core/base/text.ts';
import type { SourceFile } from '../core/pipeline/analysis.ts';
import { splitDocuments } from '../core/yaml/split.ts';
import { fileNamed, type ObjectRef, type Workspace } from './workspace.ts';

export const documentsOf = memoByObject((file: SourceFile): readonly Range[] =>
  splitDocuments(file.text),
);

/** The index of the last document that starts at or before `offset`. */
export function documentAt(file: SourceFile, offset: number): number {
  return Math.max(0, countWhile(documentsOf(file), ({ start }) => start <= offset) - 1);
}

export interface DocumentText extends Range {
  file: SourceFile;
  text: string;
}

/** The document that holds an object, and where it is in its file. */
export function documentText(workspace: Workspace, ref: ObjectRef): DocumentText | undefined {
  const file = fileNamed(workspace, ref.file);
  const range = file && documentsOf(file)[ref.document];
  return range && { ...range, file, text: file.text.slice(range.start, range.end) };
}

/** False for text with nothing but separators, comments and white space. */
export function hasContent(text: string): boolean {
  return /^(?!---)[ \t\uFEFF]*[^\s#]/m.test(text);
}

/** Where a file's first object is. A comment above the first `---` is a document too, but holds none. */
export function firstObjectIn(file: SourceFile): ObjectRef {
  const found = documentsOf(file).findIndex(({ start, end }) =>
    hasContent(file.text.slice(start, end)),
  );
  return { file: file.name, document: Math.max(0, found), item: 0 };
}
