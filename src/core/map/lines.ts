// The curve of each edge.
import { curveBumpX, line } from 'd3-shape';
import { INDENT } from './arrange.ts';
import type { Point, Way } from './blocks.ts';
import type { Box } from './boxes.ts';

export interface Curve {
  /** SVG path data. */
  path: string;
  /** Where its mark goes. */
  middle: Point;
}

const through = line().curve(curveBumpX).digits(1);
const left = ({ x, y, head }: Box): Point => [x, y + head / 2];
const right = ({ x, y, width, head }: Box): Point => [x + width, y + head / 2];

export function curveBetween(from: Box, to: Box, way?: Exclude<Way, 'tangled'>): Curve {
  const { exit = 0, via = [] } = way ?? {};
  const [forwards, backwards] = [right(from)[0] + 8 < to.x, right(to)[0] + 8 < from.x];
  if (forwards || backwards) {
    const start = forwards ? right(from) : left(from);
    // It runs straight until it is clear of the wider boxes in its rank.
    const clear: Point = forwards && start[0] < exit && exit < to.x ? [exit, start[1]] : start;
    const points = [clear, ...via, forwards ? left(to) : right(to)];
    const [a = start, b = a] = points.slice(points.length / 2 - 1);
    const path = through(clear === start ? points : [start, ...points]) ?? '';
    return { path, middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2] };
  }
  if (to.x - from.x === INDENT && from.y < to.y) {
    const [x, [end, y]] = [from.x + 8, left(to)];
    return { path: `M${x},${from.y + from.height}V${y - 5}q0,5 5,5H${end}`, middle: [x, y - 8] };
  }
  const [[x1, y1], [x2, y2]] = [right(from), right(to)];
  const bend = Math.max(x1, x2) + 32;
  return {
    path: `M${x1},${y1}C${bend},${y1} ${bend},${y2} ${x2},${y2}`,
    middle: [(x1 + x2) / 8 + 0.75 * bend, (y1 + y2) / 2],
  };
}
