import { Eye, EyeOff } from 'lucide-react';
import { useState } from 'react';
import { count, grouped } from '../../core/base/wording.ts';
import { isBinary } from '../../core/render/file-bytes.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Callout } from '../../ui/feedback/Callout.tsx';
import styles from './Share.module.css';
import type { Withheld } from './shareable.ts';

const PAGE = 50;
const MOST_SHOWN_CHARACTERS = 20_000;

interface WithheldListProps {
  withheld: readonly Withheld[];
  included: ReadonlySet<Withheld>;
  onChange: (included: ReadonlySet<Withheld>) => void;
}

function headline(total: number, included: number): string {
  if (included === 0) return `${count(total, 'item is', 'items are')} left out`;
  const rest = included < total ? `; ${grouped(total - included)} left out` : '';
  return `${count(included, 'item is', 'items are')} readable by anyone with the link${rest}`;
}

function Excerpt({ text }: { text: string }) {
  if (isBinary({ name: '', text })) return null;
  const more = text.length - MOST_SHOWN_CHARACTERS;
  return (
    <pre className={styles.excerpt}>
      {text.slice(0, MOST_SHOWN_CHARACTERS)}
      {more > 0 && `… and ${count(more, 'more character')}`}
    </pre>
  );
}

export function WithheldList({ withheld, included, onChange }: WithheldListProps) {
  const [listed, setListed] = useState(PAGE);
  const [showsText, setShowsText] = useState(true);
  const toggle = (item: Withheld) => {
    const next = new Set(included);
    if (!next.delete(item)) next.add(item);
    onChange(next);
  };
  const isAll = included.size === withheld.length;
  return (
    <section className={styles.withheld}>
      <Callout
        tone={included.size > 0 ? 'warning' : 'success'}
        actions={
          <Button
            size="small"
            icon={showsText ? EyeOff : Eye}
            onClick={() => setShowsText(!showsText)}
          >
            {showsText ? 'Hide text' : 'Show text'}
          </Button>
        }
      >
        <strong>{headline(withheld.length, included.size)}</strong>
        <div className={styles.quiet}>Tick an item to put it in the link.</div>
      </Callout>
      <ul aria-label="Left out" className={styles.items}>
        {withheld.slice(0, listed).map((item, index) => (
          <li key={index}>
            <label className={styles.choice}>
              <input type="checkbox" checked={included.has(item)} onChange={() => toggle(item)} />
              <span>
                {item.what} <span className={styles.quiet}>· {item.where}</span>
              </span>
            </label>
            {showsText && <Excerpt text={item.text} />}
          </li>
        ))}
      </ul>
      {listed < withheld.length && (
        <Button size="small" onClick={() => setListed(listed * 4)}>
          List more of the other {grouped(withheld.length - listed)}
        </Button>
      )}
      <label className={styles.choice}>
        <input
          type="checkbox"
          checked={isAll}
          onChange={() => onChange(new Set(isAll ? [] : withheld))}
        />
        Include Secret values and credentials
      </label>
    </section>
  );
}
