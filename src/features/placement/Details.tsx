import { X } from 'lucide-react';
import { groupBy } from '../../core/base/collections.ts';
import { count, grouped } from '../../core/base/wording.ts';
import { formatTaint } from '../../core/scheduling/node-rules.ts';
import type { Moment } from '../../core/scheduling/place.ts';
import { TOP_SCORE, WEIGHTS } from '../../core/scheduling/plugins/plugin.ts';
import { reveal } from '../../state/reveal.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import styles from './Details.module.css';
import type { Tile } from './layout.ts';
import { describeUsage, Pods, resourceName, UsageBar } from './NodeTile.tsx';
import { clearSelection, selectNode, selectPod, type Verdict, type Workload } from './view.ts';

const MOST_NODES_NAMED = 10;
const MOST_REASONS = 10;

const SCORE_NAMES = [
  ['TaintToleration', 'Few soft taints'],
  ['NodeAffinity', 'Node preferences'],
  ['PodTopologySpread', 'Even spread'],
  ['InterPodAffinity', 'Pod preferences'],
  ['NodeResourcesFit', 'Free room'],
  ['NodeResourcesBalancedAllocation', 'Balanced use'],
] as const;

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

function Reasons({ reasons }: Pick<Verdict, 'reasons'>) {
  return reasons.slice(0, MOST_REASONS).map(({ message, rule }, index) => (
    <p key={index}>
      {message}{' '}
      {rule && (
        <button
          type="button"
          className={styles.link}
          onClick={() => reveal({ ...rule, focus: 'form' }, 'placement')}
        >
          Show rule
        </button>
      )}
    </p>
  ));
}

function Scores({ verdict: { scores = {}, total } }: { verdict: Verdict }) {
  return (
    <table aria-label="Score by plugin">
      <tbody>
        {SCORE_NAMES.filter(([plugin]) => plugin in scores).map(([plugin, label]) => (
          <tr key={plugin} title={`${plugin}, weight ${WEIGHTS[plugin]}`}>
            <th scope="row">{label}</th>
            <td>
              {scores[plugin]} <small>of {WEIGHTS[plugin] * TOP_SCORE}</small>
            </td>
          </tr>
        ))}
        <tr className={styles.total}>
          <th scope="row">Score</th>
          <td>{total}</td>
        </tr>
      </tbody>
    </table>
  );
}

function describeRank({ total = 0 }: Verdict, all: readonly Verdict[]): string {
  const better = all.filter((other) => (other.total ?? -1) > total).length;
  if (better > 0) return `${count(better, 'node scores', 'nodes score')} higher.`;
  const tied = all.filter((other) => other.total === total).length - 1;
  if (tied === 0) return 'It has the top score.';
  return `It shares the top score with ${count(tied, 'other node')}. Here the node listed first wins a tie; the real scheduler picks at random.`;
}

function NodeFacts({ tile }: { tile: Tile }) {
  const { usage, taints, labels } = tile.node;
  return (
    <>
      <h4>On this node</h4>
      <Pods tile={tile} detailed />
      <table aria-label="Requested resources">
        <tbody>
          {usage.map((one) => (
            <tr key={one.resource}>
              <th scope="row">{resourceName(one.resource)}</th>
              <td className={styles.meter}>
                <UsageBar usage={one} />
              </td>
              <td>{describeUsage(one)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <ul className={styles.labels} aria-label="Taints and labels">
        {taints.map((taint, index) => (
          <li key={index}>Taint {formatTaint(taint)}</li>
        ))}
        {Object.entries(labels).map(([key, value]) => (
          <li key={key}>{`${key}=${value}`}</li>
        ))}
      </ul>
    </>
  );
}

/** Nodes that are ruled out in the same words are named together. */
const wordingOf = ({ reasons }: Verdict) => reasons.map(({ message }) => message).join('\n');

/** Nodes by the first reason that rules them out, the commonest first. */
function Refusals({ verdicts }: { verdicts: readonly Verdict[] }) {
  const refused = verdicts.filter(({ reasons }) => reasons.length > 0);
  const bySummary = groupBy(refused, ({ reasons }) => reasons[0]?.summary);
  return [...bySummary]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([summary, group]) => (
      <div key={summary}>
        <h4>
          {summary} <small>{count(group.length, 'node')}</small>
        </h4>
        <ul className={styles.refusals}>
          {[...groupBy(group.slice(0, MOST_NODES_NAMED), wordingOf)].map(([wording, alike]) => (
            <li key={wording}>
              <div className={styles.nodes}>
                {alike.map(({ node }) => (
                  <button
                    key={node}
                    type="button"
                    className={styles.link}
                    onClick={() => selectNode(node)}
                  >
                    {node}
                  </button>
                ))}
              </div>
              <Reasons reasons={alike[0]?.reasons ?? []} />
            </li>
          ))}
          {group.length > MOST_NODES_NAMED && (
            <li>and {count(group.length - MOST_NODES_NAMED, 'other node')}</li>
          )}
        </ul>
      </div>
    ));
}

function OnNode({
  subject,
  verdict,
  all,
  isThere,
}: {
  subject: Subject;
  verdict: Verdict;
  all: readonly Verdict[];
  isThere: boolean;
}) {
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
