import { useEffect, useEffectEvent, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { VList, type VListHandle } from 'virtua';
import styles from './RowList.module.css';

export interface RowListProps<T> {
  rows: readonly T[];
  /** The row that stays in view and takes the Tab key. */
  current: number;
  /** The arrow keys have moved to this row. */
  onMove: (row: T, index: number) => void;
  /** Handles a further key, and gives the row to move to. Nothing leaves the key alone. */
  onKey?: (key: string, index: number) => number | undefined;
  /** Each row holds one element with `data-row`, which the arrow keys focus. */
  children: (row: T, index: number) => ReactNode;
}

const PAGE = 10;

function targetOf(key: string, from: number, length: number): number | undefined {
  const targets: Record<string, number> = {
    ArrowUp: from - 1,
    ArrowDown: from + 1,
    PageUp: from - PAGE,
    PageDown: from + PAGE,
    Home: 0,
    End: length - 1,
  };
  const target = targets[key];
  return target === undefined ? undefined : Math.max(0, Math.min(length - 1, target));
}

/** A list of any length that renders only the rows in view. It fills its parent. */
export function RowList<T>({ rows, current, onMove, onKey, children }: RowListProps<T>) {
  const list = useRef<VListHandle>(null);
  const hasCurrent = current >= 0 && current < rows.length;
  const scrollToCurrent = useEffectEvent((index: number) => {
    // Scrolling forces a layout, which a list that has just appeared can do without.
    const isInView = index === 0 && list.current?.scrollOffset === 0;
    if (hasCurrent && !isInView) list.current?.scrollToIndex(index, { align: 'nearest' });
  });
  useEffect(() => scrollToCurrent(current), [current]);

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    const { target, currentTarget } = event;
    if (!(target instanceof HTMLElement) || !target.matches('[data-row]')) return;
    const from = Number(target.closest<HTMLElement>('[data-index]')?.dataset.index);
    const index = targetOf(event.key, from, rows.length) ?? onKey?.(event.key, from);
    const row = index === undefined ? undefined : rows[index];
    if (index === undefined || row === undefined) return;
    event.preventDefault();
    flushSync(() => onMove(row, index));
    currentTarget
      .querySelector<HTMLElement>(`[data-index="${index}"] [data-row]`)
      ?.focus({ preventScroll: true });
  }

  return (
    <VList
      ref={list}
      data={rows}
      keepMounted={hasCurrent ? [current] : undefined}
      className={styles.list}
      onKeyDown={onKeyDown}
    >
      {(row, index) => (
        <div data-index={index} className={index === current ? styles.current : undefined}>
          {children(row, index)}
        </div>
      )}
    </VList>
  );
}
