import { X } from 'lucide-react';
import { count, grouped } from '../../core/base/wording.ts';
import type { Moment } from '../../core/scheduling/place.ts';
import { Button, IconButton } from '../../ui/controls/Button.tsx';
import styles from './Details.module.css';
import type { Tile } from './layout.ts';
import { NodeFacts } from './NodeFacts.tsx';
import { Reasons, Refusals } from './Refusals.tsx';
import { describeRank, Scores } from './Scores.tsx';
import { clearSelection, selectPod, type Verdict, type Workload } from './view.ts';

export interface Subject {
  workload: Workload;
  moment: Moment;
}

function nameOf({ workload, moment }: Subject): string {
  if (moment === 'surge') return `The extra pod of an update to ${workload.name}`;
  if (workload.perNode) return `A pod of ${workload.name}`;
  if (typeof moment === 'number') return `Replica ${moment + 1} of ${workload.name}`;
  return `${workload.pending > 0 ? 'The Pending pod' : 'One more pod'} of ${workload.name}`;
}

interface OnNodeProps {
  subject: Subject;
  verdict: Verdict;
  all: readonly Verdict[];
  isThere: boolean;
}

function OnNode({ subject, verdict, all, isThere }: OnNodeProps) {
  if (verdict.reasons.length > 0) {
    return (
      <>
        <h4>{nameOf(subject)} does not fit here</h4>
        <Reasons reasons={verdict.reasons} />
      </>
    );
  }
  const heading = (
    <h4>
      {nameOf(subject)} {isThere ? 'runs here' : 'fits here'}
    </h4>
  );
  if (subject.workload.perNode) return heading;
  return (
    <>
      {heading}
      <p>{describeRank(verdict, all)}</p>
      <Scores verdict={verdict} />
    </>
  );
}

interface DetailsProps {
  subject: Subject | undefined;
  /** Empty until the worker has answered. */
  verdicts: readonly Verdict[];
  tile: Tile | undefined;
}

/** Why the selected pod does or does not go to the selected node, or to any. */
export function Details({ subject, verdicts, tile }: DetailsProps) {
  const verdict = verdicts.find(({ node }) => node === tile?.node.name);
  const fitting = verdicts.filter(({ reasons }) => reasons.length === 0).length;
  const isThere = tile?.pods.some(
    ({ workload, replicas }) =>
      workload === subject?.workload &&
      (workload.perNode || replicas.some((replica) => replica === subject.moment)),
  );
  return (
    <section aria-label="Explanation" className={styles.details}>
      <header>
        <h3>{tile?.node.name ?? (subject && nameOf(subject))}</h3>
        {tile && subject && (
          <Button
            size="small"
            variant="ghost"
            onClick={() => selectPod(subject.workload, subject.moment)}
          >
            All nodes
          </Button>
        )}
        <IconButton size="small" icon={X} label="Close the explanation" onClick={clearSelection} />
      </header>
      {subject && verdict && (
        <OnNode subject={subject} verdict={verdict} all={verdicts} isThere={isThere ?? false} />
      )}
      {tile && <NodeFacts tile={tile} />}
      {!tile && verdicts.length > 0 && (
        <>
          <p>
            It fits on {grouped(fitting)} of {count(verdicts.length, 'node')}.
          </p>
          <Refusals verdicts={verdicts} />
        </>
      )}
    </section>
  );
}
