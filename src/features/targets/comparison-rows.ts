import { someOf } from '../../core/base/wording.ts';
import type { ObjectId } from '../../core/render/object.ts';
import type { BuildComparison, ObjectComparison } from '../../core/targets/compare.ts';
import type { Change } from '../../core/update/changes.ts';

/** An object's heading, or one change with the object to which it leads. */
export interface ComparisonRow {
  id: ObjectId | undefined;
  /** Set on the first row of its section. */
  section?: string;
  object?: ObjectComparison;
  change?: Change;
  /** Where the change is, unless the row before is there too. */
  place?: string;
}

const placeOf = (change: Change | undefined) => change?.trail.slice(0, -1).join(' › ');

function objectRows(object: ObjectComparison): ComparisonRow[] {
  const { before, after, changes } = object;
  return [
    { id: (after ?? before)?.id, object },
    ...changes.map((change, index) => ({
      id: (change.type === 'removed' ? before : after)?.id,
      change: change.type === 'removed' ? { ...change, path: change.intent.path } : change,
      place: placeOf(change) === placeOf(changes[index - 1]) ? undefined : placeOf(change),
    })),
  ];
}

export function comparisonRows({ common, objects }: BuildComparison, from: string, to: string) {
  const paired = objects.filter(({ before, after }) => before && after);
  const renamed = paired.filter(
    ({ before, after, changes }) => changes.length === 0 && before?.name !== after?.name,
  );
  const sections: [string, ComparisonRow[]][] = [
    ['Changed', paired.filter(({ changes }) => changes.length > 0).flatMap(objectRows)],
    [`Only in ${from}`, objects.filter(({ after }) => !after).flatMap(objectRows)],
    [`Only in ${to}`, objects.filter(({ before }) => !before).flatMap(objectRows)],
    [
      'Changed alike in several',
      common.map(({ change, objects: all }) => ({
        id: all[0]?.id,
        change,
        place: [someOf(all.map(({ kind, name }) => `${kind} ${name}`)), placeOf(change)]
          .filter(Boolean)
          .join(' › '),
      })),
    ],
    ['Named differently', renamed.flatMap(objectRows)],
  ];
  return sections.flatMap(([section, rows]) =>
    rows.map((row, index) => (index === 0 ? { ...row, section } : row)),
  );
}
