// Places rectangles: those that are linked in ranks from left to right, and the rest beside each other.
import { Graph, layout } from '@dagrejs/dagre';
import { append, groupBy, NOTHING, smallest, sum } from '../base/collections.ts';
import type { Rect } from './boxes.ts';

export type Point = [x: number, y: number];

/** Something that is moved as a whole. */
export interface Block {
  width: number;
  height: number;
  moveTo: (x: number, y: number) => void;
}

/** The x at which an edge has left its own rank, and the points that lead it past the next ones. A tangled edge is one of too many to lead apart. */
export type Way = { exit: number; via: Point[] } | 'tangled';

export interface Arrow {
  from: Block;
  to: Block;
  lead?: (way: Way) => void;
}

const GAP = { rank: 56, row: 16, block: 24 };
const most = (numbers: readonly number[]) => numbers.reduce((a, b) => Math.max(a, b), 0);

export function around(rects: readonly Rect[]): Rect {
  const x = rects.reduce((least, one) => Math.min(least, one.x), rects[0]?.x ?? 0);
  const y = rects.reduce((least, one) => Math.min(least, one.y), rects[0]?.y ?? 0);
  const width = most(rects.map((one) => one.x + one.width - x));
  return { x, y, width, height: most(rects.map((one) => one.y + one.height - y)) };
}

function joined(parts: readonly (Rect & { block: Block })[]): Block {
  return {
    width: most(parts.map(({ x, width }) => x + width)),
    height: most(parts.map(({ y, height }) => y + height)),
    moveTo(left, top) {
      for (const { block, x, y } of parts) block.moveTo(left + x, top + y);
    },
  };
}

const CELL = 8;

/** Each goes as high as it can. */
function packedInto(room: number, blocks: readonly Block[]): Block {
  const gap = GAP.block;
  const skyline = Array.from({ length: Math.ceil(room / CELL) }, () => 0);
  return joined(
    blocks.map((block) => {
      const { width, height } = block;
      const cells = Math.ceil((width + gap) / CELL);
      let [start, y] = [0, Infinity];
      for (let at = 0; at + cells <= skyline.length; at++) {
        if (at > 0 && skyline[at] === skyline[at - 1]) continue;
        const top = most(skyline.slice(at, at + cells));
        if (top < y) [start, y] = [at, top];
      }
      skyline.fill(y + height + gap, start, start + cells);
      return { block, x: start * CELL, y, width, height };
    }),
  );
}

/** The width of the pane for its height. */
const ASPECT = 1.3;

/** Of a few widths, the one that can be shown largest. */
export function packed(blocks: readonly Block[]): Block {
  const area = sum(blocks, ({ width, height }) => (width + GAP.block) * (height + GAP.block));
  const widest = most(blocks.map(({ width }) => width + GAP.block));
  const tried = [1, 1.1, 1.2, 1.35, 1.5, 1.7].map((slack) =>
    packedInto(Math.max(widest, slack * Math.sqrt(area * ASPECT)), blocks),
  );
  return smallest(tried, ({ width, height }) => Math.max(width, height * ASPECT)) ?? joined([]);
}

function ranked(blocks: readonly Block[], arrows: readonly Arrow[]): Block {
  const graph = new Graph();
  graph.setGraph({ rankdir: 'LR', ranksep: GAP.rank, nodesep: GAP.row, edgesep: 10 });
  const names = new Map(blocks.map((block, at) => [block, `n${at}`]));
  const parts = blocks.map((block) => ({
    block,
    width: block.width,
    height: block.height,
    x: 0,
    y: 0,
  }));
  const ends = ({ from, to }: Arrow) => [names.get(from) ?? '', names.get(to) ?? ''] as const;
  for (const part of parts) graph.setNode(names.get(part.block) ?? '', part);
  for (const arrow of arrows) graph.setEdge(...ends(arrow), {});
  layout(graph);

  // It gives centres. The boxes of a rank read better with their left sides in line.
  const ranks = groupBy(parts, ({ x }) => Math.round(x));
  const halves = new Map(
    [...ranks].map(([x, all]) => [x, most(all.map(({ width }) => width)) / 2]),
  );
  const halfAt = (x: number) => halves.get(Math.round(x));
  const isChain = (['from', 'to'] as const).every(
    (end) =>
      arrows.length < blocks.length && groupBy(arrows, (one) => one[end]).size === arrows.length,
  );
  const whole = joined(
    parts.map((part) => ({
      ...part,
      x: part.x - (halfAt(part.x) ?? 0),
      y: isChain ? 0 : part.y - part.height / 2,
    })),
  );
  const ways = arrows.map((arrow) => {
    const { points = [] }: { points?: { x: number; y: number }[] } = graph.edge(...ends(arrow));
    const way = (points.at(-1)?.x ?? 0) < (points[0]?.x ?? 0) ? -1 : 1;
    const via = points.slice(1, -1).flatMap(({ x, y }): Point[] => {
      const half = halfAt(x);
      return half ? [-way, way].map((side) => [x + side * half, y]) : [];
    });
    const { x }: { x: number } = graph.node(ends(arrow)[0]);
    return { arrow, exit: x + (halfAt(x) ?? 0), via };
  });
  return {
    width: whole.width,
    height: Math.max(whole.height, most(ways.flatMap(({ via }) => via.map(([, y]) => y)))),
    moveTo(left, top) {
      whole.moveTo(left, top);
      for (const { arrow, exit, via } of ways)
        arrow.lead?.({ exit: left + exit, via: via.map(([x, y]) => [left + x, top + y]) });
    },
  };
}

/** Past these, ranks take seconds to work out, and cannot be read either. */
const MOST = { blocks: 70, arrows: 140, width: 4000 };

function flow(blocks: Block[], arrows: readonly Arrow[]): Block {
  const inRanks =
    blocks.length <= MOST.blocks && arrows.length <= MOST.arrows && ranked(blocks, arrows);
  if (inRanks && inRanks.width <= Math.max(MOST.width, 3 * most(blocks.map(({ width }) => width))))
    return inRanks;
  for (const arrow of arrows) arrow.lead?.('tangled');
  return packed(blocks);
}

/** The groups of linked blocks, each laid out, and the largest first. */
export function flows(blocks: readonly Block[], arrows: readonly Arrow[]): Block[] {
  const between = arrows.filter(({ from, to }) => from !== to);
  const leaving = groupBy(between, ({ from }) => from);
  const neighbours = new Map<Block, Block[]>();
  for (const { from, to } of between) {
    append(neighbours, from, to);
    append(neighbours, to, from);
  }
  const seen = new Set<Block>();
  const groups = blocks.flatMap((first) => {
    if (seen.has(first)) return [];
    const group = new Set([first]);
    for (const block of group) {
      seen.add(block);
      for (const next of neighbours.get(block) ?? NOTHING) group.add(next);
    }
    return [[...group]];
  });
  return groups
    .sort((a, b) => b.length - a.length)
    .flatMap((group) =>
      group.length > 1
        ? flow(
            group,
            group.flatMap((one) => leaving.get(one) ?? []),
          )
        : group,
    );
}
