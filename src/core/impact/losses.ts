// What a removal or an update does to stored data.
import { groupBy } from '../base/collections.ts';
import {
  childOf,
  isObject,
  itemsAt,
  type Json,
  type JsonObject,
  stringAt,
  valueAt,
} from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import type { Path } from '../base/path.ts';
import { count, quoted, someOf } from '../base/wording.ts';
import { titleOf } from '../references/member.ts';
import { replicasOf } from '../scheduling/replicas.ts';
import { identityOf, isDefinition, isNamespace, nameIn, objectKey } from '../schema/identity.ts';
import { traitsOf } from '../schema/kinds.ts';
import { podTemplatePath } from '../schema/pod-template.ts';
import { groupOf } from '../schema/table.ts';
import type { Change } from '../update/changes.ts';
import { deletesWithIt, isRenderedHere } from './delivery.ts';
import type { Loss } from './impact.ts';
import type { Entry, SideTarget } from './side.ts';
import { randomPathsOf } from './stand-ins.ts';

const destroyed = (message: string, path?: Path): Loss => ({ data: 'destroyed', message, path });
const atRisk = (message: string, path?: Path): Loss => ({ data: 'at risk', message, path });

const RETENTION = ['spec', 'persistentVolumeClaimRetentionPolicy'];
const RECLAIM = ['spec', 'persistentVolumeReclaimPolicy'];
const TEMPLATES = ['spec', 'volumeClaimTemplates'];

const isCore = ({ identity }: Entry, kind: string) =>
  identity.apiVersion === 'v1' && identity.kind === kind;
const isClaim = (entry: Entry) => isCore(entry, 'PersistentVolumeClaim');
const labelOf = ({ identity }: Entry) => titleOf(identity);

const byLabel = memoByObject(({ entries }: SideTarget) => groupBy(entries, labelOf));
const byNamespace = memoByObject(({ entries }: SideTarget) =>
  groupBy(entries, ({ identity }) => identity.namespace),
);

const templatesOf = (object: JsonObject) =>
  traitsOf(object)?.hasClaims
    ? itemsAt(object, TEMPLATES).map((claim) => stringAt(claim, ['metadata', 'name']) ?? '')
    : [];

export const holdsClaims = (entry: Entry) =>
  isClaim(entry) || templatesOf(entry.written).length > 0;

/** A volume has the policy that its class had when it was made, so the old side decides. */
function isRetained({ written, owner, document, key }: Entry): boolean {
  const inCluster = (kind: string) => owner.side.options?.snapshot?.objects[kind] ?? [];
  function find(kind: string, name = '') {
    const entry = byLabel(owner).get(`${kind} ${name}`)?.[0];
    return entry?.document.stored ?? inCluster(kind).find((one) => nameIn(one) === name);
  }
  const bound = inCluster('PersistentVolumeClaim').find(
    (one) => objectKey(identityOf(one)) === key,
  );
  const { spec } = bound ?? document.stored ?? written;
  const volume = find('PersistentVolume', stringAt(spec, ['volumeName']));
  const policy =
    stringAt(volume, RECLAIM) ??
    find('StorageClass', stringAt(spec, ['storageClassName']))?.reclaimPolicy;
  return policy === 'Retain';
}

function claimLoss(claim: Entry): Loss {
  const size = stringAt(claim.written, ['spec', 'resources', 'requests', 'storage']);
  const volume = size ? `its volume of ${size}` : 'its volume';
  return isRetained(claim)
    ? atRisk(`The claim is deleted. Retain keeps ${volume}, but no claim binds it until you do.`)
    : destroyed(`The claim is deleted, and ${volume} with it, unless the cluster retains that.`);
}

function namespaceLoss({ identity, owner }: Entry): Loss {
  const inside = byNamespace(owner).get(identity.name) ?? [];
  const claims = inside.filter(holdsClaims).map(labelOf);
  const known = claims.length > 0 ? `, including the data of ${someOf(claims)}` : '';
  return destroyed(`Everything in the namespace is deleted with it${known}.`);
}

/** Operators name the storage of a database or a queue in a few common ways. */
function asksForStorage(value: Json | undefined, levels = 4): boolean {
  if (levels === 0 || typeof value !== 'object' || value === null) return false;
  return Object.entries(value).some(
    ([key, child]) =>
      (/^\w*volumeClaim(Templates?|Spec)$/i.test(key) && !!child) ||
      (/^(storage|persistence|volume)$/.test(key) && childOf(child, 'size') !== undefined) ||
      asksForStorage(child, levels - 1),
  );
}

/** What is lost when an object is deleted. */
export function lossByDeleting(entry: Entry): Loss | undefined {
  const { written, identity } = entry;
  const group = groupOf(identity.apiVersion);
  if (isClaim(entry)) return claimLoss(entry);
  if (isNamespace(identity)) return namespaceLoss(entry);
  if (identity.kind === 'CustomResourceDefinition' && group === 'apiextensions.k8s.io') {
    const kind = stringAt(written, ['spec', 'names', 'kind']) ?? 'object of its kind';
    return destroyed(`Every ${kind} in the cluster is deleted with its definition.`);
  }
  if (isCore(entry, 'PersistentVolume')) {
    return stringAt(written, RECLAIM) === 'Delete'
      ? destroyed('Its reclaim policy is Delete, so the storage goes once no claim holds it.')
      : atRisk('The storage itself stays, but no claim can reach it any more.');
  }
  if (templatesOf(written).length > 0) {
    return stringAt(written, [...RETENTION, 'whenDeleted']) === 'Delete'
      ? destroyed('Its pods’ claims are deleted with it, as whenDeleted is Delete.')
      : atRisk('Its pods’ claims stay, but only a set of this name and namespace finds them.');
  }
  if (isCore(entry, 'Secret') && randomPathsOf(entry.object).length > 0)
    return atRisk('The chart made up its values at install, and they cannot be made again.');
  if (group === 'snapshot.storage.k8s.io' && /^VolumeSnapshot(Content)?$/.test(identity.kind))
    return stringAt(written, ['spec', 'deletionPolicy']) === 'Retain'
      ? undefined
      : atRisk('The snapshot is deleted too, unless its deletion policy is Retain.');
  if (deletesWithIt(written)) {
    return isRenderedHere(entry)
      ? undefined
      : atRisk('All that it installed is deleted, with any claims. That is not rendered here.');
  }
  const isCustom = group.includes('.') && !group.endsWith('.k8s.io') && !traitsOf(written);
  return isCustom && asksForStorage(written.spec)
    ? atRisk('It asks for storage, which its operator may delete with it.')
    : undefined;
}

function ordinalsOf({ spec }: JsonObject) {
  const start = Number(valueAt(spec, ['ordinals', 'start']) ?? 0);
  return { start, end: start + replicasOf(spec) };
}

function* setLosses(before: JsonObject, after: JsonObject): Generator<Loss> {
  const [was, is] = [templatesOf(before), templatesOf(after)];
  if (was.length === 0) return;
  for (const name of was.filter((one) => !is.includes(one))) {
    const message = `The claims from template ${quoted(name)} stay, but its pods no longer get them.`;
    yield atRisk(message, TEMPLATES);
  }
  const deletes = (set: JsonObject, when: string) =>
    stringAt(set, [...RETENTION, when]) === 'Delete';
  const [from, to] = [ordinalsOf(before), ordinalsOf(after)];
  const staying = Math.max(0, Math.min(from.end, to.end) - Math.max(from.start, to.start));
  const lost = from.end - from.start - staying;
  if (lost > 0 && deletes(after, 'whenScaled')) {
    const message = `Scaling deletes the claims of ${count(lost, 'pod')}, as whenScaled is Delete.`;
    yield destroyed(message, ['spec', 'replicas']);
  }
  for (const [when, event] of [
    ['whenDeleted', 'deleting the set'],
    ['whenScaled', 'scaling down'],
  ] as const) {
    if (deletes(after, when) && !deletes(before, when))
      yield atRisk(`From now on, ${event} deletes its pods’ claims.`, [...RETENTION, when]);
  }
}

/** The claims that its pods name, and the path of the volumes. */
function claimsUsedBy(object: JsonObject) {
  const root = podTemplatePath(object);
  const path = [...(root ?? []), 'spec', 'volumes'];
  const names = (root ? itemsAt(object, path) : []).flatMap(
    (volume) => stringAt(volume, ['persistentVolumeClaim', 'claimName']) ?? [],
  );
  return { path, names };
}

function* volumeLosses(before: Entry, after: Entry): Generator<Loss> {
  const { path, names } = claimsUsedBy(after.written);
  const declares = ({ owner }: Entry, name: string) =>
    byLabel(owner).has(`PersistentVolumeClaim ${name}`);
  for (const name of claimsUsedBy(before.written).names) {
    // A claim that is removed says so itself.
    if (names.includes(name) || (declares(before, name) && !declares(after, name))) continue;
    yield atRisk(`Its pods no longer get the data in claim ${quoted(name)}.`, path);
  }
}

function* releaseLosses(before: JsonObject, after: JsonObject): Generator<Loss> {
  if (after.kind !== 'HelmRelease' || !deletesWithIt(after)) return;
  const own = (key: string) => stringAt(after, ['metadata', key]);
  const read = ({ spec }: JsonObject) => {
    const target = stringAt(spec, ['targetNamespace']);
    return {
      targetNamespace: target ?? own('namespace'),
      storageNamespace: stringAt(spec, ['storageNamespace']) ?? own('namespace'),
      releaseName:
        stringAt(spec, ['releaseName']) ?? [target, own('name')].filter(Boolean).join('-'),
    };
  };
  const [was, is] = [read(before), read(after)];
  const key = Object.keys(is).find((one) => childOf(was, one) !== childOf(is, one));
  if (!key) return;
  const message = `With another ${key}, Flux uninstalls the release, with any claims, and installs it anew.`;
  yield atRisk(message, ['spec', key]);
}

/** What is lost when an object is updated. */
export function* lossesByUpdating(
  before: Entry,
  after: Entry,
  changes: readonly Change[],
): Generator<Loss> {
  yield* setLosses(before.written, after.written);
  yield* volumeLosses(before, after);
  yield* releaseLosses(before.written, after.written);
  const reclaims = ({ written }: Entry) => stringAt(written, RECLAIM) === 'Delete';
  if (isCore(after, 'PersistentVolume') && reclaims(after) && !reclaims(before))
    yield atRisk('From now on, the storage is deleted as soon as no claim holds it.', RECLAIM);
  if (!isDefinition(after.identity)) return;
  const dropped = changes.filter(
    ({ type, trail, before: schema }) =>
      type === 'removed' &&
      trail.at(-2) === 'properties' &&
      isObject(schema) &&
      !trail.includes('status'),
  );
  const names = [...new Set(dropped.map(({ trail }) => quoted(trail.at(-1) ?? '')))];
  if (names.length > 0) {
    const message = `The schema loses ${someOf(names)}, so the server drops that from stored objects.`;
    yield atRisk(message, dropped[0]?.path);
  }
}
