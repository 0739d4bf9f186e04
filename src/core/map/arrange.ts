// Gives every box its place, afresh.
import { groupBy } from '../base/collections.ts';
import { type Arrow, type Block, flows, packed, type Way } from './blocks.ts';
import type { Box } from './boxes.ts';
import { type Edge, edgeKey } from './graph.ts';

/** The room that a namespace's frame takes around its boxes. */
export const FRAME = { side: 16, top: 40 };

/** How far a workload stands in from the Services that are stacked on it. */
export const INDENT = 22;

/** By `edgeKey`. */
export type Ways = Map<string, Way>;

export const isFramed = ({ kind, folded }: Box) => !(folded && kind === 'Namespace');

function stacked(services: readonly Box[], workload: Box): Block {
  const indent = services.length > 0 ? INDENT : 0;
  const width = Math.max(workload.width + indent, ...services.map((one) => one.width));
  return {
    width,
    height: services.reduce((total, { height }) => total + height + 4, workload.height),
    moveTo(x, y) {
      for (const service of services) {
        Object.assign(service, { x, y });
        y += service.height + 4;
      }
      Object.assign(workload, { x: x + indent, y });
    },
  };
}

/** Where workloads call each other, a rank for each Service would double the width, so it sits on its own workload. */
function blocksOf(boxes: readonly Box[], edges: readonly Edge[]): Map<string, Block> {
  const byKey = new Map(boxes.map((box) => [box.key, box]));
  const leaving = groupBy(edges, ({ from }) => from);
  const called = new Set(edges.filter(({ isCall }) => isCall).map(({ to }) => to));
  const hosts = groupBy(boxes, (box) => {
    const [only, other] = leaving.get(box.key) ?? [];
    const sits = called.size > 1 && box.sort === 'service' && !box.folded && only && !other;
    return (sits && byKey.get(only.to)) || box;
  });
  const blocks = new Map<string, Block>();
  for (const [host, all] of hosts) {
    const block = stacked(
      all.filter((box) => box !== host),
      host,
    );
    for (const { key } of all) blocks.set(key, block);
  }
  return blocks;
}

function arrowsBetween(blocks: Map<string, Block>, edges: readonly Edge[], ways: Ways): Arrow[] {
  return edges.flatMap((edge) => {
    const [from, to] = [blocks.get(edge.from), blocks.get(edge.to)];
    return from && to ? { from, to, lead: (way) => ways.set(edgeKey(edge), way) } : [];
  });
}

function framed(inner: Block): Block {
  return {
    width: inner.width + 2 * FRAME.side,
    height: inner.height + FRAME.top + FRAME.side,
    moveTo: (x, y) => inner.moveTo(x + FRAME.side, y + FRAME.top),
  };
}

/** Moves the boxes, and says which way the edges take. */
export function arrange(boxes: readonly Box[], edges: readonly Edge[]): Ways {
  const ways: Ways = new Map();
  const homes = new Map(boxes.map(({ key, namespace }) => [key, namespace]));
  const within = groupBy(edges, ({ from, to }) =>
    homes.get(from) === homes.get(to) ? homes.get(from) : undefined,
  );
  const frames = new Map<string, Block>();
  for (const [namespace, all] of groupBy(boxes, (box) => box.namespace)) {
    const own = within.get(namespace) ?? [];
    const blocks = blocksOf(all, own);
    const inner = packed(flows([...new Set(blocks.values())], arrowsBetween(blocks, own, ways)));
    const frame = all.every(isFramed) ? framed(inner) : inner;
    for (const { key } of all) frames.set(key, frame);
  }
  const across = arrowsBetween(frames, within.get(undefined) ?? [], ways);
  packed(flows([...new Set(frames.values())], across)).moveTo(0, 0);
  return ways;
}
