// Which keys of the values could set a path of an object. These are guesses, which a render then tries.
import { isEmpty, isObject, type Json, valueAt } from '../../base/json.ts';
import type { Key, Path } from '../../base/path.ts';
import type { PrintedObject, Release } from '../release/release.ts';
import { LISTING } from '../release/slot.ts';
import type { Site } from '../template/syntax.ts';
import type { Feed, ObjectTrace } from '../trace/object-trace.ts';
import type { Link, Span } from '../trace/origin.ts';

const OPENS_WITH_KEY = /^[^}]*\}\}\s*\w+:/;

const stemOf = (name: string) => name.replace(/(?:Name|s)$/, '').toLowerCase();

/** `podAnnotations` is named for `annotations`, and `replicaCount` for `replicas`. */
function isNamedFor(key: Path, field: Key | undefined): boolean {
  const name = key.at(-1);
  return (
    typeof name === 'string' &&
    typeof field === 'string' &&
    name.toLowerCase().includes(stemOf(field) || field)
  );
}

/** Whether an `if`, `with` or `range` prints a key, in any of its branches. */
function prints({ within, start, end }: Site, field: Key | undefined): boolean {
  return typeof field === 'string' && within.text.slice(start, end).includes(` ${field}:`);
}

const isBlank = (value: Json | undefined) => isEmpty(value) || value === '';

interface TestedFeed extends Feed {
  /** The `if`, `with` or `range`. */
  site: Site | undefined;
}

/** Whether a test stands where it could add members to a list or map, whatever its key is called. */
function couldFill(
  trace: ObjectTrace,
  at: Path,
  { start, site }: Span,
  held: Json | undefined,
): boolean {
  const { node } = trace.nearest(at);
  if (node.value !== null && (node.kind === 'list' ? !Array.isArray(held) : !isObject(held)))
    return false;
  const member = trace.pathAt(start).slice(0, at.length + 1);
  const inner = member.length > at.length ? trace.nearest(member).node : undefined;
  const isInMember = inner !== undefined && (start < inner.end || inner.value === null);
  return (
    !isInMember && !(site && OPENS_WITH_KEY.test(site.within.text.slice(site.start, site.end)))
  );
}

/** Keys that the template tested where the path is, or would be. */
function testedFeeds(release: Release, trace: ObjectTrace, path: Path): TestedFeed[] {
  const { values } = release.outcome.inputs;
  const { depth } = trace.nearest(path);
  return path.flatMap((field, index) => {
    const at = path.slice(0, index + 1);
    const fits = (span: Span, { slot, how }: Link) => {
      const held = valueAt(values, slot.path);
      if (isNamedFor(slot.path, field))
        return how === 'tested' || typeof held === 'object' || isBlank(held);
      if (!isBlank(held) || at.length < depth) return false;
      return at.length === depth
        ? couldFill(trace, at, span, held)
        : span.site !== undefined && prints(span.site, field);
    };
    return trace.spansIn(trace.surroundingsOf(trace.nearest(at))).flatMap((span): TestedFeed[] => {
      const { link, site } = span;
      return link?.slot.isValue && link.how !== 'from' && fits(span, link)
        ? [{ at, key: link.slot.path, how: 'tested', site }]
        : [];
    });
  });
}

function printedFeeds(trace: ObjectTrace, path: Path): Feed[] {
  const { node, depth } = trace.nearest(path);
  if (node.kind !== 'scalar' && !isEmpty(node.value)) return [];
  return trace
    .spansIn(node)
    .flatMap(({ link, site }) =>
      link?.slot.isValue && !site
        ? { at: path.slice(0, depth), key: link.slot.path, how: link.how }
        : [],
    );
}

/** Any key that the template read and that has a fitting name, for where the trace has lost its way. */
export function namesakeFeeds({ run }: PrintedObject, path: Path): Feed[] {
  const keys = run.log.slots
    .filter(({ isValue, key }) => isValue && key !== LISTING)
    .map((slot) => slot.path);
  return path.flatMap((field, index) =>
    keys
      .filter((key) => isNamedFor(key, field))
      .map((key): Feed => ({ at: path.slice(0, index + 1), key, how: 'tested' })),
  );
}

export function feedsFor(release: Release, object: PrintedObject, path: Path): Feed[] {
  const trace = release.traceOf(object);
  return [
    ...printedFeeds(trace, path),
    ...trace.feedsTo(path),
    ...testedFeeds(release, trace, path),
  ];
}

/** Whether no key of the values seems to reach a path, or anything under it. It renders nothing anew. */
export function isFixed(release: Release, object: PrintedObject, path: Path): boolean {
  const trace = release.traceOf(object);
  if (printedFeeds(trace, path).length > 0 || trace.feedsTo(path).length > 0) return false;
  const { node, depth } = trace.nearest(path);
  const tests = testedFeeds(release, trace, path);
  if (depth < path.length) return tests.length === 0;
  const spans = trace.spansIn(node);
  if (node.kind !== 'scalar' || node.value === null)
    return tests.length === 0 && !spans.some(({ link }) => link?.slot.isValue);
  // A key replaces what a branch of its test prints. To anything else it can only add.
  const isBranchOf = (test: Site) =>
    spans.some(
      ({ link, site }) =>
        !link && site?.within === test.within && site.start >= test.start && site.end <= test.end,
    );
  // A map under the field's own name is as a rule merged over what the template has.
  const isNamesake = ({ at, key }: Feed) =>
    at.at(-1) === key.at(-1) && trace.nearest(at).node.kind === 'map';
  return !tests.some(
    (test) =>
      test.at.length === path.length || isNamesake(test) || (test.site && isBranchOf(test.site)),
  );
}
