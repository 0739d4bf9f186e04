import { createContext, use } from 'react';
import { grouped } from '../../core/base/wording.ts';
import type { ShownPod } from '../../worker/placement.ts';
import styles from './Picture.module.css';
import { isDeleted, statusName } from './status.ts';
import { selectPod, useView } from './view.ts';

/** Successive multiples of this angle stay far apart, however many there are. */
const GOLDEN_ANGLE = 137.5;
const FIRST_HUE = 260;

/** Whether the cluster has pods of its own. Without any, all are new, and none is marked so. */
export const HasPods = createContext(false);

/** Coloured by workload, and named as well. One that is not in the workspace is grey. */
export function PodChip({ pod, tabIndex }: { pod: ShownPod; tabIndex?: number }) {
  const { key, owner, colour, count, status, title } = pod;
  const isSelected = useView(({ subject }) => subject?.pod === key);
  const hasPods = use(HasPods);
  const age = pod.isOutdated ? 'old' : hasPods && pod.isNew ? 'new' : undefined;
  const style: Record<string, number> = { '--hue': FIRST_HUE + (colour ?? 0) * GOLDEN_ANGLE };
  return (
    <button
      type="button"
      className={styles.chip}
      style={style}
      data-status={status}
      data-deleted={isDeleted(pod)}
      data-foreign={colour === undefined}
      tabIndex={tabIndex}
      title={`${title} (${owner.kind} in ${owner.namespace}): ${statusName(pod)}`}
      aria-pressed={isSelected}
      onClick={() => selectPod(pod)}
    >
      <span className="truncate">{owner.name}</span>
      {age && <i>{age}</i>}
      {(count > 1 || status === 'pending') && <b>×{grouped(count)}</b>}
    </button>
  );
}
