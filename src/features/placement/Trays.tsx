import type { ReactNode } from 'react';
import { sum } from '../../core/base/collections.ts';
import { count, grouped, someOf } from '../../core/base/wording.ts';
import { reveal } from '../../state/reveal.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { SourceIcon, type Tone } from '../../ui/feedback/SourceIcon.tsx';
import type { Tile } from './layout.ts';
import styles from './Placement.module.css';
import { PodChip } from './PodChip.tsx';
import { restoreAll, selectPod, useView, workloadKey, type Workload } from './view.ts';

const MOST_CHIPS = 30;

function Tray({ tone, label, children }: { tone: Tone; label: string; children: ReactNode }) {
  return (
    <fieldset className={styles.tray} data-tone={tone} aria-label={label}>
      <span aria-hidden>
        <SourceIcon source={tone} />
      </span>
      <div>{children}</div>
    </fieldset>
  );
}

const namesOf = (workloads: readonly Workload[]) => someOf(workloads.map(({ name }) => name));

function Pending({ workloads, tiles }: TraysProps) {
  const selected = useView((view) => view.pod);
  const waiting = workloads.filter(({ pending }) => pending > 0);
  if (waiting.length === 0) return null;
  const show = (workload: Workload) => {
    const node = tiles[workload.pendingOn[0] ?? -1]?.node.name;
    selectPod(workload, 'next', node);
  };
  return (
    <Tray tone="warning" label="Pending">
      <strong>Pending</strong>
      {waiting.slice(0, MOST_CHIPS).map((workload) => (
        <PodChip
          key={workload.index}
          workload={workload}
          state="pending"
          title="Why is it Pending?"
          aria-pressed={selected?.workload === workloadKey(workload) && selected.moment === 'next'}
          onClick={() => show(workload)}
        >
          <b>×{grouped(workload.pending)}</b>
        </PodChip>
      ))}
      {waiting.length > MOST_CHIPS && `and ${count(waiting.length - MOST_CHIPS, 'other workload')}`}
      {!selected && <span>Choose one to see why.</span>}
    </Tray>
  );
}

function Outage({ workloads, tiles }: TraysProps) {
  const down = tiles.filter(({ node }) => node.down).length;
  if (down === 0) return null;
  const survivors = sum(workloads, (workload) => workload.survivors);
  const evicted = sum(workloads, (workload) => workload.evicted);
  const moved = sum(workloads, (workload) => workload.nodes.length) - survivors;
  const wiped = workloads.filter((workload) => workload.evicted > 0 && workload.survivors === 0);
  return (
    <Tray tone={wiped.length > 0 ? 'warning' : 'advice'} label="Outage">
      <span>
        <strong>{count(down, 'node')} down.</strong> {grouped(survivors)} of{' '}
        {count(survivors + evicted, 'pod survives', 'pods survive')}
        {moved > 0 && `, and ${count(moved, 'starts', 'start')} again elsewhere`}.
        {wiped.length > 0 && ` No replica of ${namesOf(wiped)} survives.`}
      </span>
      <Button size="small" variant="ghost" onClick={restoreAll}>
        Bring all back
      </Button>
    </Tray>
  );
}

function Deadlocks({ workloads }: TraysProps) {
  const stuck = workloads.filter(({ deadlock }) => deadlock);
  const [first] = stuck;
  if (!first?.id) return null;
  const rule = { id: first.id, path: first.deadlock };
  return (
    <Tray tone="warning" label="Rollout">
      <span>
        <strong>An update of {namesOf(stuck)} would get stuck.</strong> The extra pod fits nowhere,
        and no pod may be unavailable.
      </span>
      <Button size="small" variant="ghost" onClick={() => selectPod(first, 'surge')}>
        Why?
      </Button>
      <Button
        size="small"
        variant="ghost"
        onClick={() => reveal({ ...rule, focus: 'form' }, 'placement')}
      >
        Show rule
      </Button>
    </Tray>
  );
}

const CAVEATS: [(workload: Workload) => unknown, string][] = [
  [({ unread }) => unread, 'Not placed while a value has the wrong type'],
  [({ rejected, unread }) => rejected && !unread, 'Rejected, but shown as if accepted'],
  [({ podsRefused }) => podsRefused, 'Pods would be refused, but are shown as if admitted'],
  [({ otherScheduler }) => otherScheduler, 'Left to another scheduler, which may decide otherwise'],
  [({ skipped }) => skipped, 'Too many pods to place them all'],
];

interface TraysProps {
  workloads: readonly Workload[];
  tiles: readonly Tile[];
}

/** What needs attention, above the picture. */
export function Trays(props: TraysProps) {
  return (
    <div className={styles.trays}>
      <Outage {...props} />
      <Pending {...props} />
      <Deadlocks {...props} />
      {CAVEATS.map(([applies, text]) => {
        const concerned = props.workloads.filter(applies);
        return (
          concerned.length > 0 && (
            <Tray key={text} tone="unchecked" label="Caveat">
              {text}: {namesOf(concerned)}.
            </Tray>
          )
        );
      })}
    </div>
  );
}
