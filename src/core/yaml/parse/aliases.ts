import { LIMITS } from '../../base/limits.ts';
import { grouped } from '../../base/wording.ts';
import type { YamlNode } from '../node.ts';
import { readName } from './properties.ts';
import { type Reader, Unreadable } from './reader.ts';
import { FORM, type Id } from './tape.ts';

interface Extent {
  nodes: number;
  depth: number;
}

const extents = new WeakMap<YamlNode, Extent>();

/** What a node would come to with its aliases expanded. Each anchor is measured once. */
function measure(node: YamlNode): Extent {
  if (node.kind === 'scalar') return { nodes: 1, depth: 0 };
  if (node.kind === 'alias') {
    const { nodes, depth } = measure(node.target);
    return { nodes: nodes + 1, depth };
  }
  const known = extents.get(node);
  if (known) return known;
  const children = node.kind === 'list' ? node.items : node.entries.map((entry) => entry.node);
  const extent = { nodes: node.kind === 'list' ? 1 : 1 + children.length, depth: 1 };
  for (const child of children) {
    const { nodes, depth } = measure(child);
    extent.nodes += nodes;
    extent.depth = Math.max(extent.depth, depth + 1);
  }
  if (node.properties?.anchor) extents.set(node, extent);
  return extent;
}

/** Matches `allowedAliasRatio`: the share of nodes that may come from aliases falls with size. */
function isExcessive({ tape, aliased }: Reader): boolean {
  const total = tape.size + aliased;
  const progress = Math.min(Math.max((total - 400_000) / 3_600_000, 0), 1);
  return total > 1000 && aliased / total > 0.99 - 0.89 * progress;
}

export function readAlias(r: Reader): Id {
  const start = r.pos;
  const name = readName(r);
  const end = r.pos;
  const anchored = r.anchors?.get(name);
  if (!anchored) {
    const cure = 'Define it first, or put this in quotes if it is text.';
    // The name stays out of the message, since it may be a password that starts with a star.
    r.fail(`There is no anchor of this name earlier in this document. ${cure}`, start, end);
  }
  if (anchored.node === undefined) {
    r.fail(`*${name} cannot be used inside the value that it names.`, start, end);
  }
  const target = r.node(anchored.node);
  const alias = r.tape.add(FORM.alias, start, end, target.value);
  r.tape.point(alias, anchored.node);
  anchored.anchor.isUsed = true;

  const { nodes, depth } = measure(target);
  r.aliased += nodes;
  r.checkDepth(r.depth + depth);
  if (r.tape.size + r.aliased > LIMITS.aliasNodes) {
    const limit = grouped(LIMITS.aliasNodes);
    const message = `Aliases can expand a document to at most ${limit} values.`;
    throw new Unreadable(message, { start, end }, 'Limit');
  }
  if (isExcessive(r)) {
    const message = 'kubectl refuses a document that is almost all aliases. Write more of it out.';
    throw new Unreadable(message, { start, end }, 'Limit');
  }
  return alias;
}
