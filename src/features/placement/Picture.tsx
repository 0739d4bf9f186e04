import { Power } from 'lucide-react';
import {
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
} from 'react';
import { flushSync } from 'react-dom';
import { VList, type CustomItemComponentProps, type VListHandle } from 'virtua';
import { count } from '../../core/base/wording.ts';
import { keyName } from '../../core/scheduling/sentences.ts';
import { IconButton } from '../../ui/controls/Button.tsx';
import { arrange, groupsOf, namesIn, neighbour, type Group } from './layout.ts';
import { NodeTile } from './NodeTile.tsx';
import styles from './Picture.module.css';
import { selectNode, setDown, useView, type Tile, type Verdict } from './view.ts';

const NARROWEST_TILE = 116;
const HEADING_HEIGHT = 24;

/** Where one line of headings serves every row, it stays in view. */
function RowUnderHeadings({ index, style, ...rest }: CustomItemComponentProps) {
  return (
    <div
      {...rest}
      style={index === 0 ? { ...style, position: 'sticky', top: 0, zIndex: 1 } : style}
    />
  );
}

function useColumns() {
  const box = useRef<HTMLDivElement>(null);
  const [columns, setColumns] = useState(3);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      setColumns(Math.max(Math.floor((entry?.contentRect.width ?? 0) / NARROWEST_TILE), 1));
    });
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  return [box, columns] as const;
}

function Heading({ group: { value, tiles }, groupBy }: { group: Group; groupBy: string }) {
  const name = value === undefined ? `No ${keyName(groupBy)}` : value || '(empty)';
  const isDown = tiles.every(({ down }) => down);
  const names = tiles.map((tile) => tile.name);
  return (
    <div className={styles.heading}>
      <span className="truncate" title={name}>
        {name}
      </span>
      <small>{count(tiles.length, 'node')}</small>
      <IconButton
        size="small"
        icon={Power}
        label={isDown ? `Bring all of ${name} back` : `Take all of ${name} down`}
        onClick={() => setDown(names, !isDown)}
      />
    </div>
  );
}

interface PictureProps {
  tiles: readonly Tile[];
  verdicts: ReadonlyMap<string, Verdict>;
}

/** The nodes by group. Only the rows in view are rendered, and the arrow keys move between nodes. */
export function Picture({ tiles, verdicts }: PictureProps) {
  const groupBy = useView((view) => view.groupBy);
  const selected = useView((view) => view.node);
  const [box, columns] = useColumns();
  const list = useRef<VListHandle>(null);
  const groups = useMemo(() => groupsOf(tiles, groupBy), [tiles, groupBy]);
  const { rows, across, width } = useMemo(() => arrange(groups, columns), [groups, columns]);
  const rowOf = (name = '') => rows.findIndex((row) => namesIn(row).includes(name));
  const current = rowOf(selected) >= 0 ? selected : namesIn(rows[1])[0];
  const style: Record<string, number> = { '--across': across, '--width': width };

  const focusNode = (name: string) =>
    box.current
      ?.querySelector<HTMLElement>(`[data-node="${CSS.escape(name)}"]`)
      ?.focus({ preventScroll: true });

  // Selecting opens the explanation, which narrows the picture and may move the node to another row.
  const followSelection = useEffectEvent(() => {
    const row = rowOf(selected);
    if (selected === undefined || row < 0) return;
    const isAbove =
      row <= (list.current?.findItemIndex(list.current.scrollOffset + HEADING_HEIGHT) ?? 0);
    list.current?.scrollToIndex(row, isAbove ? { offset: -HEADING_HEIGHT } : { align: 'nearest' });
    if (document.activeElement === document.body) focusNode(selected);
  });
  useEffect(() => followSelection(), [selected, columns]);

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    const from = event.target instanceof HTMLElement ? event.target.dataset.node : undefined;
    const to = from && neighbour(rows, from, event.key);
    if (!to) return;
    event.preventDefault();
    flushSync(() => selectNode(to));
    focusNode(to);
  }

  return (
    <div ref={box} className={styles.picture} style={style}>
      <VList
        ref={list}
        data={rows}
        item={groups.length === across ? RowUnderHeadings : undefined}
        keepMounted={[0, rowOf(current)]}
        onKeyDown={onKeyDown}
      >
        {({ cells, isHeading }, index) => (
          <div
            className={styles.row}
            data-heading={isHeading}
            data-last={rows[index + 1]?.isHeading ?? true}
          >
            {cells.map(({ group, tiles: shown }, position) => (
              <div key={position} className={styles.cell}>
                {isHeading && <Heading group={group} groupBy={groupBy} />}
                {shown.map((tile) => (
                  <NodeTile
                    key={tile.name}
                    tile={tile}
                    verdict={verdicts.get(tile.name)}
                    isCurrent={tile.name === current}
                  />
                ))}
              </div>
            ))}
          </div>
        )}
      </VList>
    </div>
  );
}
