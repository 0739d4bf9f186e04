import { ChevronDown, ChevronUp, Globe, Layers, Unlink } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { deepEqual } from '../../core/base/json.ts';
import { count } from '../../core/base/wording.ts';
import { type Box, type Chip, FONT } from '../../core/map/boxes.ts';
import type { Thing } from '../../core/map/graph.ts';
import type { Frame, Line } from '../../core/map/picture.ts';
import { SourceIcon, TONE_LABELS, type Tone } from '../../ui/feedback/SourceIcon.tsx';
import { SORTS } from './icons.ts';
import styles from './Shapes.module.css';
import { markOf, MARKS } from './Notes.tsx';

/** The page's icons have this size. */
export const ICON = 15;

export interface Verdict {
  source: Tone;
  refusesPods?: boolean;
  isSchemaOnly?: boolean;
}

/** How a box or chip looks just now. */
export interface Look {
  verdict?: Verdict;
  isSelected: boolean;
}

function Icon({
  x,
  y,
  size,
  children,
}: {
  x: number;
  y: number;
  size: number;
  children: ReactNode;
}) {
  const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${(size / ICON).toFixed(2)})`;
  return (
    <g className={styles.icon} transform={transform} aria-hidden>
      {children}
    </g>
  );
}

/** Something to choose. `stop` says which, to the handlers of the whole map. */
const choosable = (stop: string, label: string, isSelected = false) => ({
  role: 'button',
  tabIndex: -1,
  'data-stop': stop,
  'aria-label': label,
  'aria-current': isSelected || undefined,
});

export const chipStop = (box: Box, chip: Chip) => `${box.key}\t${chip.key}`;

function describe({ kind, name, note }: Thing, { verdict }: Look, ...more: (string | false)[]) {
  const state = verdict?.refusesPods ? 'Pods refused' : verdict && TONE_LABELS[verdict.source];
  return [`${kind} ${name}`.trim(), ...more, state, note?.fault && 'Broken']
    .filter(Boolean)
    .join(', ');
}

function ChipShape({ box, chip, look }: { box: Box; chip: Chip; look: Look }) {
  const { x, y, width, height, group, note } = chip;
  const isGhost = !chip.id && !group?.ids[0];
  const label = describe(chip, look, isGhost && 'not in these files');
  const Sign = group?.isOpen ? ChevronUp : SORTS[chip.sort].Icon;
  return (
    <g
      {...choosable(chipStop(box, chip), label, look.isSelected)}
      aria-expanded={group?.isOpen}
      className={styles.chip}
      data-ghost={isGhost || undefined}
      data-broken={note?.fault && ''}
      data-tone={look.verdict?.source}
      transform={`translate(${x} ${y})`}
    >
      <title>{label}</title>
      <rect width={width} height={height} rx={5} />
      <Icon x={11} y={height / 2} size={12}>
        <Sign />
      </Icon>
      <text x={20} y={14} fontSize={FONT.small}>
        {chip.label}
      </text>
      <Icon x={width - 10} y={height / 2} size={11}>
        {note?.fault ? <Unlink /> : look.verdict && <SourceIcon {...look.verdict} />}
      </Icon>
    </g>
  );
}

interface BoxProps {
  box: Box;
  /** Its own, then those of its chips. */
  looks: Look[];
}

export const BoxShape = memo(
  function BoxShape({ box, looks: [look = { isSelected: false }, ...chipLooks] }: BoxProps) {
    const { width, height, head, folded, faults, isTray, exposure } = box;
    const Sign = exposure ? Globe : box.kind === 'Namespace' ? Layers : SORTS[box.sort].Icon;
    const trouble = faults ? count(faults, 'broken or blocked link') : false;
    const label = describe(box, look, exposure ?? false, box.detail, trouble);
    const radius = box.sort === 'service' && !folded ? 18 : 8;
    return (
      <g
        className={styles.box}
        transform={`translate(${box.x} ${box.y})`}
        data-sort={isTray ? 'tray' : exposure ? 'entry' : box.sort}
        data-ghost={(!box.id && !folded && !isTray) || undefined}
        data-broken={box.note?.fault || trouble ? '' : undefined}
        data-tone={folded && box.chips[0] ? undefined : look.verdict?.source}
      >
        {folded && (
          <rect className={styles.body} x={4} y={4} width={width} height={height} rx={8} />
        )}
        <rect
          className={styles.body}
          width={width}
          height={height}
          rx={box.chips[0] ? 8 : radius}
        />
        {isTray ? (
          <text className={styles.caption} x={9} y={18} fontSize={FONT.small}>
            {box.name}
          </text>
        ) : (
          <g
            {...choosable(box.key, label, look.isSelected)}
            aria-expanded={folded && false}
            className={styles.head}
          >
            <title>{label}</title>
            <rect width={width} height={head} rx={box.chips[0] ? 8 : radius} />
            <Icon x={18} y={head / 2} size={16}>
              <Sign />
            </Icon>
            <text className={styles.caption} x={32} y={head / 2 - 4} fontSize={FONT.small}>
              {box.caption}
            </text>
            <text className={styles.name} x={32} y={head / 2 + 11} fontSize={FONT.name}>
              {box.label}
            </text>
            <Icon x={width - 15} y={head / 2} size={13}>
              {look.verdict && <SourceIcon {...look.verdict} />}
            </Icon>
          </g>
        )}
        {trouble && <Mark mark="broken" x={width} y={0} />}
        {box.chips.map((chip, at) => (
          <ChipShape key={chip.key} box={box} chip={chip} look={chipLooks[at] ?? look} />
        ))}
      </g>
    );
  },
  (a, b) => a.box === b.box && deepEqual(a.looks, b.looks),
);

export function FrameShape({ frame: { key, namespace, x, y, width, height } }: { frame: Frame }) {
  const title = namespace ? `Namespace ${namespace}` : 'Cluster-wide';
  return (
    <g className={styles.frame} transform={`translate(${x} ${y})`}>
      <rect width={width} height={height} rx={12} />
      <g {...choosable(key, title)} aria-expanded>
        <title>Fold it</title>
        <rect x={8} y={7} width={Math.min(width - 16, 36 + 8 * title.length)} height={26} rx={6} />
        <Icon x={22} y={20} size={14}>
          <ChevronDown />
        </Icon>
        <text x={33} y={25} fontSize={FONT.name}>
          {title.slice(0, Math.floor((width - 40) / 7))}
        </text>
      </g>
    </g>
  );
}

function Mark({ mark, x, y }: { mark: keyof typeof MARKS; x: number; y: number }) {
  const { Icon: Sign, tone } = MARKS[mark];
  return (
    <g className={styles.mark} data-tone={tone}>
      <circle cx={x} cy={y} r={tone === 'error' ? 11 : 9} />
      <Icon x={x} y={y} size={13}>
        <Sign />
      </Icon>
    </g>
  );
}

const ARROWS = ['route', 'call', 'fault'] as const;

export function Arrowheads() {
  return (
    <defs>
      {ARROWS.map((arrow) => (
        <marker
          key={arrow}
          id={`map-${arrow}`}
          className={styles.arrow}
          data-arrow={arrow}
          markerUnits="userSpaceOnUse"
          markerWidth={8}
          markerHeight={8}
          refX={7}
          refY={4}
          orient="auto"
        >
          <path d="M0,0L8,4L0,8Z" />
        </marker>
      ))}
    </defs>
  );
}

export const LineShape = memo(function LineShape({ line, isLit }: { line: Line; isLit: boolean }) {
  const mark = markOf(line);
  const arrow = mark && MARKS[mark].tone === 'error' ? 'fault' : line.isCall ? 'call' : 'route';
  if (line.isTangled && !isLit && arrow !== 'fault') return null;
  return (
    <g
      className={styles.line}
      data-arrow={arrow}
      data-lit={isLit || undefined}
      data-stop-of={line.key}
    >
      <title>{line.title}</title>
      <path d={line.path} />
      <path d={line.path} markerEnd={`url(#map-${arrow})`} />
    </g>
  );
});

/** Drawn over the boxes, so that it can always be reached. */
export const LineMark = memo(function LineMark({ line, isLit }: { line: Line; isLit: boolean }) {
  const mark = markOf(line);
  if (!mark || (line.isTangled && !isLit && MARKS[mark].tone !== 'error')) return null;
  const label = `${line.title}, ${MARKS[mark].word}`;
  return (
    <g {...choosable(line.key, label)} className={styles.stop}>
      <title>{label}</title>
      <Mark mark={mark} x={line.middle[0]} y={line.middle[1]} />
    </g>
  );
});
