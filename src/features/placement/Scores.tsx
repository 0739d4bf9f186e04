import { count } from '../../core/base/wording.ts';
import { TOP_SCORE, WEIGHTS } from '../../core/scheduling/plugins/plugin.ts';
import styles from './Details.module.css';
import type { Verdict } from './view.ts';

const SCORE_NAMES = [
  ['TaintToleration', 'Few soft taints'],
  ['NodeAffinity', 'Node preferences'],
  ['PodTopologySpread', 'Even spread'],
  ['InterPodAffinity', 'Pod preferences'],
  ['NodeResourcesFit', 'Free room'],
  ['NodeResourcesBalancedAllocation', 'Balanced use'],
] as const;

export function Scores({ verdict: { scores = {}, total } }: { verdict: Verdict }) {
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

export function describeRank({ total = 0 }: Verdict, all: readonly Verdict[]): string {
  const better = all.filter((other) => (other.total ?? -1) > total).length;
  if (better > 0) return `${count(better, 'node scores', 'nodes score')} higher.`;
  const tied = all.filter((other) => other.total === total).length - 1;
  if (tied === 0) return 'It has the top score.';
  return `It shares the top score with ${count(tied, 'other node')}. Here the node listed first wins a tie; the real scheduler picks at random.`;
}
