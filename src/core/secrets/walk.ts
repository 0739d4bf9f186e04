import { childrenOf, type MapNode, unalias, type YamlNode } from '../yaml/node.ts';

/** Visits each written value at or under `node` once, following aliases. */
export function walk(node: YamlNode, visit: (node: YamlNode) => void, seen = new Set<YamlNode>()) {
  if (seen.has(node)) return;
  seen.add(node);
  visit(node);
  if (node.kind === 'alias') walk(node.target, visit, seen);
  for (const [, child] of childrenOf(node)) walk(child, visit, seen);
}

/** A map's entries with those merged in, including ones that a later duplicate hides. */
export function allEntries(map: MapNode, seen = new Set<YamlNode>()): MapNode['entries'] {
  if (seen.has(map)) return [];
  seen.add(map);
  return map.entries.flatMap((entry) => {
    if (!entry.merge) return [entry];
    const sources = entry.node.kind === 'list' ? entry.node.items : [entry.node];
    return sources.map(unalias).flatMap((one) => (one.kind === 'map' ? allEntries(one, seen) : []));
  });
}

export function entriesOf(node: YamlNode): MapNode['entries'] {
  const map = unalias(node);
  return map.kind === 'map' ? allEntries(map) : [];
}

/** The values written earlier in the document that a node's aliases lead to. */
export function scalarsBefore(node: YamlNode): YamlNode[] {
  const scalars: YamlNode[] = [];
  walk(node, (part) => {
    if (part.kind === 'scalar' && part.end <= node.start && part !== node) scalars.push(part);
  });
  return scalars;
}

/** Whether a block starts at the first column of its line. */
export const isAtMargin = ({ start }: YamlNode, text: string) =>
  /^\uFEFF?$|\n$/.test(text.slice(Math.max(0, start - 2), start));
