import { Lock } from 'lucide-react';
import { useMemo } from 'react';
import type { Change } from '../../core/update/changes.ts';
import type { ObjectId } from '../../core/render/object.ts';
import { reveal } from '../../state/reveal.ts';
import { Badge } from '../../ui/feedback/Badge.tsx';
import { useCursor } from '../../ui/lists/cursor.ts';
import { Hunk } from '../../ui/lists/Hunk.tsx';
import { RowList } from '../../ui/lists/RowList.tsx';
import styles from './Changes.module.css';

interface Row {
  change: Change;
  /** Set on the first row of its section. */
  section?: { title: string; size: number };
  /** Set where the row before is somewhere else. */
  place?: string;
}

const SECTIONS: [title: string, holds: (change: Change) => boolean][] = [
  ['Cannot change', ({ frozen }) => frozen !== undefined],
  ['Your edits', ({ frozen, origin }) => !frozen && origin === 'edit'],
  ['Server defaults', ({ frozen, origin }) => !frozen && origin === 'default'],
];

const placeOf = (change: Change | undefined) => change?.trail.slice(0, -1).join(' › ');

function rowsOf(changes: readonly Change[]): Row[] {
  return SECTIONS.flatMap(([title, holds]) =>
    changes.filter(holds).map((change, index, all) => ({
      change,
      section: index === 0 ? { title, size: all.length } : undefined,
      place: placeOf(change) === placeOf(all[index - 1]) ? undefined : placeOf(change),
    })),
  );
}

function ChangeRow({ change, section, place, object, isCurrent }: Row & RowContext) {
  return (
    <div className={styles.row}>
      {section && (
        <h3>
          {section.title}
          <Badge tone={change.frozen ? 'error' : undefined}>{section.size}</Badge>
        </h3>
      )}
      {place && <p className={styles.place}>{place}</p>}
      <Hunk
        change={change}
        data-row
        tabIndex={isCurrent ? 0 : -1}
        title="Show in the YAML"
        onClick={() => reveal({ id: object, path: change.path, focus: 'editor' }, 'changes')}
      >
        {change.frozen && (
          <span className={styles.frozen}>
            <Lock aria-label="Frozen" />
            {change.frozen}
          </span>
        )}
      </Hunk>
    </div>
  );
}

interface RowContext {
  object: ObjectId;
  isCurrent: boolean;
}

export function ChangeList({ changes, object }: { changes: readonly Change[]; object: ObjectId }) {
  const rows = useMemo(() => rowsOf(changes), [changes]);
  const [current, moveTo] = useCursor(rows.length);
  return (
    <RowList rows={rows} current={current} onMove={(_row, index) => moveTo(index)}>
      {(row, index) => <ChangeRow {...row} object={object} isCurrent={index === current} />}
    </RowList>
  );
}
