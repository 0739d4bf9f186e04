import type { Path } from '../../base/path.ts';
import type { Writer } from '../../render/renderer.ts';
import type { Spot } from './spot.ts';
import { child, type Traced } from './traced.ts';

function versionsOf(latest: Traced): Traced[] {
  const versions: Traced[] = [];
  for (let version: Traced | undefined = latest; version; version = version.over)
    versions.push(version);
  return versions;
}

const wasWritten = ({ value, over }: Traced) => value !== undefined || over !== undefined;

/**
 * Who wrote a path, the last first. What nobody wrote belongs to whoever declared its parent, and
 * only then to the patches that were merged into that.
 */
export function spotsOf(root: Traced, path: Path): Spot[] {
  let versions = versionsOf(root);
  for (const key of path) {
    // The items of a list that was replaced have nothing to do with the new ones.
    const parents = typeof key === 'number' ? versions.slice(0, 1) : versions;
    const [first, ...older] = parents.map((parent) => child(parent, key));
    const below = older.filter(wasWritten).flatMap(versionsOf);
    if (first && wasWritten(first)) versions = [...versionsOf(first), ...below];
    else return versions.flatMap(({ by, patchedBy = [] }) => [by, ...patchedBy]);
  }
  return versions.flatMap(({ by, patchedBy = [] }) => [...patchedBy, by]);
}

export function writersOf(root: Traced, path: Path, onKey = false): Writer[] {
  const writers = new Map<string, Writer>();
  for (const spot of spotsOf(root, path)) {
    const found = spot.document.rendered?.locate(spot.path, onKey);
    for (const writer of found ?? [{ ...spot.range(onKey), role: spot.role }]) {
      const key = `${writer.range.start} ${writer.file}`;
      if (!writers.has(key)) writers.set(key, writer);
    }
  }
  return [...writers.values()];
}
