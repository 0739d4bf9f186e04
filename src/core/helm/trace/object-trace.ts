import { memoByObject } from '../../base/memo.ts';
import { type Path, startsWith } from '../../base/path.ts';
import type { Range } from '../../base/text.ts';
import { type Found, nodeAt, pathAt } from '../../yaml/locate.ts';
import type { YamlNode } from '../../yaml/node.ts';
import { type Link, type Span, touches } from './origin.ts';

/** A key of the values that gives an object a list or map, or some of its members. */
export interface Feed {
  /** In the object. */
  at: Path;
  key: Path;
  how: Link['how'];
  /** For a list: how many items stand before those of the key. */
  offset?: number;
}

const GAP = /(?:\s|#.*)*/y;

function feedsOf({ slot, how, visited }: Link, path: Path): Feed[] {
  const feeds: Feed[] = [];
  const key = slot.path;
  for (let back = 1; back <= visited; back++) {
    const [written, held] = [path.at(-back), key.at(-back)];
    const offset =
      typeof written === 'number' && typeof held === 'number' ? written - held : undefined;
    if (written === undefined || (offset === undefined && written !== held)) break;
    feeds.push({ at: path.slice(0, -back), key: key.slice(0, -back), how, offset });
    if (offset) break;
  }
  return feeds;
}

const allFeeds = memoByObject((trace: ObjectTrace) => {
  const feeds = new Map<string, Feed>();
  for (const { link, site, start } of trace.spans) {
    if (!link?.visited || site || !link.slot.isValue) continue;
    for (const feed of feedsOf(link, trace.pathAt(start))) feeds.set(JSON.stringify(feed), feed);
  }
  return [...feeds.values()].sort((a, b) => b.at.length - a.at.length);
});

/** Where the parts of one rendered object come from. Offsets count in its document. */
export class ObjectTrace {
  readonly text: string;
  readonly node: YamlNode;
  readonly spans: readonly Span[];

  constructor(text: string, node: YamlNode, spans: readonly Span[]) {
    this.text = text;
    this.node = node;
    this.spans = spans;
  }

  pathAt(offset: number): Path {
    return pathAt(this.node, offset);
  }

  /** As much of a path as is written. */
  nearest(path: Path): Found {
    for (let length = path.length; ; length--) {
      const found = nodeAt(this.node, path.slice(0, length));
      if (found) return found;
    }
  }

  spansIn(range: Range): Span[] {
    return this.spans.filter((span) => touches(span, range));
  }

  /** With its key and the gaps around it, where the template may have left something out. */
  surroundingsOf({ node, key, dash }: Found): Range {
    GAP.lastIndex = node.end;
    GAP.test(this.text);
    const { start } = key ?? dash ?? node;
    return {
      start: this.text.slice(0, start).trimEnd().length,
      end: Math.max(GAP.lastIndex, node.end),
    };
  }

  /** Those at or above a path, the deepest first. */
  feedsTo(path: Path): Feed[] {
    return allFeeds(this).filter(({ at }) => startsWith(path, at));
  }
}

/** The key that a path under a feed would have. */
export function keyUnder({ at, key, offset = 0 }: Feed, path: Path): Path {
  return [
    ...key,
    ...path
      .slice(at.length)
      .map((step, index) => (index === 0 && typeof step === 'number' ? step - offset : step)),
  ];
}
