import type { Author } from '../base/author.ts';
import type { Finding, Fix } from '../base/finding.ts';
import { formatPath, type Path } from '../base/path.ts';
import { childrenOf, type Traced, tracedChild } from './trace.ts';

/** The values on the way to a path, from the root, for as far as they exist. */
function trail(root: Traced, path: Path): Traced[] {
  const nodes = [root];
  let node: Traced | undefined = root;
  for (const key of path) {
    node = tracedChild(node, key);
    if (!node) break;
    nodes.push(node);
  }
  return nodes;
}

/** Where the manifest has, or would have, a stored value. It stops short of an item that was added. */
function writtenPathOf(root: Traced, path: Path): Path {
  const nodes = trail(root, path);
  const depth = nodes.findLastIndex((node) => node.written);
  const rest = path.slice(depth);
  const added = rest.findIndex((key, i) => typeof key === 'number' && nodes[depth + i + 1]);
  return [...(nodes[depth]?.written ?? []), ...(added < 0 ? rest : rest.slice(0, added))];
}

const authorOf = ({ origin }: Traced) => (typeof origin === 'object' ? origin : undefined);

/** A plugin's defaults are all over an object, and are seldom what is wrong with it. */
function authorWithin(node: Traced): Author | undefined {
  if (authorOf(node)?.place) return authorOf(node);
  for (const child of childrenOf(node)) {
    const author = authorWithin(child);
    if (author) return author;
  }
  return undefined;
}

function nearestAuthor(root: Traced, path: Path): Author | undefined {
  for (const node of trail(root, path).reverse()) {
    const author = authorWithin(node);
    if (author) return author;
  }
  return undefined;
}

/** Leaves out what would change an added item, whose path ends at the author's own list. */
function placeFix(root: Traced, fix: Fix): Fix[] {
  const intents = fix.intents?.flatMap((intent) => {
    const path = writtenPathOf(root, intent.path);
    return path.length < intent.path.length ? [] : { ...intent, path };
  });
  return intents?.length === 0 ? [] : [{ ...fix, intents }];
}

const keyOf = ({ source, reason, path }: Finding) => `${source} ${reason} ${formatPath(path)}`;

/**
 * Puts findings about a mutated object back on the manifest's own paths, and names the author of
 * each error or warning that the manifest would not get by itself.
 */
export function blame(
  findings: readonly Finding[],
  unmutated: readonly Finding[],
  root: Traced,
  lastAuthor: Author | undefined,
): Finding[] {
  const own = new Map(unmutated.map((finding) => [keyOf(finding), finding]));
  return findings.map((finding) => {
    const placed = { ...finding, path: writtenPathOf(root, finding.path) };
    const isServers = finding.source === 'error' || finding.source === 'warning';
    const twin = own.get(keyOf(placed));
    // The manifest's own fault is best told, and mended, without what was added to it.
    if (twin && !finding.by) return { ...twin, field: finding.field };
    const isCaused = isServers && !twin && !finding.by;
    const by = isCaused ? (nearestAuthor(root, finding.path) ?? lastAuthor) : undefined;
    if (by) return { ...placed, by, message: `After ${by.label}: ${finding.message}`, fixes: [] };
    const echoOf = finding.echoOf && writtenPathOf(root, finding.echoOf);
    const isInManifest = placed.path.length === finding.path.length;
    const fixes = isInManifest ? finding.fixes?.flatMap((fix) => placeFix(root, fix)) : undefined;
    return { ...placed, echoOf, fixes };
  });
}
