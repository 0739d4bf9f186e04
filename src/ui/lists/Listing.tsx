import type { LucideIcon } from 'lucide-react';
import { useMemo } from 'react';
import { countWhile, groupBy } from '../../core/base/collections.ts';
import { grouped } from '../../core/base/wording.ts';
import { useCursor } from './cursor.ts';
import styles from './Listing.module.css';
import { RowList } from './RowList.tsx';

/** A line can be megabytes long. Copy gives all of it. */
const MOST_CHARACTERS = 600;

/** How the lines of one origin show. Those with no tone are unmarked. */
export interface Look {
  label: string;
  meaning: string;
  icon: LucideIcon;
  tone?: 'unchecked' | 'advice' | 'accent' | 'warning' | 'success';
}

interface ListingProps<Span> {
  text: string;
  /** In order. Each lasts until the next begins. */
  spans: readonly Span[];
  /** What the unmarked lines are. */
  unmarked: string;
  lookOf: (span: Span) => Look;
  /** What to say beside a marked line. */
  noteOn: (span: Span) => string;
  onJump: (span: Span) => void;
}

/** Read-only YAML in which each line shows where it came from, and leads there. */
export function Listing<Span extends { line: number }>(props: ListingProps<Span>) {
  const { text, spans, lookOf, noteOn, onJump } = props;
  const lines = useMemo(() => text.slice(0, -1).split('\n'), [text]);
  const [current, moveTo] = useCursor(lines.length);
  return (
    <>
      <Legend {...props} current={current} onMove={moveTo} />
      <RowList rows={lines} current={current} onMove={(_line, index) => moveTo(index)}>
        {(line, index) => {
          const begun = countWhile(spans, (one) => one.line <= index);
          const [before, span] = [spans[begun - 2], spans[begun - 1]];
          return (
            span && (
              <Line
                text={line}
                look={lookOf(span)}
                note={span.line === index ? noteOn(span) : undefined}
                isRepeat={
                  !!before &&
                  lookOf(before).tone === lookOf(span).tone &&
                  noteOn(before) === noteOn(span)
                }
                isCurrent={index === current}
                onClick={() => onJump(span)}
              />
            )
          );
        }}
      </RowList>
    </>
  );
}

/** The origins that occur, each a button that steps through its lines. */
function Legend<Span extends { line: number }>(
  props: ListingProps<Span> & { current: number; onMove: (line: number) => void },
) {
  const { spans, unmarked, lookOf, current, onMove } = props;
  const groups = useMemo(() => {
    const marked = spans.filter((span) => lookOf(span).tone);
    return [...groupBy(marked, (span) => lookOf(span).label).values()];
  }, [spans, lookOf]);
  return (
    <ul aria-label="Legend" className={styles.legend}>
      <li>Unmarked: {unmarked}</li>
      {groups.map((group) => {
        const next = group.find(({ line }) => line > current) ?? group[0];
        if (!next) return null;
        const { label, meaning, icon: Icon, tone } = lookOf(next);
        return (
          <li key={label} data-tone={tone}>
            <button
              type="button"
              title={`${meaning}. Show the next.`}
              onClick={() => onMove(next.line)}
            >
              <Icon aria-hidden />
              {label} <span>{grouped(group.length)}</span>
            </button>
          </li>
        );
      })}
    </ul>
  );
}

interface LineProps {
  text: string;
  look: Look;
  /** Absent on the later lines of a block of text. */
  note: string | undefined;
  /** The line above has the same note, so this one keeps the room for its text. */
  isRepeat: boolean;
  isCurrent: boolean;
  onClick: () => void;
}

const KEY = /^( *(?:- )*)([^\s"']\S*|".*?"|'.*?')(:(?: .*|$))/s;

function Line({ text, look, note, isRepeat, isCurrent, onClick }: LineProps) {
  const { meaning, icon: Icon, tone } = look;
  const shown = text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}…` : text;
  const [, indent, key, rest = shown] = (note !== undefined && KEY.exec(shown)) || [];
  const hanging: Record<string, number> = { '--indent': shown.search(/[^ -]|$/) };
  return (
    <button
      type="button"
      data-row
      data-tone={tone}
      tabIndex={isCurrent ? 0 : -1}
      title={`${meaning}. Click to go to the source.`}
      className={styles.line}
      onClick={onClick}
    >
      {tone ? <Icon aria-hidden /> : <span />}
      <code style={hanging}>
        {indent}
        <b>{key}</b>
        {rest}
      </code>
      {tone && note && <small className={isRepeat ? 'visually-hidden' : undefined}>{note}</small>}
    </button>
  );
}
