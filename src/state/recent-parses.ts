import { parsePiece, type Root } from '../core/yaml/parse/piece.ts';

/** A keystroke in a form needs the text before the run of edits, before the typing, and after it. */
const KEPT = 4;

let recent: { text: string; roots: Root[] }[] = [];

/** `parsePiece`, so that a keystroke parses only the text that it produces, and that once. */
export function parseRecent(text: string): Root[] {
  const found = recent.find((entry) => entry.text === text) ?? { text, roots: parsePiece(text) };
  recent = [found, ...recent.filter((entry) => entry !== found)].slice(0, KEPT);
  return found.roots;
}
