import { Ban, Check, Power, ShieldAlert, X } from 'lucide-react';
import { formatTaint } from '../../core/scheduling/node-rules.ts';
import { useHighlight } from '../../state/cluster.ts';
import { IconButton } from '../../ui/controls/Button.tsx';
import type { Tile } from './layout.ts';
import styles from './Picture.module.css';
import { Pods } from './Pods.tsx';
import { UsageBars } from './Usage.tsx';
import { selectNode, setDown, useView, type Verdict } from './view.ts';

interface NodeTileProps {
  tile: Tile;
  verdict: Verdict | undefined;
  /** It is the one that the Tab key reaches. */
  isCurrent: boolean;
}

export function NodeTile({ tile, verdict, isCurrent }: NodeTileProps) {
  const { name, down, cordoned, taints, usage } = tile.node;
  const isSelected = useView((view) => view.node === name);
  const matches = useHighlight(({ hovered, focused }) => (hovered ?? focused)?.nodes.has(name));
  const tabIndex = isCurrent ? 0 : -1;
  const [reason] = verdict?.reasons ?? [];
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
          className="truncate"
          title={name}
          data-node={name}
          tabIndex={tabIndex}
          aria-pressed={isSelected}
          onClick={() => selectNode(name)}
        >
          {name}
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
      {down ? <small>Down</small> : <Pods tile={tile} />}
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
