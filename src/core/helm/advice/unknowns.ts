// What a render cannot know: the cluster's objects, random values and the time.
import { lastOfEach } from '../../base/collections.ts';
import { type Finding, findingAt } from '../../base/finding.ts';
import type { Path } from '../../base/path.ts';
import type { SourceFinding } from '../../render/renderer.ts';
import { findingIn } from '../../render/source-findings.ts';
import { rangeIn } from '../chart/chart-file.ts';
import type { PrintedObject, Release } from '../release/release.ts';
import type { Slot } from '../release/slot.ts';
import type { ObjectTrace } from '../trace/object-trace.ts';
import { CHANCE, KEY_PAIR, LOOKUP } from '../trace/origin.ts';

const LOOKS_UP = 'The template asks the cluster with lookup, which finds nothing here.';

/** The values that were made from a slot, or in its place. */
function pathsFrom(trace: ObjectTrace, slot: Slot): Path[] {
  const { start, end } = trace.node;
  const paths = trace.spans
    .filter(
      (span) => span.link?.slot === slot && !span.site && span.start >= start && span.start <= end,
    )
    .map((span) => trace.pathAt(span.start))
    .filter((path) => trace.nearest(path).node.kind === 'scalar');
  return lastOfEach(paths, (path) => path.join('\0'));
}

const INCOMPLETE: readonly Finding[] = [
  findingAt(
    'unchecked',
    'ValuesNotHere',
    ['kind'],
    'This may differ in the cluster, where the release is given more than is here.',
  ),
];

export const gapsIn = ({ spec }: Release) => (spec.gaps?.length ? INCOMPLETE : undefined);

export function unknownsIn(object: PrintedObject, release: Release): Finding[] {
  const { run, manifest } = object;
  if (!run.lookup && !run.isByChance) return [];
  const trace = release.traceOf(object);
  const [keys, random, found] = [
    pathsFrom(trace, KEY_PAIR),
    pathsFrom(trace, CHANCE),
    pathsFrom(trace, LOOKUP),
  ];
  // A finding on the kind marks the object, and hides nothing that is wrong with it.
  const unchecked = run.lookup && found.length === 0 ? [['kind']] : found;
  const [first] = [...random, ...keys];
  const churns = first && !run.lookup && !manifest.hook;
  const differs = 'This is a stand-in for a value that differs at each install.';
  const churn = `${differs} So the object changes on every upgrade, unless the value is set.`;
  return [
    ...unchecked.map((path) =>
      findingAt('unchecked', 'Lookup', path, `This may differ in the cluster. ${LOOKS_UP}`),
    ),
    ...keys.map((path) =>
      findingAt(
        'unchecked',
        'StandIn',
        path,
        'This is a stand-in. Helm makes a new key or certificate at each install.',
      ),
    ),
    ...(churns ? [findingAt('advice', 'ChangesOnUpgrade', first, churn)] : []),
    ...random
      .slice(churns ? 1 : 0)
      .map((path) => findingAt('advice', 'StandIn', path, differs, { hint: true })),
  ];
}

/** Templates that printed nothing, and might have in a cluster. */
export function unseenObjects({ outcome }: Release): SourceFinding[] {
  return [...outcome.runs].flatMap(([{ name, file }, { lookup, manifests, error }]) => {
    if (!lookup || error || manifests.length > 0 || name.endsWith('NOTES.txt')) return [];
    const at = lookup.within.file === file ? rangeIn(file, lookup) : rangeIn(file);
    return findingIn(
      at,
      'unchecked',
      'Lookup',
      `This may make objects that are not checked. ${LOOKS_UP}`,
    );
  });
}
