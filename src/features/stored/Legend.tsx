import { useMemo } from 'react';
import { grouped } from '../../core/base/wording.ts';
import type { Span } from '../../core/origins/listing.ts';
import type { Origin } from '../../core/origins/trace.ts';
import { lookOf } from './origins.ts';
import styles from './Stored.module.css';

function linesByOrigin(spans: readonly Span[]) {
  const groups = new Map<string, { origin: Origin; lines: number[] }>();
  for (const { origin, line } of spans) {
    if (origin === 'written') continue;
    const { label } = lookOf(origin);
    const group = groups.get(label) ?? { origin, lines: [] };
    group.lines.push(line);
    groups.set(label, group);
  }
  return [...groups.values()];
}

interface LegendProps {
  spans: readonly Span[];
  current: number;
  onMove: (line: number) => void;
}

/** The origins that occur, each a button that steps through its lines. */
export function Legend({ spans, current, onMove }: LegendProps) {
  const groups = useMemo(() => linesByOrigin(spans), [spans]);
  return (
    <ul aria-label="Legend" className={styles.legend}>
      <li>Unmarked: your text</li>
      {groups.map(({ origin, lines }) => {
        const { label, meaning, icon: Icon, tone } = lookOf(origin);
        const next = lines.find((line) => line > current) ?? lines[0] ?? 0;
        return (
          <li key={label} data-tone={tone}>
            <button type="button" title={`${meaning}. Show the next.`} onClick={() => onMove(next)}>
              <Icon aria-hidden />
              {label} <span>{grouped(lines.length)}</span>
            </button>
          </li>
        );
      })}
    </ul>
  );
}
