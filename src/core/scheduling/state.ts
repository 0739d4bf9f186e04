import { addTo, append, removeOne, sum } from '../base/collections.ts';
import { remembered } from '../base/memo.ts';
import { type Labels, requirementsOf, type Selector, selects } from '../base/selectors.ts';
import { NAMESPACE_NAME } from '../base/well-known.ts';
import type { PodAffinityTerm } from '../schema/generated/types.ts';
import { toTotals } from './amounts.ts';
import type { ClusterNode, Footprint, HostPort, PodRule } from './cluster.ts';
import { Tally, type Topology, topologyOf } from './domains.ts';
import { CLOSED } from './node-rules.ts';
import type { Storage } from './storage/storage.ts';
import { Volumes } from './storage/volumes.ts';

export interface NodeState extends ClusterNode {
  index: number;
  down: boolean;
  capacity: ReadonlyMap<string, number>;
  /** Includes `pods`, their number. */
  requested: Map<string, number>;
  assumed: Map<string, number>;
  ports: { port: HostPort; holder: Footprint }[];
}

/** Pods that are alike, and the node of each. */
export interface Residents {
  pod: Footprint;
  nodes: NodeState[];
}

export interface HeldRule {
  rule: PodRule;
  holders: Residents;
}

/** The index entry for selectors that ask for no particular label value. */
const ANY = '';

const entriesFor = (labels: Labels) => [
  ANY,
  ...Object.entries(labels).map(([key, value]) => `${key}=${value}`),
];

function count({ requests, assumed }: Footprint, node: NodeState, sign: number): void {
  addTo(node.requested, 'pods', sign);
  for (const name in requests) addTo(node.requested, name, sign * (requests[name] ?? 0));
  for (const name in assumed) addTo(node.assumed, name, sign * (assumed[name] ?? 0));
}

/** The nodes and the pods on them, indexed by label so that no rule has to look at every pod. */
export class ClusterState {
  readonly nodes: readonly NodeState[];
  readonly volumes: Volumes;
  private readonly nodesByName: ReadonlyMap<string, NodeState>;
  private readonly namespaces: ReadonlyMap<string, Labels>;
  private readonly topologies = new Map<string, Topology>();
  private readonly residents = new Map<Footprint, Residents>();
  private readonly residentsByLabel = new Map<string, Residents[]>();
  private readonly rulesByLabel = new Map<string, HeldRule[]>();

  constructor(
    nodes: readonly ClusterNode[],
    namespaces: ReadonlyMap<string, Labels>,
    storage: Storage,
  ) {
    this.volumes = new Volumes(storage);
    this.namespaces = namespaces;
    this.nodes = nodes.map(({ name, labels, taints, allocatable, cordoned }, index) => ({
      name,
      labels,
      taints,
      allocatable,
      cordoned,
      index,
      down: false,
      capacity: toTotals(allocatable),
      requested: new Map(),
      assumed: new Map(),
      ports: [],
    }));
    this.nodesByName = new Map(this.nodes.map((node) => [node.name, node]));
  }

  nodeNamed(name: string): NodeState | undefined {
    return this.nodesByName.get(name);
  }

  /** A new count, at zero, by the values of a node label. */
  tally(topologyKey: string): Tally {
    return new Tally(
      remembered(this.topologies, topologyKey, (key) => topologyOf(this.nodes, key)),
    );
  }

  bind(pod: Footprint, node: NodeState): void {
    (this.residents.get(pod) ?? this.register(pod)).nodes.push(node);
    count(pod, node, 1);
    for (const port of pod.ports) node.ports.push({ port, holder: pod });
    this.volumes.use(pod, node);
  }

  unbind(pod: Footprint, node: NodeState): void {
    removeOne(this.residents.get(pod)?.nodes ?? [], (one) => one === node);
    count(pod, node, -1);
    for (const port of pod.ports) removeOne(node.ports, (held) => held.port === port);
    this.volumes.release(pod, node);
  }

  takeDown(node: NodeState): void {
    node.down = true;
    node.taints = [...node.taints, CLOSED];
  }

  /** Whether a term that `holder` has on its node is about `pod`. Matches AffinityTerm.Matches. */
  reaches(term: Partial<PodAffinityTerm>, holder: Footprint, pod: Footprint): boolean {
    const { labelSelector, namespaces, namespaceSelector } = term;
    if (!selects(labelSelector, pod.labels)) return false;
    if (!namespaces?.length && !namespaceSelector) return pod.namespace === holder.namespace;
    if (namespaces?.includes(pod.namespace)) return true;
    const labels = this.namespaces.get(pod.namespace);
    return selects(namespaceSelector, { ...labels, [NAMESPACE_NAME]: pod.namespace });
  }

  /**
   * Whether a term of the incoming pod is about `pod`. The scheduler also tries its namespaceSelector
   * on no labels at all, so one with only NotIn and DoesNotExist takes every namespace.
   */
  isAbout(term: Partial<PodAffinityTerm>, incoming: Footprint, pod: Footprint): boolean {
    return selects(term.namespaceSelector, {})
      ? selects(term.labelSelector, pod.labels)
      : this.reaches(term, incoming, pod);
  }

  /** The pods on nodes that a term of `owner` is about. */
  residentsFor(term: Partial<PodAffinityTerm>, owner: Footprint): Residents[] {
    return this.narrowestEntries(term.labelSelector, this.residentsByLabel)
      .flatMap((entry) => this.residentsByLabel.get(entry) ?? [])
      .filter(({ pod, nodes }) => nodes.length > 0 && this.isAbout(term, owner, pod));
  }

  /** The rules of pods on nodes that are about `pod`. */
  rulesAbout(pod: Footprint): HeldRule[] {
    return entriesFor(pod.labels)
      .flatMap((entry) => this.rulesByLabel.get(entry) ?? [])
      .filter(({ rule, holders }) => this.reaches(rule.term, holders.pod, pod));
  }

  private register(pod: Footprint): Residents {
    const holders: Residents = { pod, nodes: [] };
    this.residents.set(pod, holders);
    for (const entry of entriesFor(pod.labels)) append(this.residentsByLabel, entry, holders);
    for (const rule of pod.rules) {
      for (const entry of this.narrowestEntries(rule.term.labelSelector, this.rulesByLabel)) {
        append(this.rulesByLabel, entry, { rule, holders });
      }
    }
    return holders;
  }

  /** Index entries, as little used as can be, of which each pod that the selector matches has one. */
  private narrowestEntries(selector: Selector | undefined, index: Map<string, unknown[]>) {
    if (!selector) return [];
    let narrowest = { entries: [ANY], size: Infinity };
    for (const { key, operator, values } of requirementsOf(selector)) {
      if (operator !== 'In') continue;
      const entries = [...new Set(values)].map((value) => `${key}=${value}`);
      const size = sum(entries, (entry) => index.get(entry)?.length ?? 0);
      if (size < narrowest.size) narrowest = { entries, size };
    }
    return narrowest.entries;
  }
}
