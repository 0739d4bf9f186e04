// Which keys of the values could set a path of an object. These are guesses, which a render then tries.
import { isEmpty, isObject, type Json, valueAt } from '../../base/json.ts';
import type { Key, Path } from '../../base/path.ts';
import type { PrintedObject, Release } from '../release/release.ts';
import { LISTING } from '../release/slot.ts';
import type { Site } from '../template/syntax.ts';
import type { Feed, ObjectTrace } from '../trace/object-trace.ts';

const stemOf = (name: string) => name.toLowerCase().replace(/(?:name|s)$/, '');

/** `podAnnotations` is named for `annotations`, and `replicaCount` for `replicas`. */
export function isNamedFor(key: Path, field: Key | undefined): boolean {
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

/** Keys that the template tested where the path is, or would be. */
function testedFeeds(release: Release, trace: ObjectTrace, path: Path): Feed[] {
  const { values } = release.outcome.inputs;
  const { depth, node } = trace.nearest(path);
  return path.flatMap((field, index) => {
    const at = path.slice(0, index + 1);
    const around = trace.spansIn(trace.surroundingsOf(trace.nearest(at)));
    return around.flatMap(({ link, site }): Feed[] => {
      if (!link?.slot.isValue || link.how === 'from') return [];
      const key = link.slot.path;
      const value = valueAt(values, key);
      const isAbsent = at.length > depth;
      const isOpenHere =
        at.length === depth &&
        isBlank(value) &&
        (node.value === null || (node.kind === 'list' ? Array.isArray(value) : isObject(value)));
      const fits = isNamedFor(key, field)
        ? link.how === 'tested' || typeof value === 'object' || isBlank(value)
        : isOpenHere || (isAbsent && isBlank(value) && site !== undefined && prints(site, field));
      return fits ? [{ at, key, how: 'tested' }] : [];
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
  if (feedsFor(release, object, path).length > 0) return false;
  const trace = release.traceOf(object);
  const found = trace.nearest(path);
  if (found.depth < path.length) return true;
  return !trace.spansIn(found.node).some(({ link }) => link?.slot.isValue);
}
