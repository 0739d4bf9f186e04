import { append, groupBy, NOTHING, sum } from '../base/collections.ts';
import { type JsonObject, mapOf, valueAt } from '../base/json.ts';
import { remembered } from '../base/memo.ts';
import { type Labels, type Selector, selects } from '../base/selectors.ts';
import { NAMESPACE_NAME } from '../base/well-known.ts';
import { decodeAs } from '../schema/decode-as.ts';
import { asWritten, type Member, podLabels } from './member.ts';
import {
  type Address,
  type ObjectReference,
  type PodsReference,
  type Reference,
} from './reference.ts';

export interface Use {
  user: Member;
  reference: ObjectReference | PodsReference;
}

/** An object, or the address of one that is not here. */
export type Used = Member | ObjectReference;

export type PodQuery = Pick<PodsReference, 'selector' | 'namespaces' | 'namespaceSelector' | 'of'>;

/** What a selector goes by: the labels of a workload's pods, or else the object's own. */
const labelsOf = (member: Member): Labels =>
  member.pod
    ? podLabels(member)
    : (mapOf(valueAt(member.written, ['metadata', 'labels'])) as Labels);

/** Workloads, by the labels of their pods. */
class Workloads {
  readonly all: readonly Member[];
  #byLabel: Map<string, Map<string, Member[]>> | undefined;
  #byName: Map<string, Member[]> | undefined;

  constructor(all: readonly Member[]) {
    this.all = all;
  }

  named(name: string): Member | undefined {
    return (this.#byName ??= groupBy(this.all, (one) => one.name)).get(name)?.at(-1);
  }

  /** By the value that they have for a label. */
  labelled(key: string): ReadonlyMap<string, readonly Member[]> | undefined {
    if (!this.#byLabel) {
      this.#byLabel = new Map();
      for (const member of this.all) {
        const labels = labelsOf(member);
        for (const label in labels) {
          const byValue = remembered(this.#byLabel, label, () => new Map<string, Member[]>());
          append(byValue, labels[label] ?? '', member);
        }
      }
    }
    return this.#byLabel.get(key);
  }

  /** Lists that together hold those that meet the selector's rarest requirement. */
  candidates({ matchLabels, matchExpressions = NOTHING }: Selector): Iterable<readonly Member[]> {
    let rarest = this.all;
    for (const key in matchLabels) {
      const having = this.labelled(key)?.get(matchLabels[key] ?? '') ?? NOTHING;
      if (having.length < rarest.length) rarest = having;
    }
    for (const { key, operator, values } of matchExpressions) {
      const byValue = this.labelled(key);
      const lists = [...new Set(values)].map((value) => byValue?.get(value) ?? NOTHING);
      if (operator === 'In' && sum(lists, ({ length }) => length) < rarest.length) return lists;
      if (operator === 'Exists' && rarest === this.all) return byValue?.values() ?? NOTHING;
    }
    return [rarest];
  }
}

interface UseIndex {
  byKey: Map<string, Use[]>;
  /** Selectors, by the rarest label that they ask for. */
  byLabel: Map<string | undefined, Use[]>;
}

const homeOf = ({ group, namespace }: Omit<Address, 'name'>) => `${group}/${namespace}`;
const byHome = (all: readonly Member[]) => groupBy(all, homeOf);

const NO_WORKLOADS = new Workloads([]);

/** The objects of one target, indexed so that no question about them reads them all. */
export class ReferenceIndex {
  readonly members: readonly Member[];
  readonly #byKey: Map<string, Member[]>;
  readonly #everywhere: Workloads;
  #services: Workloads | undefined;
  #made: Map<string, ObjectReference[]> | undefined;
  #byNamespace: Map<string, Workloads> | undefined;
  readonly #uses = new Map<string | undefined, UseIndex>();
  readonly #byKind: Map<string, Member[]>;
  readonly #alike = new Map<Member[], Map<string, Member[]>>();

  constructor(members: readonly Member[]) {
    this.members = members;
    this.#byKey = groupBy(members, ({ key }) => key);
    this.#byKind = groupBy(members, ({ kind }) => kind);
    this.#everywhere = new Workloads(members.filter(({ pod }) => pod));
  }

  /** More than one only where an object is defined twice. */
  withKey(key: string): readonly Member[] {
    return this.#byKey.get(key) ?? NOTHING;
  }

  /** The objects of an address's kind in its namespace. It is the same list each time. */
  alike(address: Omit<Address, 'name'>): readonly Member[] {
    const all = this.#byKind.get(address.kind);
    if (!all) return NOTHING;
    return remembered(this.#alike, all, byHome).get(homeOf(address)) ?? NOTHING;
  }

  /** The references through which objects here make others, such as Secrets, in a namespace. */
  madeIn(namespace: string): readonly ObjectReference[] {
    this.#made ??= groupBy(
      this.members
        .filter(({ isBuiltIn }) => !isBuiltIn)
        .flatMap(({ references }) => references)
        .filter((one): one is ObjectReference => 'isMade' in one),
      (one) => one.namespace,
    );
    return this.#made.get(namespace) ?? NOTHING;
  }

  workloadsIn(namespace: string | undefined): Workloads {
    this.#byNamespace ??= new Map(
      Array.from(
        groupBy(this.#everywhere.all, (one) => one.namespace),
        ([name, all]) => [name, new Workloads(all)],
      ),
    );
    return this.#byNamespace.get(namespace ?? '') ?? NO_WORKLOADS;
  }

  /** Whether pods with these labels, in this namespace, are among those asked for. */
  matches(query: PodQuery, namespace: string, labels: Labels, of?: string): boolean {
    if (query.of !== of || !selects(query.selector, labels)) return false;
    if (query.namespaces.includes(namespace)) return true;
    if (!query.namespaceSelector) return false;
    const [home] = this.withKey(`/Namespace//${namespace}`);
    const own = decodeAs('ObjectMeta', home?.written.metadata).labels;
    return selects(query.namespaceSelector, { ...own, [NAMESPACE_NAME]: namespace });
  }

  /** The first `most` workloads whose pods match. */
  selected(query: PodQuery, most = Infinity): Member[] {
    const { namespaces, namespaceSelector, selector, of } = query;
    const isWide = namespaceSelector || namespaces.length > 1;
    const workloads = of
      ? (this.#services ??= new Workloads(
          (this.#byKind.get(of) ?? NOTHING).filter(({ group }) => !group),
        ))
      : isWide
        ? this.#everywhere
        : this.workloadsIn(namespaces[0]);
    const found: Member[] = [];
    for (const list of workloads.candidates(selector))
      for (const one of list)
        if (this.matches(query, one.namespace, labelsOf(one), of) && found.push(one) >= most)
          return found;
    return found;
  }

  /** The objects here that a reference means; for a part, those that should have it. */
  targetsOf(user: Member, reference: Reference, most?: number): readonly Member[] {
    if (reference.to === 'object') return this.withKey(reference.key);
    if (reference.to === 'pods') return this.selected(reference, most);
    const { via } = reference;
    if (via?.[0] && !via[1]) return this.targetsOf(user, via[0], most);
    return via?.flatMap((one) => this.targetsOf(user, one, most)) ?? [user];
  }

  /** What names an object or selects its pods, among all objects or those of one kind. */
  usesOf(member: Used, kind?: string): readonly Use[] {
    if (kind && !this.#byKind.has(kind)) return NOTHING;
    const { byKey, byLabel } = remembered(this.#uses, kind, () => this.#indexUses(kind));
    const naming = byKey.get(member.key) ?? NOTHING;
    if ('to' in member || byLabel.size === 0) return naming;
    const of = member.pod ? undefined : member.kind;
    if (of !== undefined && (of !== 'Service' || member.group)) return naming;
    const labels = labelsOf(member);
    const selecting = [undefined, ...Object.entries(labels).map((label) => label.join('='))]
      .flatMap((label) => byLabel.get(label) ?? [])
      .filter(
        ({ reference }) =>
          reference.to === 'pods' && this.matches(reference, member.namespace, labels, of),
      );
    return [...naming, ...selecting];
  }

  #indexUses(kind: string | undefined): UseIndex {
    const uses: UseIndex = { byKey: new Map(), byLabel: new Map() };
    const having = ([key, value]: [string, string]) =>
      this.#everywhere.labelled(key)?.get(value)?.length ?? 0;
    for (const user of kind ? (this.#byKind.get(kind) ?? NOTHING) : this.members) {
      for (const reference of user.references) {
        if (reference.to === 'object') append(uses.byKey, reference.key, { user, reference });
        if (reference.to !== 'pods') continue;
        const wanted = Object.entries(reference.selector.matchLabels ?? {});
        const [rarest] = wanted.sort((a, b) => having(a) - having(b));
        append(uses.byLabel, rarest?.join('='), { user, reference });
      }
    }
    return uses;
  }
}

export const indexOf = (objects: readonly JsonObject[]) =>
  new ReferenceIndex(objects.map(asWritten));
