import type { Json } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { type Draft, draftOf } from './edit/draft.ts';
import { KUBECTL_STYLE, Printer } from './edit/print.ts';
import { nodeAt } from './locate.ts';
import { parsePiece } from './parse/piece.ts';

export interface WriteOptions {
  /** Sorts keys by name, as `kubectl get -o yaml` does. Otherwise they keep their order. */
  sortKeys?: boolean;
}

function sortKeys({ kind, members }: Draft): void {
  if (kind === 'map') members.sort((a, b) => (a.name < b.name ? -1 : 1));
  for (const { draft } of members) sortKeys(draft);
}

/** Block YAML in kubectl's style, ending in a line break. */
export function stringify(value: Json, options: WriteOptions = {}): string {
  const draft = draftOf(value);
  if (options.sortKeys) sortKeys(draft);
  const printer = new Printer(KUBECTL_STYLE);
  const { kind, members } = draft;
  return `${members.length > 0 ? printer.members(kind, members, 0) : printer.flowValue(draft)}\n`;
}

/** Lines count from 1, and both ends belong to the value. */
export interface Lines {
  first: number;
  last: number;
}

/** For a text from `stringify`: the lines of a path, from its key or dash to the end of its value. */
export function lineFinder(text: string): (path: Path) => Lines | undefined {
  const root = parsePiece(text)[0]?.node;
  const breaks = Array.from(text.matchAll(/\n/g), (found) => found.index);
  const lineAt = (offset: number) => {
    let [low, high] = [0, breaks.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((breaks[middle] ?? Infinity) < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
  return (path) => {
    const found = root && nodeAt(root, path);
    if (!found) return undefined;
    const { key, dash, node } = found;
    return { first: lineAt((key ?? dash ?? node).start), last: lineAt(node.end) };
  };
}
