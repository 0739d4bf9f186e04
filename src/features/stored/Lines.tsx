import { memo } from 'react';
import { countWhile } from '../../core/base/collections.ts';
import { quoted } from '../../core/base/wording.ts';
import type { Span } from '../../core/origins/listing.ts';
import type { ObjectId } from '../../core/render/object.ts';
import { reveal, revealAuthor } from '../../state/reveal.ts';
import { RowList } from '../../ui/RowList.tsx';
import { lookOf } from './origins.ts';
import styles from './Stored.module.css';

/** A line can be megabytes long. Copy gives all of it. */
const MOST_CHARACTERS = 600;

interface LinesProps {
  object: ObjectId;
  lines: readonly string[];
  spans: readonly Span[];
  current: number;
  onMove: (line: number) => void;
}

export function Lines({ object, lines, spans, current, onMove }: LinesProps) {
  const spanAt = (line: number) => spans[countWhile(spans, (span) => span.line <= line) - 1];
  return (
    <RowList rows={lines} current={current} onMove={(_line, index) => onMove(index)}>
      {(text, index) => {
        const span = spanAt(index);
        if (!span) return null;
        const [isFirst, isCurrent] = [span.line === index, index === current];
        return <Line {...{ object, text, span, isFirst, isCurrent }} />;
      }}
    </RowList>
  );
}

interface LineProps {
  object: ObjectId;
  text: string;
  span: Span;
  /** The span begins here, and this is not a later line of a block of text. */
  isFirst: boolean;
  isCurrent: boolean;
}

const KEY = /^( *(?:- )*)([^\s"']\S*|".*?"|'.*?')(:(?: .*|$))/s;

const Line = memo(function Line({ object, text, span, isFirst, isCurrent }: LineProps) {
  const { origin, source, was } = span;
  const { label, meaning, icon: Icon, tone } = lookOf(origin);
  const shown = text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}…` : text;
  const [, indent, key, rest = shown] = (isFirst && KEY.exec(shown)) || [];
  const hanging: Record<string, number> = { '--indent': shown.search(/[^ -]|$/) };
  const jump = () => {
    if (typeof origin === 'object' && origin.place) revealAuthor(origin, 'stored');
    else reveal({ id: object, path: source, focus: 'editor' }, 'stored');
  };
  return (
    <button
      type="button"
      data-row
      data-tone={tone}
      tabIndex={isCurrent ? 0 : -1}
      title={`${meaning}. Click to go to the source.`}
      className={styles.line}
      onClick={jump}
    >
      {tone ? <Icon aria-hidden /> : <span />}
      <code style={hanging}>
        {indent}
        <b>{key}</b>
        {rest}
      </code>
      {tone && isFirst && (
        <small>
          {label}
          {was !== undefined && `, was ${quoted(String(was))}`}
        </small>
      )}
    </button>
  );
});
