import { type ReactNode, useState } from 'react';
import { reveal } from '../../state/reveal.ts';
import { useWorkspace } from '../../state/store.ts';
import { RowList, type RowListProps } from '../../ui/lists/RowList.tsx';
import styles from './Outline.module.css';
import type { RowState } from './OutlineRow.tsx';
import type { OutlineRow } from './rows.ts';

interface OutlineListProps<T> extends Pick<RowListProps<T>, 'rows' | 'onKey'> {
  /** The keys of the rows that can stand for the selection, the best first. */
  selected: readonly (string | undefined)[];
  isSearching: boolean;
  children: (row: T, state: RowState) => ReactNode;
}

export function OutlineList<T extends OutlineRow>(props: OutlineListProps<T>) {
  const { rows, isSearching, onKey, children } = props;
  const selection = useWorkspace((state) => state.selection);
  // The keyboard can rest on a heading, until something else is selected.
  const [resting, setResting] = useState<{ key: string; selection: typeof selection }>();
  const firstOf = (keys: typeof props.selected) =>
    keys.reduce((found, key) => (found < 0 ? rows.findIndex((row) => row.key === key) : found), -1);
  const selected = firstOf(props.selected);
  const rest = resting?.selection === selection && resting ? firstOf([resting.key]) : -1;
  const current = rest >= 0 ? rest : Math.max(selected, 0);

  function onMove({ key, report }: T) {
    setResting(report ? undefined : { key, selection });
    if (report) reveal({ id: report.id }, 'outline');
  }
  return (
    <>
      {rows.length === 0 && (
        <p className={styles.none}>{isSearching ? 'No matches' : 'No files'}</p>
      )}
      <RowList {...{ rows, current, onMove, onKey }}>
        {(row, index) => (
          <div onFocus={() => row.report ?? setResting({ key: row.key, selection })}>
            {children(row, { isSelected: index === selected, isCurrent: index === current })}
          </div>
        )}
      </RowList>
    </>
  );
}
