import { useMemo, useState } from 'react';
import { grouped } from '../../core/base/wording.ts';
import type { UseRow } from '../../core/map/uses.ts';
import { Actions, Group, Note } from '../../forms/controls/layout.tsx';
import { useAnalysis } from '../../state/analysis.ts';
import { useQuery } from '../../state/query.ts';
import { reveal } from '../../state/reveal.ts';
import { useSelectedId } from '../../state/store.ts';
import { Button } from '../../ui/controls/Button.tsx';
import styles from './Notes.module.css';
import { Answer, markOf, PlaceLink } from './Notes.tsx';
import { strandedIn } from './stranded.ts';

const [ROWS_AT_ONCE, MOST_FIELDS] = [20, 3];

const go: typeof reveal = ({ id, path = ['metadata', 'name'] }) =>
  reveal({ id, path, focus: 'form' });

function Row({ row: { id, kind, name, namespace, fields } }: { row: UseRow }) {
  const title = `${kind} ${name}${namespace ? ` in ${namespace}` : ''}`;
  const shown = fields.filter((one, at) => at < MOST_FIELDS || markOf(one));
  return (
    <li>
      <div className={styles.row}>
        {id ? (
          <PlaceLink to={{ id }} go={go}>
            {title}
          </PlaceLink>
        ) : (
          <span>
            {title} <small>(not in these files)</small>
          </span>
        )}
        {shown.map(({ field }, at) => (
          <PlaceLink key={at} to={field} go={go}>
            {field.label}
          </PlaceLink>
        ))}
        {fields.length > shown.length && <small>and {fields.length - shown.length} more</small>}
      </div>
      {shown.map((note, at) => (
        <Answer key={at} note={note} go={go} />
      ))}
    </li>
  );
}

function Rows({ label, rows, none }: { label: string; rows: readonly UseRow[]; none: string }) {
  const [most, setMost] = useState(ROWS_AT_ONCE);
  return (
    <Group label={label}>
      {rows.length === 0 ? (
        <Note>{none}</Note>
      ) : (
        <ul className={styles.rows}>
          {rows.slice(0, most).map((row, at) => (
            <Row key={at} row={row} />
          ))}
        </ul>
      )}
      {rows.length > most && (
        <Actions>
          <Button size="small" onClick={() => setMost(most * 5)}>
            Show more of {grouped(rows.length)}
          </Button>
        </Actions>
      )}
    </Group>
  );
}

export function UsesPanel() {
  const id = useSelectedId();
  const stranded = useAnalysis(({ reports }) => strandedIn(reports));
  const request = useMemo(() => ({ id, stranded }), [id, stranded]);
  const { data, error } = useQuery('uses', request);
  if (error) return <Note>{error}</Note>;
  if (!data || data.id !== id) return null;
  return (
    <>
      <Rows label="Uses" rows={data.uses} none="It refers to no other object." />
      <Rows label="Used by" rows={data.usedBy} none="Nothing here refers to it." />
    </>
  );
}
