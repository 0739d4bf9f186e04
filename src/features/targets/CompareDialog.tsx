import { ArrowLeftRight, ArrowRight, CircleCheck } from 'lucide-react';
import { useMemo, useState } from 'react';
import { smallest, sum } from '../../core/base/collections.ts';
import { count, grouped } from '../../core/base/wording.ts';
import type { Target } from '../../core/render/renderer.ts';
import type { BuildComparison } from '../../core/targets/compare.ts';
import { useAnalysis } from '../../state/analysis.ts';
import { useQuery } from '../../state/query.ts';
import { reveal } from '../../state/reveal.ts';
import { currentTarget } from '../../state/store.ts';
import { nameOfTarget, targetNamed } from '../../state/targets.ts';
import { IconButton } from '../../ui/controls/Button.tsx';
import { Callout } from '../../ui/feedback/Callout.tsx';
import { useCursor } from '../../ui/lists/cursor.ts';
import { Dialog } from '../../ui/dialogs/Dialog.tsx';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';
import { Hunk } from '../../ui/lists/Hunk.tsx';
import { RowList } from '../../ui/lists/RowList.tsx';
import { Select } from '../../ui/controls/Select.tsx';
import type { TargetPair } from '../../worker/targets.ts';
import styles from './Compare.module.css';
import { type ComparisonRow, comparisonRows } from './comparison-rows.ts';

/** To the current target, from the one that has the most files in common with it. */
function firstPair(): TargetPair | undefined {
  const { targets } = useAnalysis.getState();
  const to = targetNamed(currentTarget()) ?? targets[0];
  const others = targets.filter((one) => one !== to);
  const from = smallest(
    others,
    ({ reads }) => -sum([...reads], (name) => Number(to?.reads.has(name))),
  );
  return from && to && { from: from.target, to: to.target };
}

function summaryOf({ objects, alike }: BuildComparison): string {
  const verb = objects.length === 1 ? 'differs' : 'differ';
  return `${grouped(objects.length)} of ${count(objects.length + alike, 'object')} ${verb}`;
}

export default function CompareDialog({ onClose }: { onClose: () => void }) {
  const [pair, setPair] = useState(firstPair);
  return (
    <Dialog
      title="Compare targets"
      description="What each would send to a cluster. The values of Secrets stay hidden."
      size="wide"
      onClose={onClose}
    >
      {pair && <Comparison pair={pair} onChoose={setPair} onClose={onClose} />}
    </Dialog>
  );
}

function TargetSelect(props: {
  label: string;
  target: Target;
  onChange: (target: Target) => void;
}) {
  const { label, target, onChange } = props;
  const ids = useAnalysis((state) => state.targets).map((one) => one.target.id);
  return (
    <Select
      aria-label={label}
      value={target.id}
      choices={ids.sort().map((value) => ({ value, label: nameOfTarget(value) }))}
      onChange={(id) => onChange(targetNamed(id)?.target ?? target)}
    />
  );
}

interface ComparisonProps {
  pair: TargetPair;
  onChoose: (pair: TargetPair) => void;
  onClose: () => void;
}

function Comparison({ pair, onChoose, onClose }: ComparisonProps) {
  const { from, to } = pair;
  const { data: latest, error, pending } = useQuery('targetChanges', pair);
  const data = pending ? undefined : latest;
  const rows = useMemo(
    () => (data ? comparisonRows(data, nameOfTarget(from.id), nameOfTarget(to.id)) : []),
    [data, from, to],
  );
  const [current, moveTo] = useCursor(rows.length);
  const incomplete = [...new Set([from.id, to.id])].filter(
    (id) => targetNamed(id)?.build !== 'whole',
  );

  function show({ id, change }: ComparisonRow) {
    onClose();
    if (id) reveal({ id, path: change?.path, focus: 'editor' });
  }
  return (
    <>
      <div className={styles.pair}>
        <TargetSelect label="From" target={from} onChange={(one) => onChoose({ from: one, to })} />
        <IconButton
          icon={ArrowLeftRight}
          label="Swap"
          onClick={() => onChoose({ from: to, to: from })}
        />
        <TargetSelect label="To" target={to} onChange={(one) => onChoose({ from, to: one })} />
      </div>
      <output aria-label="Differences" className={styles.summary}>
        {pending ? 'Comparing…' : data && summaryOf(data)}
      </output>
      {error && <Callout tone="unchecked">{error}</Callout>}
      {incomplete.map((id) => (
        <Callout key={id} tone="unchecked">
          {nameOfTarget(id)} is not rendered whole, so only a part of it is compared.
        </Callout>
      ))}
      <div className={styles.rows}>
        {data?.objects.length === 0 ? (
          <EmptyState icon={CircleCheck} title="No differences found" />
        ) : (
          <RowList
            rows={rows}
            current={Math.max(current, 0)}
            onMove={(_row, index) => moveTo(index)}
          >
            {(row, index) => (
              <Row row={row} isCurrent={index === current} onClick={() => show(row)} />
            )}
          </RowList>
        )}
      </div>
    </>
  );
}

function Row({
  row,
  isCurrent,
  onClick,
}: {
  row: ComparisonRow;
  isCurrent: boolean;
  onClick: () => void;
}) {
  const { section, object, change, place } = row;
  const button = { 'data-row': true, tabIndex: isCurrent ? 0 : -1, onClick };
  const first = object?.before ?? object?.after;
  return (
    <div className={styles.row}>
      {section && <h2>{section}</h2>}
      {first && (
        <button type="button" className={styles.object} {...button}>
          <span>{first.kind}</span> {first.name}
          {object?.after && object.after.name !== first.name && (
            <>
              {' '}
              <ArrowRight aria-label="becomes" /> {object.after.name}
            </>
          )}
        </button>
      )}
      {place && <p>{place}</p>}
      {change && <Hunk change={change} title="Show what wrote it" {...button} />}
    </div>
  );
}
