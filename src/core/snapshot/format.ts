import { sortedByText } from '../base/collections.ts';
import { isObject } from '../base/json.ts';
import type { ClusterSnapshot } from './snapshot.ts';

/** The version of a snapshot's file, which is its first key. */
export const SNAPSHOT_FORMAT = 1;

/** A value this short stays on one line. */
const LINE = 100;
/** So does one this deep, which keeps a definition's schema from being mostly indentation. */
const DEEPEST = 10;

function print(value: unknown, depth: number): string {
  const flat = depth > 2 ? JSON.stringify(value) : undefined;
  if (flat && (flat.length <= LINE || depth >= DEEPEST)) return flat;
  const indent = `\n${' '.repeat(depth)}`;
  const block = (lines: string[], open: string, close: string) =>
    lines.length > 0
      ? `${open}${indent} ${lines.join(`,${indent} `)}${indent}${close}`
      : open + close;
  if (Array.isArray(value))
    return block(
      value.map((item) => print(item, depth + 1)),
      '[',
      ']',
    );
  if (!isObject(value)) return JSON.stringify(value);
  const entries = Object.entries(value).filter(([, child]) => child !== undefined);
  return block(
    entries.map(([key, child]) => `${JSON.stringify(key)}: ${print(child, depth + 1)}`),
    '{',
    '}',
  );
}

const sorted = <T>(map: Readonly<Record<string, T>> | undefined) =>
  map && Object.fromEntries(sortedByText(Object.entries(map), ([key]) => key));

/** JSON in a fixed order, so that two snapshots differ only where the cluster does. */
export function printSnapshot(snapshot: ClusterSnapshot): string {
  const { name, takenAt, version, gates, apis, listed, leftOut, objects } = snapshot;
  const file = {
    manifestDesignerCluster: SNAPSHOT_FORMAT,
    name,
    takenAt,
    version,
    gates: sorted(gates),
    leftOut: sorted(leftOut),
    listed: [...new Set(listed)].sort(),
    apis: sorted(apis),
    objects,
  };
  return `${print(file, 0)}\n`;
}
