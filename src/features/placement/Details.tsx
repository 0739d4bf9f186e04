import { X } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { count, grouped } from '../../core/base/wording.ts';
import { Button, IconButton } from '../../ui/controls/Button.tsx';
import { TextInput } from '../../ui/controls/TextInput.tsx';
import styles from './Details.module.css';
import { withoutDomain } from './layout.ts';
import { NodeFacts } from './NodeFacts.tsx';
import { fateOf, PodFacts } from './PodFacts.tsx';
import { PodList } from './PodList.tsx';
import { Reasons, Refusals } from './Refusals.tsx';
import { describeRank, Scores } from './Scores.tsx';
import { isDeleted, statusName } from './status.ts';
import { type Explanation, findPods, select, type Tile, type Verdict } from './view.ts';

function OnNode({ explanation, verdict }: { explanation: Explanation; verdict: Verdict }) {
  const { title, pod, isPerNode, nodes } = explanation;
  const { reasons, blocker } = verdict;
  const isThere = pod?.node === verdict.node;
  if (isThere && (isDeleted(pod) || pod.status === 'stranded')) {
    return (
      <h4>
        {title}: {statusName(pod)}
      </h4>
    );
  }
  // The scheduler chose its node long ago, and by what was there then.
  const hasRun = isThere && !pod.isScheduled;
  if (reasons.length > 0) {
    return (
      <>
        <h4>
          {title} {isThere ? 'runs here, where a new one would not fit' : 'does not fit here'}
        </h4>
        <Reasons reasons={reasons} />
      </>
    );
  }
  return (
    <>
      <h4>
        {title} {blocker ? 'cannot start here' : isThere ? 'runs here' : 'fits here'}
      </h4>
      {blocker && <Reasons reasons={[blocker]} />}
      {!isPerNode && !hasRun && (
        <>
          <p>{describeRank(verdict, nodes)}</p>
          <Scores verdict={verdict} />
        </>
      )}
    </>
  );
}

function OnAllNodes({ explanation: { pod, nodes } }: { explanation: Explanation }) {
  const fitting = nodes.filter(({ reasons }) => reasons.length === 0).length;
  const isPast = pod?.node !== undefined && (!pod.isScheduled || isDeleted(pod));
  return (
    <>
      <p>
        {isPast ? 'Made again, it would fit' : 'It fits'} on {grouped(fitting)} of{' '}
        {count(nodes.length, 'node')}.
      </p>
      <Refusals verdicts={nodes} />
    </>
  );
}

interface DetailsProps {
  /** Absent until the worker has answered. */
  explanation: Explanation | undefined;
  tile: Tile | undefined;
}

/** Why the selected pod does or does not go to the selected node, or to any. */
export function Details({ explanation, tile }: DetailsProps) {
  const { title, subject, pod, details, nodes } = explanation ?? {};
  const verdict = nodes?.find(({ node }) => node === tile?.name);
  const fate = pod && details && fateOf({ pod, details });
  const box = useRef<HTMLElement>(null);
  useEffect(() => {
    if (pod?.key) box.current?.scrollTo({ top: 0 });
  }, [pod?.key]);
  return (
    <section ref={box} aria-label="Explanation" className={styles.details}>
      <header>
        <h3 title={tile?.name}>{tile ? withoutDomain(tile.name) : title}</h3>
        {tile && subject && (
          <Button size="small" variant="ghost" onClick={() => select(subject)}>
            All nodes
          </Button>
        )}
        <IconButton
          size="small"
          icon={X}
          label="Close the explanation"
          onClick={() => select(undefined)}
        />
      </header>
      {explanation && verdict && <OnNode explanation={explanation} verdict={verdict} />}
      {fate && <p>{fate}</p>}
      {explanation && !tile && <OnAllNodes explanation={explanation} />}
      {pod && details && <PodFacts pod={pod} details={details} />}
      {tile && <NodeFacts tile={tile} />}
    </section>
  );
}

export function PodSearch({ search }: { search: string }) {
  const box = useRef<HTMLElement>(null);
  useEffect(() => box.current?.querySelector('input')?.focus(), []);
  return (
    <section ref={box} aria-label="Find a pod" className={styles.details}>
      <header>
        <h3>Find a pod</h3>
        <IconButton
          size="small"
          icon={X}
          label="Close the search"
          onClick={() => findPods(undefined)}
        />
      </header>
      <TextInput
        aria-label="Pod"
        placeholder="Name, namespace or status"
        value={search}
        onChange={findPods}
      />
      <PodList search={search} />
    </section>
  );
}
