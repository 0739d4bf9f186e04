import { lastOfEach } from '../../base/collections.ts';
import type { Path } from '../../base/path.ts';
import type { Range } from '../../base/text.ts';
import type { Writer } from '../../render/renderer.ts';
import { locate } from '../../yaml/locate.ts';
import { rangeIn } from '../chart/chart-file.ts';
import type { WrittenKey } from '../values/origins.ts';
import { keyUnder, type ObjectTrace } from './object-trace.ts';
import { type Span, spansWithin, touches } from './origin.ts';

export type KeyFinder = (key: Path) => WrittenKey[];

/** The keys whose values are in a range, as opposed to those that were only tested there. */
export function keysPrintedIn(spans: readonly Span[], range: Range): Path[] {
  const slots = spans.flatMap((span) =>
    span.link?.slot.isValue && span.link.how !== 'tested' && touches(span, range)
      ? span.link.slot
      : [],
  );
  return [...new Set(slots)].map(({ path }) => path);
}

/** The user's values before a chart's, since those are what the user can change. */
export function valuesWriters(keys: readonly Path[], find: KeyFinder, onKey = false): Writer[] {
  return keys
    .filter((key) => key.length > 0)
    .flatMap(find)
    .sort((a, b) => Number(a.isDefault) - Number(b.isDefault))
    .map(({ layer, path, isDefault }) => ({
      ...layer.locate(path, onKey ? 'key' : undefined),
      role: isDefault ? 'defaults' : 'values',
    }));
}

/** The piece of template that printed a range, and then each `include` around it. */
export function templateWriters(spans: readonly Span[], range: Range): Writer[] {
  const lengthOf = ({ start, end }: Range) => end - start;
  // The quotes around an action are the template's, but the action is what made the value.
  const isEdge = ({ start, end, isCopy }: Span) =>
    Number(isCopy === true && (start > range.start || end < range.end));
  const covering = spans
    .filter(
      (span) => !span.link && touches(span, range) && (lengthOf(span) > 0 || lengthOf(range) === 0),
    )
    .sort((a, b) => isEdge(a) - isEdge(b) || lengthOf(a) - lengthOf(b));
  return spansWithin(covering, range).flatMap(({ site }) =>
    site?.within.file ? { ...rangeIn(site.within.file, site), role: 'template' } : [],
  );
}

/** The values that gave a path, and then the template. */
export function writersOf(
  trace: ObjectTrace,
  find: KeyFinder,
  path: Path,
  onKey = false,
): Writer[] {
  const { node, depth } = trace.nearest(path);
  const written = path.slice(0, depth);
  const isValue = node.kind === 'scalar' && !onKey;
  const fed = trace.feedsTo(written).filter(({ how }) => how !== 'tested');
  const keys = isValue
    ? keysPrintedIn(trace.spans, node)
    : fed.map((feed) => keyUnder(feed, written));
  const writers = [
    ...valuesWriters(keys, find, onKey),
    ...templateWriters(trace.spans, locate(trace.node, path, onKey)),
  ];
  return lastOfEach(writers, ({ file, range }) => `${file} ${range.start}`);
}
