// The curve of each edge.
import { curveBumpX, line } from 'd3-shape';
import { INDENT } from './arrange.ts';
import type { Point } from './blocks.ts';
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

export function curveBetween(from: Box, to: Box, via: readonly Point[]): Curve {
  const [forwards, backwards] = [right(from)[0] + 8 < to.x, right(to)[0] + 8 < from.x];
  if (forwards || backwards) {
    const points = forwards ? [right(from), ...via, left(to)] : [left(from), ...via, right(to)];
    const [a = left(to), b = a] = points.slice(points.length / 2 - 1);
    return { path: through(points) ?? '', middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2] };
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
