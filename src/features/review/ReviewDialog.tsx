import { CircleCheck, FileDiff } from 'lucide-react';
import { useMemo, useState } from 'react';
import { useWayBack } from '../../state/original.ts';
import { useQuery } from '../../state/query.ts';
import { useWorkspace } from '../../state/store.ts';
import { Select } from '../../ui/controls/Select.tsx';
import { Dialog } from '../../ui/dialogs/Dialog.tsx';
import { Callout } from '../../ui/feedback/Callout.tsx';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';
import { useCursor } from '../../ui/lists/cursor.ts';
import { RowList } from '../../ui/lists/RowList.tsx';
import type { ImpactRequest } from '../../worker/impact.ts';
import { hasEdits } from './other-side.ts';
import styles from './Review.module.css';
import { reviewRows } from './review-rows.ts';
import { Row } from './Row.tsx';

const SIDES = [
  { value: 'opened', label: 'Against the files as opened' },
  { value: 'baselines', label: 'Against the baselines' },
];

export default function ReviewDialog({ onClose }: { onClose: () => void }) {
  const back = useWayBack();
  const hasBaselines = useWorkspace(({ workspace }) => !!workspace.settings.baselines);
  const [side, setSide] = useState(hasBaselines && !hasEdits(back) ? 'baselines' : 'opened');
  const request = side === 'baselines' ? side : back;
  const against = side === 'baselines' ? 'the baselines' : 'the files as opened or last saved';
  return (
    <Dialog
      title="Review changes"
      description={`What the cluster would do, starting from ${against}. Secret values stay hidden.`}
      size="wide"
      onClose={onClose}
    >
      {back && hasBaselines && (
        <Select aria-label="Other side" value={side} choices={SIDES} onChange={setSide} />
      )}
      {request ? (
        <Review key={side} request={request} onClose={onClose} />
      ) : (
        <EmptyState icon={FileDiff} title="Nothing to compare with">
          Open files or a folder and edit them, or set a baseline in the Changes tab.
        </EmptyState>
      )}
    </Dialog>
  );
}

function Review({ request, onClose }: { request: ImpactRequest; onClose: () => void }) {
  const { data: latest, error, pending } = useQuery('impact', request);
  const data = pending ? undefined : latest;
  const rows = useMemo(() => (data ? reviewRows(data) : []), [data]);
  const [current, moveTo] = useCursor(rows.length);
  return (
    <>
      <output aria-label="Summary" className={styles.summary}>
        {pending ? 'Rendering both sides…' : data?.summary}
      </output>
      {error && <Callout tone="unchecked">{error}</Callout>}
      <div className={styles.rows}>
        {data && rows.length === 0 ? (
          <EmptyState icon={CircleCheck} title="No changes">
            The cluster would store the same objects.
          </EmptyState>
        ) : (
          <RowList rows={rows} current={Math.max(current, 0)} onMove={(_row, at) => moveTo(at)}>
            {(row, index) => <Row row={row} isCurrent={index === current} onLeave={onClose} />}
          </RowList>
        )}
      </div>
    </>
  );
}
