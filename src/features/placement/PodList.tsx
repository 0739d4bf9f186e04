import { useMemo } from 'react';
import { count, grouped } from '../../core/base/wording.ts';
import { useQuery } from '../../state/query.ts';
import { useCursor } from '../../ui/lists/cursor.ts';
import { RowList } from '../../ui/lists/RowList.tsx';
import { wordsIn } from '../../ui/lists/search.ts';
import styles from './Details.module.css';
import { statusName } from './status.ts';
import { selectPod, useView } from './view.ts';

const ROW_HEIGHT = 24;
const MOST_IN_VIEW = 8;

/** The pods on a node, or those that a search finds. */
export function PodList({ node, search = '' }: { node?: string; search?: string }) {
  const scene = useView((view) => view.scene);
  const request = useMemo(() => ({ scene, node, words: wordsIn(search) }), [scene, node, search]);
  const { data } = useQuery('placementPods', request);
  const { pods = [], total = 0 } = data?.node === node && data ? data : {};
  const [current, moveTo] = useCursor(pods.length);
  if (!data) return null;
  if (total === 0) return <p>{node ? 'No pods.' : 'No pod matches.'}</p>;
  return (
    <>
      <div
        className={styles.list}
        style={{ height: Math.min(pods.length, MOST_IN_VIEW) * ROW_HEIGHT + 8 }}
      >
        <RowList rows={pods} current={current} onMove={(_pod, to) => moveTo(to)}>
          {(pod, index) => (
            <button
              type="button"
              data-row
              tabIndex={index === current ? 0 : -1}
              title={`${pod.title} in ${pod.owner.namespace}`}
              onClick={() => selectPod(pod)}
            >
              <span className="truncate">{pod.title}</span>
              <small className="truncate">
                {pod.status === 'running' ? pod.owner.namespace : statusName(pod)}
              </small>
            </button>
          )}
        </RowList>
      </div>
      {total > pods.length && (
        <small>
          The first {grouped(pods.length)} of {count(total, 'pod')}.
        </small>
      )}
    </>
  );
}
