import { groupBy } from '../../core/base/collections.ts';
import { fingerprint } from '../../core/base/json.ts';
import { someOf } from '../../core/base/wording.ts';
import type { FieldChange, Impact, TargetImpact } from '../../core/impact/impact.ts';
import {
  byTargets,
  type Item,
  outlineOf,
  parentOf,
  type Section,
} from '../../core/impact/outline.ts';
import { nameOfTarget } from '../../state/targets.ts';
import type { Tone } from '../../ui/feedback/SourceIcon.tsx';

/** An item, one of its changes, or what a target requests. */
export interface ReviewRow {
  /** Set on the first row of its section. */
  section?: { title: string; tone?: Tone };
  item?: Item;
  /** The targets, unless the section names them. */
  where?: string;
  change?: FieldChange;
  /** Where the change is, unless the row before is there too. */
  parent?: string;
  requestsOf?: TargetImpact;
}

const TONES: Partial<Record<Section['name'], Tone>> = {
  destroyed: 'error',
  'at risk': 'warning',
  refused: 'error',
  gaps: 'unchecked',
};

const under = (section: ReviewRow['section'], rows: ReviewRow[]) =>
  rows.map((row, index) => (index === 0 ? { ...row, section } : row));

const rowsOf = (item: Item): ReviewRow[] => [
  { item },
  ...item.changes.map((change, index) => ({
    item,
    change,
    parent: parentOf(change) === parentOf(item.changes[index - 1]) ? undefined : parentOf(change),
  })),
];

export function reviewRows(impact: Impact): ReviewRow[] {
  const hasTargets = impact.targets.some(({ id }) => id !== '');
  const named = (ids: string[]) => (hasTargets ? someOf(ids.map(nameOfTarget)) : undefined);
  const sections = outlineOf(impact);
  const effects = sections
    .filter(({ name }) => name !== 'objects')
    .flatMap(({ name, title, items }) =>
      under(
        { title, tone: TONES[name] },
        items.map((item) => ({ item, where: named(item.targets) })),
      ),
    );
  const alike = groupBy(
    impact.targets.filter((target) => target.requests.length > 0),
    ({ requests }) => fingerprint(requests),
  );
  const requests = Array.from(alike.values(), (all) => ({
    requestsOf: all[0],
    where: named(all.map(({ id }) => id)),
  }));
  const objects = sections
    .filter(({ name }) => name === 'objects')
    .flatMap(byTargets)
    .flatMap(({ targets, items }) =>
      under(
        { title: hasTargets ? `Objects in ${named(targets)}` : 'Objects' },
        items.flatMap(rowsOf),
      ),
    );
  return [...effects, ...under({ title: 'Requests' }, requests), ...objects];
}
