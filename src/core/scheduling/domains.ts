import { own } from '../base/json.ts';
import { remembered } from '../base/memo.ts';
import type { ClusterNode } from './cluster.ts';

const NONE = -1;

/** How one label divides the nodes: each value is a domain, and has a number. */
export interface Topology {
  domainByNode: Int32Array;
  size: number;
}

export function topologyOf(nodes: readonly ClusterNode[], key: string): Topology {
  const numbers = new Map<string, number>();
  const domainByNode = Int32Array.from(nodes, ({ labels }) => {
    const value = own(labels, key);
    return value === undefined ? NONE : remembered(numbers, value, () => numbers.size);
  });
  return { domainByNode, size: numbers.size };
}

interface Numbered {
  index: number;
}

/** A total for each domain of a topology, reached through any of its nodes. */
export class Tally {
  /** Nothing has been added at a node that has the label. */
  isEmpty = true;
  private readonly domainByNode: Int32Array;
  private readonly totals: Int32Array;

  constructor({ domainByNode, size }: Topology) {
    this.domainByNode = domainByNode;
    this.totals = new Int32Array(size);
  }

  /** Nodes that lack the label share one number, which is no domain's. */
  domainOf(node: Numbered): number {
    return this.domainByNode[node.index] ?? NONE;
  }

  covers(node: Numbered): boolean {
    return this.domainOf(node) !== NONE;
  }

  at(node: Numbered): number {
    const domain = this.domainOf(node);
    return domain === NONE ? 0 : (this.totals[domain] ?? 0);
  }

  add(node: Numbered, amount: number): void {
    if (!this.covers(node)) return;
    this.totals[this.domainOf(node)] = this.at(node) + amount;
    this.isEmpty = false;
  }

  /** One node for each domain among `nodes`. */
  representatives<N extends Numbered>(nodes: readonly N[]): N[] {
    const seen = new Uint8Array(this.totals.length + 1);
    return nodes.filter((node) => {
      const slot = this.domainOf(node) - NONE;
      const isFirst = seen[slot] === 0;
      seen[slot] = 1;
      return isFirst;
    });
  }
}
