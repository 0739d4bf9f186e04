// Folds a large graph: each namespace into one box, and within one, each workload with what leads to it.
import { groupBy, sum } from '../base/collections.ts';
import { count } from '../base/wording.ts';
import { type Graph, isFaulty, merged, type Node } from './graph.ts';

/** More boxes than this cannot be read on one screen. */
const MOST_BOXES = 60;

/** Past this, even the only namespace starts folded. */
const MOST_IN_NAMESPACE = 1000;

/** A folded namespace names this many of its workloads. */
const MOST_LISTED = 16;

export interface Folds {
  /** By key, the folds that the user has opened or closed. */
  chosen: Readonly<Record<string, boolean>>;
  /** What holds for the others. By default it depends on the size. */
  allOpen?: boolean;
}

export const namespaceKey = (namespace: string) => `namespace ${namespace}`;

export const workloadsIn = (nodes: readonly Node[]) =>
  nodes.filter(({ sort, id }) => id && sort === 'workload');

function foldOf(key: string, head: Partial<Node> & Pick<Node, 'name'>, nodes: Node[]): Node {
  const things = nodes.flatMap((node) => [node, ...node.attached]);
  const folded = [...new Set(things.flatMap(({ id }) => id ?? []))];
  const workloads = workloadsIn(nodes).length;
  const objects = count(folded.length, 'object');
  return {
    key,
    kind: head.kind ?? '',
    name: head.name,
    sort: head.sort ?? 'other',
    namespace: nodes[0]?.namespace ?? '',
    detail: workloads > 1 ? `${count(workloads, 'workload')}, ${objects}` : objects,
    attached: [],
    folded,
    faults: sum(nodes, ({ attached }) => attached.filter(({ note }) => note?.fault).length),
  };
}

/** By key, the node at the end of the one way that leads on from each. */
function owners({ nodes, edges }: Graph) {
  const byKey = new Map(nodes.map((node) => [node.key, node]));
  const routes = edges.filter(({ isCall }) => !isCall);
  const onward = groupBy(routes, ({ from }) => from);
  return function ownerOf(node: Node, steps = 4): Node {
    const [only, other] = onward.get(node.key) ?? [];
    const next = only && !other && byKey.get(only.to);
    return next && steps > 0 && next.id && next.namespace === node.namespace
      ? ownerOf(next, steps - 1)
      : node;
  };
}

export function fold(graph: Graph, { chosen, allOpen }: Folds): Graph {
  const namespaces = groupBy(graph.nodes, ({ namespace }) => namespace);
  const hasSeveral = [...namespaces.keys()].filter(Boolean).length > 1;
  const ownerOf = owners(graph);
  const standsFor = new Map<string, Node>();
  const nodes: Node[] = [];
  function close(folded: Node, parts: Node[]) {
    nodes.push(folded);
    for (const { key } of parts) standsFor.set(key, folded);
  }

  for (const [namespace, all] of namespaces) {
    const key = namespaceKey(namespace);
    const fits = hasSeveral ? graph.nodes.length <= MOST_BOXES : all.length <= MOST_IN_NAMESPACE;
    if (!(chosen[key] ?? allOpen ?? fits)) {
      const attached = workloadsIn(all)
        .slice(0, MOST_LISTED)
        .map(({ key, id, kind, name, sort }) => ({ key, id, kind, name, sort }));
      const head = { name: namespace || 'Cluster-wide', kind: 'Namespace' };
      close({ ...foldOf(key, head, all), attached }, all);
      continue;
    }
    for (const [owner, parts] of groupBy(all, (node) => ownerOf(node))) {
      const isBare = parts.length === 1 && owner.attached.length === 0;
      const appKey = `app ${owner.key}`;
      if (isBare || (chosen[appKey] ?? allOpen ?? all.length <= MOST_BOXES)) nodes.push(...parts);
      else close(foldOf(appKey, owner, parts), parts);
    }
  }

  const edges = graph.edges.flatMap((edge) => {
    const [from, to] = [standsFor.get(edge.from), standsFor.get(edge.to)];
    if (!from || from !== to)
      return { ...edge, from: from?.key ?? edge.from, to: to?.key ?? edge.to };
    if (isFaulty(edge)) from.faults = (from.faults ?? 0) + 1;
    return [];
  });
  return { nodes, edges: merged(edges) };
}
