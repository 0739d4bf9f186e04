import { Copy, Database } from 'lucide-react';
import { useMemo, useState } from 'react';
import type { Span } from '../../core/origins/listing.ts';
import { isWholeFile, type ObjectId } from '../../core/render/object.ts';
import { copyText } from '../../state/download.ts';
import { useQuery } from '../../state/query.ts';
import { reveal, revealAuthor } from '../../state/reveal.ts';
import { useSelectedId } from '../../state/store.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Callout } from '../../ui/feedback/Callout.tsx';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';
import styles from '../../ui/lists/Listing.module.css';
import { Listing } from '../../ui/lists/Listing.tsx';
import { Segments } from '../../ui/controls/Segments.tsx';
import type { QueryOutput } from '../../worker/queries.ts';
import { DroppedFields } from './DroppedFields.tsx';
import { lookOf, noteOn } from './origins.ts';

type StoredView = NonNullable<QueryOutput<'stored'>['stored']>;

export default function Stored() {
  const selection = useSelectedId();
  return (
    <section aria-label="Stored object" className={styles.view}>
      {selection && !isWholeFile(selection) ? (
        <Selected object={selection} />
      ) : (
        <Nothing title="No object is selected" />
      )}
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
        {stored.hasPod && (
          <Segments
            label="Show"
            choices={['Object', 'Its pod']}
            value={wantsPod ? 'Its pod' : 'Object'}
            onChange={(choice) => setWantsPod(choice === 'Its pod')}
          />
        )}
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
      <Listing
        key={`${object} ${stored.isPod}`}
        text={stored.text}
        spans={stored.spans}
        unmarked="your text"
        lookOf={lookOf}
        noteOn={noteOn}
        onJump={(span) => jump(object, span)}
      />
      <DroppedFields object={object} dropped={stored.dropped} />
    </>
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

function jump(id: ObjectId, { origin, source }: Span): void {
  if (typeof origin === 'object' && origin.place) revealAuthor(origin, 'stored');
  else reveal({ id, path: source, focus: 'editor' }, 'stored');
}
