import { dnsSubdomain, labelValue, qualifiedName } from '../../../core/base/formats.ts';
import { memoByObject } from '../../../core/base/memo.ts';
import { parseQuantity } from '../../../core/base/quantity.ts';
import { TAINT_EFFECTS } from '../../../core/base/well-known.ts';
import { count, listOf, quoted } from '../../../core/base/wording.ts';
import {
  type ClusterModel,
  HOSTNAME,
  MOST_NODES,
  type NodePool,
} from '../../../core/scheduling/cluster.ts';
import { formatTaint } from '../../../core/scheduling/node-rules.ts';

/** A pool as it is typed. */
export interface PoolDraft {
  /** Its name when editing began, which the running pods know it by. */
  origin: string;
  name: string;
  /** Absent for a single node. */
  count?: string;
  zones: readonly string[];
  cpu: string;
  memory: string;
  pods: string;
  /** These three hold `key=value`, and a taint ends in `:Effect`. */
  resources: readonly string[];
  labels: readonly string[];
  taints: readonly string[];
  cordoned: boolean;
}

export type Faults = Partial<Record<keyof PoolDraft, string>>;

const toPairs = (map: object) => Object.entries(map).map(([key, value]) => `${key}=${value}`);

function splitPair(text: string): [string, string] {
  const [key = '', ...rest] = text.split('=');
  return [key.trim(), rest.join('=').trim()];
}

function parseTaint(text: string) {
  const [pair = '', effect = ''] = text.split(':');
  const [key, value] = splitPair(pair);
  return { key, value: value || undefined, effect };
}

export function toDraft(pool: NodePool): PoolDraft {
  const { cpu = '0', memory = '0', pods = '0', ...resources } = pool.allocatable;
  return {
    origin: pool.name,
    name: pool.name,
    count: pool.count?.toString(),
    zones: pool.zones ?? [],
    cpu,
    memory,
    pods,
    resources: toPairs(resources),
    labels: toPairs(pool.labels),
    taints: pool.taints.map(formatTaint),
    cordoned: pool.cordoned ?? false,
  };
}

function toPool({ name, count: typed, zones, cpu, memory, pods, ...draft }: PoolDraft): NodePool {
  return {
    name,
    ...(typed !== undefined && { count: Number(typed), zones }),
    labels: Object.fromEntries(draft.labels.map(splitPair)),
    taints: draft.taints.map(parseTaint),
    allocatable: { ...Object.fromEntries(draft.resources.map(splitPair)), cpu, memory, pods },
    cordoned: draft.cordoned,
  };
}

/** The labels that repeat the name of a pool or node follow it. */
export function changed(draft: PoolDraft, changes: Partial<PoolDraft>): PoolDraft {
  const { name = draft.name } = changes;
  const follow = (label: string) => {
    const key = ['pool', HOSTNAME].find((one) => label === `${one}=${draft.name}`);
    return key ? `${key}=${name}` : label;
  };
  return { ...draft, labels: draft.labels.map(follow), ...changes };
}

/** Running pods follow a node that is renamed, and leave with one that is removed. */
export function toCluster(original: ClusterModel, drafts: readonly PoolDraft[]): ClusterModel {
  const names = new Map(drafts.map(({ origin, name }) => [origin, name]));
  const pods = original.pods
    ?.map((group) => ({ ...group, nodes: group.nodes.flatMap((node) => names.get(node) ?? []) }))
    .filter(({ nodes }) => nodes.length > 0);
  return { ...original, name: 'Edited cluster', pools: drafts.map(toPool), pods };
}

function quantityFault(text: string): string | undefined {
  const quantity = parseQuantity(text);
  return quantity && quantity.nanos >= 0n ? undefined : 'Use an amount such as 4, 500m or 16Gi.';
}

function taintFault(text: string): string | undefined {
  const { key, value = '', effect } = parseTaint(text);
  const ending = `End it with ${listOf(TAINT_EFFECTS.map((one) => `:${one}`))}.`;
  return TAINT_EFFECTS.includes(effect) ? (qualifiedName(key) ?? labelValue(value)) : ending;
}

const pairFault = (valueFault: (value: string) => string | undefined) => (text: string) => {
  const [key, value] = splitPair(text);
  return qualifiedName(key) ?? valueFault(value);
};

function firstFault(texts: readonly string[], faultOf: (text: string) => string | undefined) {
  const wrong = texts.find(faultOf);
  return wrong === undefined ? undefined : `${quoted(wrong)}: ${faultOf(wrong)}`;
}

function nameFault({ name, count: size }: PoolDraft): string | undefined {
  if (!name.trim()) return 'Give it a name.';
  // The name of a pool's node is also the value of its hostname label.
  return (
    dnsSubdomain(name) ??
    (size === undefined ? undefined : labelValue(`${name}-${Number(size) || 0}`))
  );
}

const ownFaults = memoByObject((draft: PoolDraft): Faults => ({
  name: nameFault(draft),
  count: /^\d{1,9}$/.test(draft.count ?? '1') ? undefined : 'Use a whole number.',
  zones: firstFault(draft.zones, labelValue),
  cpu: quantityFault(draft.cpu),
  memory: quantityFault(draft.memory),
  pods: quantityFault(draft.pods),
  resources: firstFault(draft.resources, pairFault(quantityFault)),
  // One that only repeats a faulty name is mended with it.
  labels: nameFault(draft) ? undefined : firstFault(draft.labels, pairFault(labelValue)),
  taints: firstFault(draft.taints, taintFault),
}));

/** For each pool, what is wrong with it, field by field. */
export function faultsOf(drafts: readonly PoolDraft[]): Faults[] {
  const names = new Set<string>();
  const pools = new Map(drafts.map(({ name, count: size }) => [name, Number(size)]));
  let nodes = 0;
  return drafts.map((draft) => {
    const faults = { ...ownFaults(draft) };
    if (names.has(draft.name)) faults.name ??= 'Another pool or node has this name.';
    names.add(draft.name);
    const [, pool = '', number] = /^(.+)-([1-9]\d*)$/.exec(draft.name) ?? [];
    if (draft.count === undefined && Number(number) <= (pools.get(pool) ?? 0)) {
      faults.name ??= `The pool ${pool} has a node of this name.`;
    }
    nodes += Number(draft.count ?? 1) || 0;
    if (nodes > MOST_NODES)
      faults.count ??= `A cluster holds at most ${count(MOST_NODES, 'node')}.`;
    return faults;
  });
}
