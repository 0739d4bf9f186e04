import { Copy, Database } from 'lucide-react';
import { useId, useMemo, useState } from 'react';
import type { ObjectId } from '../../core/render/object.ts';
import { copyText } from '../../state/download.ts';
import { useQuery } from '../../state/query.ts';
import { useSelectedId } from '../../state/store.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { useCursor } from '../../ui/cursor.ts';
import { EmptyState } from '../../ui/EmptyState.tsx';
import type { QueryOutput } from '../../worker/queries.ts';
import { DroppedFields } from './DroppedFields.tsx';
import { Legend } from './Legend.tsx';
import { Lines } from './Lines.tsx';
import styles from './Stored.module.css';

type StoredView = NonNullable<QueryOutput<'stored'>['stored']>;

export default function Stored() {
  const selection = useSelectedId();
  return (
    <section aria-label="Stored object" className={styles.stored}>
      {selection ? <Selected object={selection} /> : <Nothing title="No object is selected" />}
    </section>
  );
}

function Nothing({ title, children }: { title: string; children?: string }) {
  return (
    <EmptyState icon={Database} title={title}>
      {children}
    </EmptyState>
  );
}

function Selected({ object }: { object: ObjectId }) {
  const [wantsPod, setWantsPod] = useState(false);
  const request = useMemo(() => ({ id: object, wantsPod }), [object, wantsPod]);
  const { data, error } = useQuery('stored', request);
  if (error) return <Nothing title="This could not be worked out">{error}</Nothing>;
  if (!data || data.id !== object) return null;
  if (!data.isRead) {
    return <Nothing title="No object to show">Write one here, or correct its YAML.</Nothing>;
  }
  const { stored } = data;
  if (!stored) {
    return (
      <Nothing title="Nothing to show as stored">
        Its kind is not known here, or it is too large to send. Problems says which.
      </Nothing>
    );
  }
  return (
    <>
      <div className={styles.toolbar}>
        {stored.hasPod && <PodSwitch isPod={wantsPod} onChange={setWantsPod} />}
        <Button
          variant="ghost"
          size="small"
          icon={Copy}
          onClick={() => void copyText(stored.text, 'the stored YAML')}
        >
          Copy
        </Button>
      </div>
      <Remarks stored={stored} />
      <Listing key={`${object} ${stored.isPod}`} object={object} stored={stored} />
      <DroppedFields object={object} dropped={stored.dropped} />
    </>
  );
}

function PodSwitch({ isPod, onChange }: { isPod: boolean; onChange: (isPod: boolean) => void }) {
  const name = useId();
  return (
    <div role="radiogroup" aria-label="Show" className={styles.switch}>
      {[false, true].map((choice) => (
        <label key={String(choice)}>
          <input
            type="radio"
            name={name}
            checked={isPod === choice}
            onChange={() => onChange(choice)}
          />
          {choice ? 'Its pod' : 'Object'}
        </label>
      ))}
    </div>
  );
}

function Remarks({ stored: { verdict, podFindings } }: { stored: StoredView }) {
  return (
    <div className={styles.remarks}>
      {verdict === 'rejected' && (
        <Callout tone="error">The server would reject this object, and store none of it.</Callout>
      )}
      {verdict === 'unchecked' && (
        <Callout tone="unchecked">
          This object is only partly checked, so the cluster may add or change more.
        </Callout>
      )}
      {podFindings.map(({ source, field, message }, index) => (
        <Callout key={index} tone={source}>
          {message} <code>{field}</code>
        </Callout>
      ))}
    </div>
  );
}

function Listing({ object, stored: { text, spans } }: { object: ObjectId; stored: StoredView }) {
  const lines = useMemo(() => text.slice(0, -1).split('\n'), [text]);
  const [current, onMove] = useCursor(lines.length);
  const place = { spans, current, onMove };
  return (
    <>
      <Legend {...place} />
      <Lines object={object} lines={lines} {...place} />
    </>
  );
}
