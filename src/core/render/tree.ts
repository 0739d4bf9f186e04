import type { Range, Splice } from '../base/text.ts';

export interface SourceFile {
  /** A path, with `/` between folders. */
  name: string;
  /** For a file that is not text, see `isBinary` and `bytesOf` in file-bytes.ts. */
  text: string;
}

/** A stretch of a file. Offsets count from the start of that file. */
export interface FileRange {
  file: string;
  range: Range;
}

/** Splices to a file that does not exist make it. Offsets count in the text before them. */
export type FileEdit =
  | { file: string; splices: readonly Splice[] }
  | { file: string; removed: true };

/** What a renderer may read. A file is the same object for as long as it does not change. */
export interface FileTree {
  read(name: string): SourceFile | undefined;
  /** The names of what a folder holds, sorted, each folder's ending in `/`. The root is `''`. */
  list(folder: string): readonly string[] | undefined;
  /** Where a name leads, in a tree that can have links. */
  realPathOf?: (name: string) => string;
}
