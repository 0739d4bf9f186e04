// Keeps boxes where they were while the user types, and finds room for new ones.
import { groupBy } from '../base/collections.ts';
import { FRAME } from './arrange.ts';
import { around } from './blocks.ts';
import type { Box, Rect } from './boxes.ts';
import type { Edge } from './graph.ts';

const GAP = 4;

const overlap = (a: Rect, b: Rect) =>
  a.x < b.x + b.width &&
  b.x < a.x + a.width &&
  a.y < b.y + b.height + GAP &&
  b.y < a.y + a.height + GAP;

/** How far down it must go to be clear of those that have their place. */
function dropFor(rect: Rect, settled: readonly Rect[]): number {
  const moved = { ...rect };
  for (let hit; (hit = settled.find((other) => overlap(moved, other)));)
    moved.y = hit.y + hit.height + GAP + 1;
  return moved.y - rect.y;
}

export function frameAround(boxes: readonly Rect[]): Rect {
  const { x, y, width, height } = around(boxes);
  const { side, top } = FRAME;
  return { x: x - side, y: y - top, width: width + 2 * side, height: height + top + side };
}

/** A box gives way only to one that has grown into it. */
export function hold(boxes: readonly Box[], edges: readonly Edge[], was: ReadonlyMap<string, Box>) {
  const isKept = (box: Box) => was.get(box.key)?.namespace === box.namespace;
  for (const box of boxes) {
    const { x = 0, y = 0 } = was.get(box.key) ?? {};
    Object.assign(box, { x, y });
  }
  const bottom = around([...was.values()]);
  const frames = [...groupBy(boxes, ({ namespace }) => namespace).values()].map((all) => {
    const settled: Box[] = [];
    const settle = (box: Box) => {
      box.y += dropFor(box, settled);
      settled.push(box);
    };
    const kept = all.filter(isKept).sort((a, b) => a.y - b.y);
    if (kept.some(({ key, height }) => height > (was.get(key)?.height ?? 0))) kept.forEach(settle);
    else settled.push(...kept);

    for (const box of all.filter((one) => !isKept(one))) {
      const source = edges.find(({ to }) => to === box.key)?.from;
      const before = settled.find(({ key }) => key === source);
      const { x, y, height } = settled[0]
        ? around(settled)
        : { ...bottom, height: bottom.height + 80 };
      Object.assign(
        box,
        before ? { x: before.x + before.width + 64, y: before.y } : { x, y: y + height + 16 },
      );
      settle(box);
    }
    return { all, rect: all[0]?.kind === 'Namespace' ? around(all) : frameAround(all) };
  });

  const settled: Rect[] = [];
  for (const { all, rect } of frames.sort((a, b) => a.rect.y - b.rect.y)) {
    const drop = dropFor(rect, settled);
    for (const box of all) box.y += drop;
    settled.push({ ...rect, y: rect.y + drop });
  }
}
