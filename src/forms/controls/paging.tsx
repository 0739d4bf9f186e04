import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useState } from 'react';
import { startsWith, type Key } from '../../core/base/path.ts';
import { grouped } from '../../core/base/wording.ts';
import { IconButton } from '../../ui/controls/Button.tsx';
import type { AnyField } from '../binding/field-ref.ts';
import styles from '../forms.module.css';
import { useForm } from '../binding/store.ts';

const PAGE_SIZE = 25;

/** Shows a long list or map a page at a time, turning to the item that is revealed. */
export function usePaging(at: AnyField, total: number, indexOf: (key: Key) => number) {
  const [wanted, setWanted] = useState(0);
  const revealed = useForm(({ revealed: shown }) =>
    shown && startsWith(shown.path, at.path) ? shown : undefined,
  );
  const [answered, setAnswered] = useState<typeof revealed>();
  if (revealed !== answered) {
    setAnswered(revealed);
    const key = revealed?.path[at.path.length];
    if (key !== undefined && indexOf(key) >= 0) setWanted(indexOf(key));
  }

  const start = Math.floor(Math.max(Math.min(wanted, total - 1), 0) / PAGE_SIZE) * PAGE_SIZE;
  const end = Math.min(start + PAGE_SIZE, total);
  const pager = total > PAGE_SIZE && (
    <div className={styles.pager}>
      {start + 1}–{end} of {grouped(total)}
      <IconButton
        size="small"
        icon={ChevronLeft}
        label="Previous page"
        onClick={() => setWanted(start === 0 ? total - 1 : start - 1)}
      />
      <IconButton
        size="small"
        icon={ChevronRight}
        label="Next page"
        onClick={() => setWanted(end % total)}
      />
    </div>
  );
  const indexes = Array.from({ length: end - start }, (_, offset) => start + offset);
  return { indexes, pager, turnTo: setWanted };
}
