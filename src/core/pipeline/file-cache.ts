import { checkDocumentCount } from '../base/limits.ts';
import { detached, type Range } from '../base/text.ts';
import { splitDocuments } from '../yaml/split.ts';
import type { SourceFile } from './analysis.ts';

/** One YAML document of a file, and what was made of it. */
export interface Piece<V> {
  range: Range;
  text: string;
  value: V;
}

interface Reading<V> {
  text: string;
  pieces: readonly Piece<V>[];
}

/** Finds the earlier piece with a given text, each only once. An edit leaves most in their order. */
function matcher<V>(earlier: readonly Piece<V>[], texts: readonly string[]) {
  const most = Math.min(earlier.length, texts.length);
  let [front, back] = [0, 0];
  while (front < most && earlier[front]?.text === texts[front]) front++;
  while (front + back < most && earlier.at(-1 - back)?.text === texts.at(-1 - back)) back++;
  const moved = new Map(earlier.slice(front, earlier.length - back).map((old) => [old.text, old]));

  return (text: string, index: number): Piece<V> | undefined => {
    if (index < front) return earlier[index];
    if (index >= texts.length - back) return earlier.at(index - texts.length);
    const found = moved.size > 0 ? moved.get(text) : undefined;
    if (found) moved.delete(text);
    return found;
  };
}

type Visit<V> = (piece: Piece<V>) => void;

function readPieces<V>(
  whole: string,
  earlier: readonly Piece<V>[],
  compute: (text: string) => V,
  visit: Visit<V>,
): Piece<V>[] {
  const ranges = splitDocuments(whole);
  checkDocumentCount(ranges.length);
  const texts = ranges.map(({ start, end }) => whole.slice(start, end));
  const earlierPiece = matcher(earlier, texts);
  return ranges.map((range, index) => {
    const slice = texts[index] ?? '';
    const known = earlierPiece(slice, index);
    // A slice keeps its whole revision of the file alive, which only the first one may do.
    const text = known?.text ?? (earlier.length > 0 ? detached(slice) : slice);
    const piece = { range, text, value: known?.value ?? compute(text) };
    visit(piece);
    return piece;
  });
}

/** Splits files into documents, and calls `compute` only for those that the last files lacked. */
export function createFileCache<V>(compute: (text: string) => V) {
  let readings = new Map<string, Reading<V>>();

  /** `visit` sees each piece as soon as it is read, so that it can stop the reading by throwing. */
  return (files: readonly SourceFile[], visit: (file: string, piece: Piece<V>) => void): void => {
    const next = new Map<string, Reading<V>>();
    for (const { name, text } of files) {
      const earlier = next.has(name) ? undefined : readings.get(name);
      const visitPiece: Visit<V> = (piece) => visit(name, piece);
      if (earlier?.text === text) {
        earlier.pieces.forEach(visitPiece);
        next.set(name, earlier);
      } else {
        next.set(name, {
          text,
          pieces: readPieces(text, earlier?.pieces ?? [], compute, visitPiece),
        });
      }
    }
    readings = next;
  };
}
