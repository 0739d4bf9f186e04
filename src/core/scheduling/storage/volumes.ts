import { append, removeOne } from '../../base/collections.ts';
import { own } from '../../base/json.ts';
import { selects } from '../../base/selectors.ts';
import { quoted } from '../../base/wording.ts';
import type { NodeSelectorTerm } from '../../schema/generated/types.ts';
import { amountOf } from '../amounts.ts';
import { type ClaimUse, type ClusterNode, type Footprint, ZONE } from '../cluster.ts';
import { matchesTerm } from '../node-rules.ts';
import {
  type Claim,
  claimKey,
  isShareable,
  type KnownVolume,
  PLACE_LABELS,
  type Storage,
  type Volume,
  type VolumeClass,
} from './storage.ts';

/** What a claim asks of a node. */
export type Need =
  /** Nothing is known of it. */
  | { type: 'unknown' }
  | { type: 'refused'; summary: string; message: string }
  | { type: 'bound'; volume: Volume }
  /** It takes one of `candidates`, or else a volume that `maker` makes. */
  | { type: 'open'; claim: Claim; candidates: KnownVolume[]; maker?: VolumeClass };

interface User {
  pod: Footprint;
  node: ClusterNode;
}

/** Where the cluster's classes are not known: a disk in the zone of its first pod, as in most clouds. */
const USUAL_CLASS: VolumeClass = { waitsForPod: true, provisions: true, attaches: true };

const meetsAny = (node: ClusterNode, terms: readonly NodeSelectorTerm[] | undefined) =>
  !terms || terms.some((term) => matchesTerm(node, term));

// Matches CheckNodeAffinity and VolumeZone, which lets through a node that has no zone or region.
export function reaches(node: ClusterNode, { terms, places = [] }: Volume): boolean {
  const isInPlaces = () =>
    places.every(({ key, values }) =>
      values.includes(own(node.labels, key) ?? own(node.labels, PLACE_LABELS[key] ?? key) ?? ''),
    ) || !Object.keys(PLACE_LABELS).some((key) => own(node.labels, key));
  return meetsAny(node, terms) && isInPlaces();
}

/** The volume that an unbound claim would get for a pod on `node`. */
export function volumeOn(node: ClusterNode, need: Need & { type: 'open' }): Volume | undefined {
  const { claim, candidates, maker } = need;
  if (claim.selectedNode && claim.selectedNode !== node.name) return undefined;
  const existing = candidates.find((volume) => reaches(node, volume));
  if (existing || !maker || !meetsAny(node, maker.terms)) return existing;
  const isDisk = maker.attaches && !isShareable(claim.accessModes);
  const matchExpressions = (maker.topology ?? (isDisk ? [ZONE] : [])).flatMap((key) => {
    const value = own(node.labels, key);
    return value === undefined ? [] : [{ key, operator: 'In', values: [value] }];
  });
  return {
    terms: matchExpressions.length > 0 ? [{ matchExpressions }] : maker.terms,
    isExclusive: isDisk,
  };
}

// Matches FindMatchingVolume.
function suits(volume: KnownVolume, claim: Claim): boolean {
  return (
    volume.size >= amountOf('storage', claim.resources.requests?.storage) &&
    volume.volumeMode === (claim.volumeMode ?? 'Filesystem') &&
    (claim.accessModes ?? []).every((mode) => volume.accessModes.includes(mode)) &&
    (!claim.selector || selects(claim.selector, volume.labels))
  );
}

/** Which claims have volumes, and which pods use them. A claim keeps its volume when its pods go. */
export class Volumes {
  private readonly storage: Storage;
  private readonly bound = new Map<string, Volume>();
  private readonly taken = new Set<Volume>();
  /** In the order in which they came, so the first is on the node that has the volume attached. */
  private users = new Map<string, User[]>();

  constructor(storage: Storage) {
    this.storage = storage;
  }

  claimOf({ namespace }: Footprint, { name, madeFor, template }: ClaimUse): Claim | undefined {
    const made = madeFor && (template ?? { accessModes: ['ReadWriteOnce'], resources: {} });
    return this.storage.claims.get(claimKey(namespace, name)) ?? made;
  }

  usersOf({ namespace }: Footprint, { name }: ClaimUse): readonly User[] {
    return this.users.get(claimKey(namespace, name)) ?? [];
  }

  needOf(pod: Footprint, use: ClaimUse): Need {
    const key = claimKey(pod.namespace, use.name);
    const claim = this.claimOf(pod, use);
    const volume = this.bound.get(key) ?? this.storage.volumes.get(claim?.volumeName ?? '');
    if (volume) return { type: 'bound', volume };
    if (claim && !claim.volumeName) return this.unboundNeed(key, use.name, claim);
    if (claim || !this.storage.hasAllClaims) return { type: 'unknown' };
    const message = `There is no claim ${quoted(use.name)} in the namespace ${pod.namespace}.`;
    return { type: 'refused', summary: 'No such claim', message };
  }

  /** The claim that keeps a pod from starting on `node`, because another node has its disk. */
  heldElsewhere(pod: Footprint, node: ClusterNode) {
    for (const use of pod.claims ?? []) {
      const [holder] = this.usersOf(pod, use);
      const need = holder && holder.node !== node ? this.needOf(pod, use) : undefined;
      if (holder && need?.type === 'bound' && need.volume.isExclusive) return { use, holder };
    }
    return undefined;
  }

  /** Whether a claim's volume is made at once, in one of several places, without regard to its pod. */
  isMadeBlindly(pod: Footprint, use: ClaimUse): boolean {
    const { classes, defaultClass } = this.storage;
    const claim = this.claimOf(pod, use);
    if (!claim || claim.isLive || claim.volumeName || isShareable(claim.accessModes)) return false;
    const maker = classes.get(claim.storageClassName ?? defaultClass ?? '');
    const places = maker?.terms?.flatMap(({ matchExpressions }) => matchExpressions?.[0]?.values);
    const isTied = maker?.attaches && maker.topology?.length !== 0 && places?.length !== 1;
    return Boolean(isTied && maker?.provisions && !maker.waitsForPod);
  }

  use(pod: Footprint, node: ClusterNode): void {
    for (const use of pod.claims ?? []) {
      const key = claimKey(pod.namespace, use.name);
      const need = this.needOf(pod, use);
      const volume =
        need.type === 'open' ? volumeOn(node, need) : need.type === 'bound' && need.volume;
      if (volume) {
        this.bound.set(key, volume);
        this.taken.add(volume);
      }
      const users = this.users.get(key) ?? [];
      const neighbour = users.findLastIndex((user) => user.node === node);
      if (neighbour < 0) append(this.users, key, { pod, node });
      else users.splice(neighbour + 1, 0, { pod, node });
    }
  }

  release(pod: Footprint, node: ClusterNode): void {
    for (const { name } of pod.claims ?? []) {
      const users = this.users.get(claimKey(pod.namespace, name)) ?? [];
      removeOne(users, (user) => user.pod === pod && user.node === node);
    }
  }

  /** For a trial that takes pods away and puts them back, which must not hand their disks to others. */
  keepingAttachments<T>(trial: () => T): T {
    const users = new Map([...this.users].map(([key, list]) => [key, [...list]]));
    const result = trial();
    this.users = users;
    return result;
  }

  private unboundNeed(key: string, name: string, claim: Claim): Need {
    const { classes, defaultClass, hasAllClasses, unclaimed } = this.storage;
    const className = claim.storageClassName ?? defaultClass;
    const free = (unclaimed.get(className ?? '') ?? []).filter(
      (volume) => !this.taken.has(volume) && suits(volume, claim),
    );
    const reserved = free.find(({ reservedFor }) => reservedFor === key);
    if (reserved) return { type: 'bound', volume: reserved };
    const candidates = free.filter(({ reservedFor }) => !reservedFor);

    const isUnknown = !hasAllClasses && className !== '' && candidates.length === 0;
    const found = classes.get(className ?? '') ?? (isUnknown ? USUAL_CLASS : undefined);
    const maker = found?.provisions ? found : undefined;
    if (found?.waitsForPod) return { type: 'open', claim, candidates, maker };
    if (candidates[0]) return { type: 'bound', volume: candidates[0] };
    if (maker && !claim.isLive) return { type: 'open', claim, candidates, maker };
    if (!hasAllClasses && !found && !claim.isLive) return { type: 'unknown' };

    const why = maker
      ? `its class ${className} has not made one`
      : found
        ? 'none that is free suits it'
        : className
          ? `there is no class ${quoted(className)}`
          : 'it has no class to make one';
    const message = `The claim ${quoted(name)} has no volume, and ${why}.`;
    return { type: 'refused', summary: 'Unbound claim', message };
  }
}
