// A target's map, ready to be drawn.
import { groupBy } from '../base/collections.ts';
import { arrange, isFramed, type Ways } from './arrange.ts';
import { around } from './blocks.ts';
import { type Box, boxOf, type Rect, sharedPrefix } from './boxes.ts';
import { fold, type Folds, namespaceKey } from './fold.ts';
import { type Edge, edgeKey, graphOf } from './graph.ts';
import { frameAround, hold } from './hold.ts';
import { type Curve, curveBetween } from './lines.ts';
import type { Reviewed } from './notes.ts';

export interface Line extends Edge, Curve {
  key: string;
  /** It is one of too many, and shows only with one of its ends. */
  isTangled: boolean;
}

export interface Frame extends Rect {
  key: string;
  namespace: string;
}

export interface Picture {
  frames: Frame[];
  boxes: Box[];
  lines: Line[];
  bounds: Rect;
  /** What the `…` before a name stands for. */
  prefix: string;
  /** Its boxes were held in place, and a fresh layout would differ. */
  isUntidy: boolean;
}

/** The last fresh layout. */
export interface Arrangement {
  boxes: ReadonlyMap<string, Box>;
  ways: Ways;
  edges: ReadonlySet<string>;
  prefix: string;
}

/** More new boxes than this were pasted, not typed. */
const MOST_NEW = 8;

/** With `kept`, every box that it has stays where it is. */
export function pictureOf(
  reviewed: Reviewed,
  folds: Folds,
  kept?: Arrangement,
): { picture: Picture; arrangement: Arrangement } {
  const whole = graphOf(reviewed);
  const { nodes, edges } = fold(whole, folds);
  const added = nodes.filter(({ key }) => !kept?.boxes.has(key)).length;
  const held = added <= MOST_NEW && added < nodes.length ? kept : undefined;
  const prefix = held?.prefix ?? sharedPrefix(whole.nodes);
  const boxes = nodes.map((node) => boxOf(node, folds, prefix, held?.boxes.get(node.key)?.width));
  const byKey = new Map(boxes.map((box) => [box.key, box]));
  if (held) hold(boxes, edges, held.boxes);
  const arrangement = held ?? {
    boxes: byKey,
    ways: arrange(boxes, edges),
    edges: new Set(edges.map(edgeKey)),
    prefix,
  };

  const hasMoved = ({ key, y }: Box) => arrangement.boxes.get(key)?.y !== y;
  const lines = edges.flatMap((edge): Line | [] => {
    const [from, to, key] = [byKey.get(edge.from), byKey.get(edge.to), edgeKey(edge)];
    if (!from || !to) return [];
    const way = arrangement.ways.get(key);
    const isTangled = way === 'tangled';
    return { ...edge, ...curveBetween(from, to, isTangled ? undefined : way), key, isTangled };
  });
  const frames = Array.from(
    groupBy(boxes.filter(isFramed), ({ namespace }) => namespace),
    ([namespace, all]) => ({ key: namespaceKey(namespace), namespace, ...frameAround(all) }),
  );
  const isUntidy =
    boxes.length !== arrangement.boxes.size ||
    boxes.some(hasMoved) ||
    lines.some(({ key }) => !arrangement.edges.has(key));
  const bends = lines.map(({ middle: [x, y] }) => ({ x, y, width: 0, height: 0 }));
  const bounds = around([...frames, ...boxes, ...bends]);
  return { picture: { frames, boxes, lines, bounds, prefix, isUntidy }, arrangement };
}
