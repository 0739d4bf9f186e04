import { ArrowRight } from 'lucide-react';
import type { RequestChange } from '../../core/impact/impact.ts';
import type { Item } from '../../core/impact/outline.ts';
import { resourceOf } from '../../core/impact/titles.ts';
import { shortPath } from '../../state/targets.ts';
import { Badge } from '../../ui/feedback/Badge.tsx';
import { SourceIcon } from '../../ui/feedback/SourceIcon.tsx';
import { Hunk } from '../../ui/lists/Hunk.tsx';
import styles from './Review.module.css';
import type { ReviewRow } from './review-rows.ts';
import { wayToSource } from './show-source.ts';

const LABEL_TONES: Record<string, 'success' | 'error'> = { added: 'success', removed: 'error' };

function ItemText({ item, where }: { item: Item; where: string | undefined }) {
  const { object, label, field, sentences, place } = item;
  const file = `${place.side === 'old' ? 'was in ' : ''}${shortPath(place.file)}:${place.line}`;
  return (
    <>
      <span className={styles.title}>
        {label && <Badge tone={LABEL_TONES[label]}>{label}</Badge>}
        {object && (
          <span>
            {object.kind} <strong>{object.name}</strong>
          </span>
        )}
        {!object && <strong>{where}</strong>}
        <small>{[object?.namespace, object && where, file].filter(Boolean).join(' · ')}</small>
      </span>
      {sentences.length > 0 && (
        <span className={styles.sentences}>
          {field && <code>{field}</code>}
          {sentences.join(' ')}
        </span>
      )}
    </>
  );
}

function Requests({ requests }: { requests: readonly RequestChange[] }) {
  return (
    <span className={styles.requests}>
      {requests.map((one) => (
        <span key={resourceOf(one)}>
          <small>{resourceOf(one)}</small>
          <span>
            {one.before} <ArrowRight aria-label="becomes" /> {one.after} <strong>{one.by}</strong>
          </span>
        </span>
      ))}
    </span>
  );
}

export function Row(props: { row: ReviewRow; isCurrent: boolean; onLeave: () => void }) {
  const { row, isCurrent, onLeave } = props;
  const { section, item, where, change, parent, requestsOf } = row;
  const show = wayToSource(row);
  const button = {
    'data-row': true,
    tabIndex: isCurrent ? 0 : -1,
    'aria-disabled': !show,
    onClick() {
      if (!show) return;
      onLeave();
      show();
    },
  };
  return (
    <div className={styles.row}>
      {section && (
        <h2 data-tone={section.tone}>
          <span aria-hidden>{section.tone && <SourceIcon source={section.tone} />}</span>
          {section.title}
        </h2>
      )}
      {parent && <p>{parent}</p>}
      {change ? (
        <Hunk change={change} title="Show what wrote it" {...button}>
          {change.origin === 'default' && <small className={styles.origin}>By the server</small>}
        </Hunk>
      ) : (
        <button type="button" className={styles.item} {...button}>
          {item && <ItemText item={item} where={where} />}
          {requestsOf && where && <strong>{where}</strong>}
          {requestsOf && <Requests requests={requestsOf.requests} />}
        </button>
      )}
    </div>
  );
}
