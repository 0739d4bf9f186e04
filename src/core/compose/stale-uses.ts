// What still uses a name that was changed, and the edits that bring it up to date.
import type { Intent } from '../base/intent.ts';
import { itemPathsAt, type JsonObject, stringAt, valueAt } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { PREFERRED, REQUIRED } from '../base/well-known.ts';
import { isKruise } from '../schema/kruise-group.ts';
import { type Reference, referencesOf } from '../schema/references.ts';
import { labelTexts, splitLabel } from './labels.ts';
import { namespaceOf } from './names.ts';
import {
  containerPaths,
  inTemplate,
  mountPaths,
  placesAt,
  portUses,
  volumeUses,
} from './pod-places.ts';
import { type Name, namesIn, type Rename, stillHolds, type Subject } from './renames.ts';
import { selectorPath, workloadKindOf } from './workloads.ts';

const NAME = ['metadata', 'name'];
const NAMESPACE = ['metadata', 'namespace'];

/** The renamed object, which answers to its old names and labels too. */
class Owner {
  readonly object: JsonObject;
  readonly #names: Set<unknown>;
  readonly #labels: Set<unknown>;
  readonly #neighbours: JsonObject[];

  constructor(object: JsonObject, renames: readonly Rename[], all: readonly JsonObject[]) {
    this.object = object;
    this.#neighbours = all.filter((one) => one !== object && this.isBeside(one));
    const everUsed = (subject: Subject) => [
      ...namesIn(object, subject),
      ...renames.filter((one) => one.subject === subject).map(({ from }) => from),
    ];
    // A name that another object has, as after duplicating, means that one.
    const taken = this.#neighbours
      .filter(({ kind }) => kind === object.kind)
      .map((one) => valueAt(one, NAME));
    this.#names = new Set(everUsed('object').filter((name) => !taken.includes(name)));
    this.#labels = new Set(everUsed('podLabel'));
  }

  isBeside(other: JsonObject): boolean {
    return namespaceOf(other) === namespaceOf(this.object);
  }

  answersTo(name: Name): boolean {
    return this.#names.has(name);
  }

  referencesIn(user: JsonObject): Reference[] {
    return referencesOf(user).filter(({ kind, name, namespace, holder }) => {
      if (kind !== this.object.kind || !this.answersTo(name)) return false;
      if (holder.apiVersion && isKruise(holder) !== isKruise(this.object)) return false;
      return (
        kind === 'ClusterRole' || (namespace ?? namespaceOf(user)) === namespaceOf(this.object)
      );
    });
  }

  /** Whether the labels at a place select its pods, and no others that go by the old name. */
  isAloneSelected(user: JsonObject, selector: Path, { subject, from }: Rename): boolean {
    const wanted = this.isBeside(user) ? labelTexts(user, selector) : [];
    if (wanted.length === 0 || !wanted.every((label) => this.#labels.has(label))) return false;
    return !this.#neighbours.some((other) => {
      const labels = namesIn(other, 'podLabel');
      return (
        wanted.every((label) => labels.includes(label)) && namesIn(other, subject).includes(from)
      );
    });
  }
}

const POD_SELECTORS = [
  'topologySpreadConstraints.*',
  ...['podAffinity', 'podAntiAffinity'].flatMap((key) => [
    `affinity.${key}.${REQUIRED}.*`,
    `affinity.${key}.${PREFERRED}.*.podAffinityTerm`,
  ]),
];

const IN_POLICY = ['spec', 'spec.ingress.*.from.*', 'spec.egress.*.to.*'];

/** Where an object picks pods of its own namespace by their labels. */
function podSelectors(user: JsonObject): Path[] {
  const staysHome = (path: Path) =>
    ['namespaces', 'namespaceSelector'].every((key) => !valueAt(user, [...path, key]));
  const labelsIn = (holders: Path[], key: string) =>
    holders.filter(staysHome).map((path) => [...path, key, 'matchLabels']);

  if (user.kind === 'Service') return [['spec', 'selector']];
  if (user.kind === 'PodDisruptionBudget') return labelsIn([['spec']], 'selector');
  if (user.kind === 'NetworkPolicy') return labelsIn(placesAt(user, [], IN_POLICY), 'podSelector');
  return labelsIn(placesAt(user, inTemplate(user, 'spec'), POD_SELECTORS), 'labelSelector');
}

type Update = (user: JsonObject, rename: Rename, owner: Owner) => Intent[];

/** Of the places that `find` gives, those that hold the old name get the new one. */
function replacing(find: (...args: Parameters<Update>) => Path[]): Update {
  return (user, rename, owner) =>
    find(user, rename, owner)
      .filter((path) => valueAt(user, path) === rename.from)
      .map((path) => ({ op: 'set', path, value: rename.to }));
}

const updateName = replacing((user, { from }, owner) => {
  if (owner.object.kind !== 'Namespace')
    return owner.referencesIn(user).map(({ path, nameKey }) => [...path, nameKey]);
  const stated = referencesOf(user).map(({ path }) => [...path, 'namespace']);
  return owner.answersTo(from) ? [NAMESPACE, ...stated] : [];
});

/** A volume that lists no items has a file for each key, which a mount may pick. */
function subPathsOf(user: JsonObject, { path, holder }: Reference): Path[] {
  const at = path.indexOf('volumes');
  if (at < 0 || holder.items || String(path.at(-1)).endsWith('Ref')) return [];
  const volume = stringAt(user, [...path.slice(0, at + 2), 'name']) ?? '';
  return mountPaths(user, volume).map((mount) => [...mount, 'subPath']);
}

const updateDataKey = replacing((user, _rename, owner) =>
  owner
    .referencesIn(user)
    .flatMap((reference) => [
      ...placesAt(user, reference.path, ['key', 'items.*.key']),
      ...subPathsOf(user, reference),
    ]),
);

const updateServicePort: Update = (user, { from, to }, owner) =>
  owner.referencesIn(user).flatMap(({ path }): Intent[] => {
    const keyFor = (port: Name) => (typeof port === 'number' ? 'number' : 'name');
    const at = [...path, 'port', keyFor(from)];
    const fits = valueAt(user, at) === from && keyFor(from) === keyFor(to);
    return fits ? [{ op: 'set', path: at, value: to }] : [];
  });

const updatePortUses = replacing((user, rename, owner) => {
  if (user === owner.object) return containerPaths(user).flatMap((one) => portUses(user, one));
  const isGuarded =
    user.kind === 'NetworkPolicy' &&
    owner.isAloneSelected(user, ['spec', 'podSelector', 'matchLabels'], rename);
  return isGuarded ? placesAt(user, ['spec'], ['ingress.*.ports.*.port']) : [];
});

const updatePodPort: Update = (user, rename, owner) => {
  if (user.kind !== 'Service') return updatePortUses(user, rename, owner);
  if (!owner.isAloneSelected(user, ['spec', 'selector'], rename)) return [];
  // With no target, a Service sends to its own port's number.
  const targetOf = (port: Path) =>
    valueAt(user, [...port, 'targetPort']) ?? valueAt(user, [...port, 'port']);
  return itemPathsAt(user, ['spec', 'ports'])
    .filter((port) => targetOf(port) === rename.from)
    .map((port) => ({ op: 'set', path: [...port, 'targetPort'], value: rename.to }));
};

const updatePodLabel: Update = (user, rename, owner) => {
  const [oldKey] = splitLabel(String(rename.from));
  const [key, value] = splitLabel(String(rename.to));
  const kind = user === owner.object ? workloadKindOf(user) : undefined;
  const own = kind && selectorPath(kind);
  const others = podSelectors(user).filter((path) => owner.isAloneSelected(user, path, rename));
  return (own ? [own, ...others] : others)
    .filter((path) => labelTexts(user, path).includes(String(rename.from)))
    .flatMap((path): Intent[] => {
      const set: Intent = { op: 'set', path: [...path, key], value };
      if (key === oldKey) return [set];
      const old = [...path, oldKey];
      const isTaken = valueAt(user, set.path) !== undefined;
      return [isTaken ? { op: 'remove', path: old } : { op: 'rename', path: old, key }, set];
    });
};

const UPDATES: Record<Subject, Update> = {
  object: updateName,
  dataKey: updateDataKey,
  servicePort: updateServicePort,
  podPort: updatePodPort,
  podLabel: updatePodLabel,
  volume: replacing((user, _rename, owner) => (user === owner.object ? volumeUses(user) : [])),
};

export interface StaleUse<T> {
  user: T;
  rename: Rename;
  intents: Intent[];
}

/** What among `all`, which includes the renamed `object`, still goes by its old names. */
export function staleUses<T extends { value: JsonObject }>(
  object: JsonObject,
  renames: readonly Rename[],
  all: readonly T[],
): StaleUse<T>[] {
  const current = renames.filter((rename) => stillHolds(rename, object));
  const values = all.map(({ value }) => value);
  const owner = new Owner(object, current, values);
  return current.flatMap((rename) =>
    all.flatMap((user) => {
      const intents = UPDATES[rename.subject](user.value, rename, owner);
      return intents.length > 0 ? [{ user, rename, intents }] : [];
    }),
  );
}
