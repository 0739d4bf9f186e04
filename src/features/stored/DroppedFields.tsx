import { formatPath } from '../../core/base/path.ts';
import { count, grouped } from '../../core/base/wording.ts';
import type { Dropped } from '../../core/origins/trace.ts';
import type { ObjectId } from '../../core/render/object.ts';
import { reveal } from '../../state/reveal.ts';
import { whyDropped } from './origins.ts';
import styles from './Stored.module.css';

const MOST_LISTED = 200;

export function DroppedFields({ object, dropped }: { object: ObjectId; dropped: Dropped[] }) {
  if (dropped.length === 0) return null;
  const unlisted = dropped.length - MOST_LISTED;
  return (
    <details open className={styles.dropped}>
      <summary>{count(dropped.length, 'field')} of yours not stored</summary>
      <ul aria-label="Dropped fields">
        {dropped.slice(0, MOST_LISTED).map(({ path, origin }) => (
          <li key={formatPath(path)}>
            <button
              type="button"
              onClick={() => reveal({ id: object, path, focus: 'editor' }, 'stored')}
            >
              <code>{formatPath(path)}</code> {whyDropped({ path, origin })}
            </button>
          </li>
        ))}
        {unlisted > 0 && <li>and {grouped(unlisted)} more</li>}
      </ul>
    </details>
  );
}
