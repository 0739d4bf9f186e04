import { countWhile } from '../base/collections.ts';
import type { Path } from '../base/path.ts';
import type { YamlNode } from '../yaml/node.ts';
import { parsePiece } from '../yaml/parse/piece.ts';
import { stringify } from '../yaml/write.ts';
import { type Origin, plainValue, type Scalar, type Traced, tracedChild } from './trace.ts';

/** The lines of one key or list item, up to the start of the next span. */
export interface Span {
  /** Counts from 0. */
  line: number;
  origin: Origin;
  /** Where the manifest has this value, or else its nearest parent. */
  source: Path;
  was?: Scalar;
}

export interface Listing {
  text: string;
  /** In order, at most one a line. */
  spans: Span[];
}

/** A traced object as YAML, with the origin of each line. */
export function listingOf(root: Traced): Listing {
  const text = stringify(plainValue(root));
  const breaks = Array.from(text.matchAll(/\n/g), ({ index }) => index);
  const spans: Span[] = [];

  function visit(node: YamlNode, traced: Traced | undefined, start: number, parent: Path): void {
    if (!traced) return;
    const { origin, was, written: source = parent } = traced;
    const line = countWhile(breaks, (offset) => offset < start);
    // A list item shares its line with its first key, which tells more.
    if (spans.at(-1)?.line === line) spans.pop();
    spans.push({ line, origin, source, was });
    if (node.kind === 'map') {
      for (const entry of node.entries) {
        visit(entry.node, tracedChild(traced, entry.name), entry.start, source);
      }
    } else if (node.kind === 'list') {
      node.items.forEach((item, i) => visit(item, tracedChild(traced, i), item.start, source));
    }
  }

  const node = parsePiece(text)[0]?.node;
  if (node) visit(node, root, 0, []);
  return { text, spans };
}
