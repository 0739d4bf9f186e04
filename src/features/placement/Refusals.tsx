import { groupBy } from '../../core/base/collections.ts';
import { count } from '../../core/base/wording.ts';
import { reveal } from '../../state/reveal.ts';
import styles from './Details.module.css';
import { withoutDomain } from './layout.ts';
import { selectNode, type Verdict } from './view.ts';

const MOST_NODES_NAMED = 10;
const MOST_REASONS = 10;

export function Reasons({ reasons }: Pick<Verdict, 'reasons'>) {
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

/** Nodes that are ruled out in the same words are named together. */
const wordingOf = ({ reasons }: Verdict) => reasons.map(({ message }) => message).join('\n');

/** Nodes by the first reason that rules them out, the commonest first. */
export function Refusals({ verdicts }: { verdicts: readonly Verdict[] }) {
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
                    {withoutDomain(node)}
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
