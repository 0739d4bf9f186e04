import type { ReactNode } from 'react';
import { sum } from '../../core/base/collections.ts';
import { DEFAULT_NAMESPACE } from '../../core/base/well-known.ts';
import { count, grouped, someOf } from '../../core/base/wording.ts';
import { reveal } from '../../state/reveal.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { SourceIcon, type Tone } from '../../ui/feedback/SourceIcon.tsx';
import { Menu, MenuItem } from '../../ui/menus/Menu.tsx';
import styles from './Placement.module.css';
import { PodChip } from './PodChip.tsx';
import {
  changeScene,
  findPods,
  type Overview,
  select,
  selectPod,
  useView,
  type Workload,
} from './view.ts';

interface TraysProps {
  overview: Overview;
}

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

function Action({ onClick, children }: { onClick: () => void; children: ReactNode }) {
  return (
    <Button size="small" variant="ghost" onClick={onClick}>
      {children}
    </Button>
  );
}

const TROUBLES = [
  ['pending', 'Pending'],
  ['blocked', 'Cannot start'],
  ['preempted', 'Preempted'],
] as const;

function Troubles({ overview }: TraysProps) {
  const hasSubject = useView(({ subject }) => subject !== undefined);
  const first = TROUBLES.find(([status]) => overview[status].total > 0)?.[0];
  return TROUBLES.map(([status, label]) => {
    const { chips, total, isCut } = overview[status];
    return (
      total > 0 && (
        <Tray key={status} tone="warning" label={label}>
          <strong>{label}</strong>
          {chips.map((pod) => (
            <PodChip key={pod.key} pod={pod} />
          ))}
          {isCut && <Action onClick={() => findPods(status)}>All {grouped(total)}</Action>}
          {!hasSubject && status === first && <span>Choose one to see why.</span>}
        </Tray>
      )
    );
  });
}

function Outage({ overview: { nodes, workloads, totals } }: TraysProps) {
  const down = nodes.filter((node) => node.down).length;
  if (down === 0) return null;
  const { survivors, evicted, stranded, placed } = totals;
  const moved = placed - survivors;
  const hit = workloads.filter((one) => !one.perNode && one.evicted + one.stranded > 0);
  const wiped = hit.filter((one) => one.survivors === 0);
  const staying = hit.filter((one) => one.stranded > 0);
  const awaiting = hit.filter((one) => one.awaited > 0);
  return (
    <Tray
      tone={wiped.length + staying.length + awaiting.length > 0 ? 'warning' : 'advice'}
      label="Outage"
    >
      <span>
        <strong>{count(down, 'node')} down.</strong> {grouped(survivors)} of{' '}
        {count(survivors + evicted + stranded, 'pod survives', 'pods survive')}
        {moved > 0 && `, and ${count(moved, 'starts', 'start')} again elsewhere`}.
        {wiped.length > 0 && ` No replica of ${namesOf(wiped)} survives.`}
        {staying.length > 0 &&
          ` Pods of ${namesOf(staying)} are not evicted, and stay on a dead node.`}
        {awaiting.length > 0 &&
          ` Pods of ${namesOf(awaiting)} wait until their node is back or deleted.`}
      </span>
      <Action onClick={() => changeScene({ down: [] })}>Bring all back</Action>
    </Tray>
  );
}

/** The updates that have begun, and cannot go on. */
function Stuck({ overview: { workloads, pending, blocked } }: TraysProps) {
  const stuck = workloads.filter(({ stuckWith }) => stuckWith);
  const [first] = stuck;
  if (!first) return null;
  const culprit = [...pending.chips, ...blocked.chips].findLast(
    (pod) => pod.workload === first.key,
  );
  const left = sum(stuck, ({ stuckWith = 0 }) => stuckWith);
  return (
    <Tray tone="warning" label="Stuck rollout">
      <span>
        <strong>The update of {namesOf(stuck)} is stuck.</strong>{' '}
        {count(left, 'old pod stays', 'old pods stay')} until more are ready.
      </span>
      {culprit && <Action onClick={() => selectPod(culprit)}>Why?</Action>}
    </Tray>
  );
}

function Deadlocks({ overview: { workloads } }: TraysProps) {
  const stuck = workloads.filter(({ deadlock }) => deadlock);
  const [first] = stuck;
  if (!first?.id) return null;
  const rule = { id: first.id, path: first.deadlock };
  return (
    <Tray tone="warning" label="Rollout">
      <span>
        <strong>An update of {namesOf(stuck)} would get stuck.</strong> The extra pod could not
        start, and no pod may be unavailable.
      </span>
      <Action onClick={() => select({ workload: first.key, isSurge: true })}>Why?</Action>
      <Action onClick={() => reveal({ ...rule, focus: 'form' }, 'placement')}>Show rule</Action>
    </Tray>
  );
}

function Namespace({ overview: { namespace, likelyNamespaces } }: TraysProps) {
  if (likelyNamespaces.every((name) => name === DEFAULT_NAMESPACE)) return null;
  const button = (
    <Button size="small" variant="ghost">
      Change
    </Button>
  );
  return (
    <Tray tone="advice" label="Namespace">
      <span>
        Objects that name no namespace are taken to go to <strong>{namespace}</strong>.
      </span>
      <Menu trigger={button}>
        {[...new Set([...likelyNamespaces, DEFAULT_NAMESPACE])].map((name) => (
          <MenuItem key={name} onClick={() => changeScene({ namespace: name })}>
            {name}
          </MenuItem>
        ))}
      </Menu>
    </Tray>
  );
}

const CAVEATS: [(workload: Workload) => unknown, string][] = [
  [({ unread }) => unread, 'Not placed while a value has the wrong type'],
  [({ rejected, unread }) => rejected && !unread, 'Rejected, but shown as if accepted'],
  [({ podsRefused }) => podsRefused, 'Pods would be refused, but are shown as if admitted'],
  [({ otherScheduler }) => otherScheduler, 'Left to another scheduler, which may decide otherwise'],
  [({ lacksClass }) => lacksClass, 'Placed with priority 0, as the class is not known'],
  [
    ({ guessesZone }) => guessesZone,
    'The class picks the volume’s zone before the pod is placed, so it may be another',
  ],
  [({ skipped }) => skipped, 'Too many pods to place them all'],
];

/** What needs attention, above the picture. */
export function Trays(props: TraysProps) {
  const isNow = useView(({ scene }) => scene.when === 'now') && props.overview.hasPods;
  return (
    <div className={styles.trays}>
      <Outage {...props} />
      <Troubles {...props} />
      <Stuck {...props} />
      <Deadlocks {...props} />
      <Namespace {...props} />
      {!isNow &&
        CAVEATS.map(([applies, text]) => {
          const concerned = props.overview.workloads.filter(applies);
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
