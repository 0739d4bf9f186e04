import { Ban, Check, Power, ShieldAlert, X } from 'lucide-react';
import { count } from '../../core/base/wording.ts';
import { formatTaint } from '../../core/scheduling/node-rules.ts';
import { useHighlight } from '../../state/cluster.ts';
import { IconButton } from '../../ui/controls/Button.tsx';
import { withoutDomain } from './layout.ts';
import styles from './Picture.module.css';
import { PodChip } from './PodChip.tsx';
import { UsageBars } from './Usage.tsx';
import { selectNode, setDown, useView, type Tile, type Verdict } from './view.ts';

interface NodeTileProps {
  tile: Tile;
  verdict: Verdict | undefined;
  /** It is the one that the Tab key reaches. */
  isCurrent: boolean;
}

const KEPT_ENDING = 7;

/** Names differ at the end, so it is the middle that gives way. */
function ShortName({ name }: { name: string }) {
  const short = withoutDomain(name);
  return (
    <>
      <span className="truncate">{short.slice(0, -KEPT_ENDING)}</span>
      <span>{short.slice(-KEPT_ENDING)}</span>
    </>
  );
}

export function NodeTile({ tile, verdict, isCurrent }: NodeTileProps) {
  const { name, down, cordoned, taints, usage, chips, others } = tile;
  const isSelected = useView((view) => view.node === name);
  const matches = useHighlight(({ hovered, focused }) => (hovered ?? focused)?.nodes.has(name));
  const tabIndex = isCurrent ? 0 : -1;
  const reason = verdict?.reasons[0] ?? verdict?.blocker;
  return (
    <fieldset
      className={styles.node}
      aria-label={`Node ${name}`}
      data-down={down}
      data-matches={matches}
    >
      <div className={styles.name}>
        {matches && <Check aria-label="Matches the rule" />}
        <button
          type="button"
          aria-label={name}
          title={name}
          data-node={name}
          tabIndex={tabIndex}
          aria-pressed={isSelected}
          onClick={() => selectNode(name)}
        >
          <ShortName name={name} />
        </button>
        {cordoned && <Ban aria-label="Cordoned" />}
        {taints.length > 0 && !down && (
          <span title={taints.map(formatTaint).join('\n')}>
            <ShieldAlert aria-label="Tainted" />
          </span>
        )}
        <IconButton
          size="small"
          icon={Power}
          label={down ? `Bring ${name} back` : `Take ${name} down`}
          className={styles.power}
          tabIndex={tabIndex}
          onClick={() => setDown([name], !down)}
        />
      </div>
      {down && <small>Down</small>}
      <div className={styles.pods}>
        {chips.map((pod) => (
          <PodChip key={pod.key} pod={pod} tabIndex={-1} />
        ))}
        {others > 0 && (
          <small>
            {chips.length > 0 ? `+ ${count(others, 'other pod')}` : count(others, 'pod')}
          </small>
        )}
      </div>
      {!down && <UsageBars usage={usage} />}
      {verdict && !down && (
        <div
          className={styles.verdict}
          data-tone={reason ? 'warning' : 'success'}
          title={reason?.message}
        >
          {reason && <X aria-label="Does not fit" />}
          {reason?.summary ?? `Fits, score ${verdict.total}`}
        </div>
      )}
    </fieldset>
  );
}
