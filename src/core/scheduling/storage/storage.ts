// The claims, volumes and classes that there are before anything is placed.
import { chosenDefault, isDefaultClass } from '../../admission/defaults/default-class.ts';
import { append, lastOfEach } from '../../base/collections.ts';
import { type JsonObject, own, valueAt } from '../../base/json.ts';
import { memoByObject } from '../../base/memo.ts';
import type { Labels } from '../../base/selectors.ts';
import { CLASS_ANNOTATION } from '../../kinds/storage/claims-and-volumes.ts';
import { decodeAs } from '../../schema/decode-as.ts';
import type { NodeSelectorTerm, PersistentVolumeClaimSpec } from '../../schema/generated/types.ts';
import { nameIn, namespaceIn } from '../../schema/identity.ts';
import { amountOf } from '../amounts.ts';
import { type ClusterModel, REGION, type RunningPods, ZONE } from '../cluster.ts';
import { SELECTED_NODE } from '../fields.ts';

export interface Volume {
  /** The nodes that reach it. Absent where all do. */
  terms?: readonly NodeSelectorTerm[];
  /** The zones and regions that its labels allow, by node label. */
  places?: readonly { key: string; values: string[] }[];
  /** It is a disk that one node at a time can attach. */
  isExclusive: boolean;
}

/** One that exists already, and so may be matched to a claim. */
export interface KnownVolume extends Volume {
  labels: Labels;
  size: number;
  className: string;
  accessModes: readonly string[];
  volumeMode: string;
  /** A `claimKey`. */
  reservedFor?: string;
  isReleased: boolean;
}

export interface Claim extends PersistentVolumeClaimSpec {
  /** It is in the cluster already, so whatever can bind it has had its chance. */
  isLive?: boolean;
  selectedNode?: string;
}

export interface VolumeClass {
  waitsForPod: boolean;
  provisions: boolean;
  attaches: boolean;
  /** The nodes that it can make a volume for. Absent where it can for all. */
  terms?: readonly NodeSelectorTerm[];
  /** The node labels that tie its volumes down, as those that it has made show. */
  topology?: readonly string[];
}

export interface Storage {
  /** By `claimKey`. */
  claims: ReadonlyMap<string, Claim>;
  volumes: ReadonlyMap<string, KnownVolume>;
  /** By class, the volumes that no claim has, the smallest first. */
  unclaimed: ReadonlyMap<string, KnownVolume[]>;
  classes: ReadonlyMap<string, VolumeClass>;
  defaultClass?: string;
  /** Whether one that is not here is missing from the cluster too. */
  hasAllClaims: boolean;
  hasAllClasses: boolean;
}

export const claimKey = (namespace: string, name: string) => `${namespace}/${name}`;

export const isShareable = (modes: readonly string[] = []) =>
  modes.includes('ReadWriteMany') || modes.includes('ReadOnlyMany');

/** Each label that places a volume, and the current one that it stands for. */
export const PLACE_LABELS: Readonly<Record<string, string>> = {
  [ZONE]: ZONE,
  [REGION]: REGION,
  'failure-domain.beta.kubernetes.io/zone': ZONE,
  'failure-domain.beta.kubernetes.io/region': REGION,
};

const decodeVolume = memoByObject((object: JsonObject) => decodeAs('PersistentVolume', object));
const decodeClaim = memoByObject((object: JsonObject) => decodeAs('PersistentVolumeClaim', object));

function toVolume(object: JsonObject, attaches: (driver: string) => boolean): KnownVolume {
  const { metadata, spec, status } = decodeVolume(object);
  const { labels = {} } = metadata;
  const { claimRef, csi, accessModes = [] } = spec;
  const terms = spec.nodeAffinity?.required?.nodeSelectorTerms;
  const places = Object.entries(labels)
    .filter(([key]) => own(PLACE_LABELS, key))
    .map(([key, value]) => ({ key, values: value.split('__') }));
  const isDisk = csi ? attaches(csi.driver) : terms !== undefined || places.length > 0;
  return {
    terms,
    places,
    isExclusive: isDisk && !isShareable(accessModes),
    labels,
    size: amountOf('storage', spec.capacity?.storage),
    className: spec.storageClassName ?? '',
    accessModes,
    volumeMode: spec.volumeMode ?? 'Filesystem',
    reservedFor: claimRef && claimKey(claimRef.namespace ?? '', claimRef.name ?? ''),
    isReleased: status.phase === 'Released' || status.phase === 'Failed',
  };
}

function toClaim(object: JsonObject, isLive: boolean): [string, Claim] {
  const { metadata, spec } = decodeClaim(object);
  const claim = {
    ...spec,
    storageClassName: own(metadata.annotations, CLASS_ANNOTATION) ?? spec.storageClassName,
    selectedNode: own(metadata.annotations, SELECTED_NODE),
    isLive,
  };
  return [claimKey(namespaceIn(object), nameIn(object)), claim];
}

type ByKind = (kind: string) => readonly JsonObject[];

/** Applying a claim or a volume that exists leaves it bound, so there the cluster's own counts. */
export function storageOf(
  live: ByKind,
  written: ByKind,
  { pods = [], listed }: ClusterModel,
): Storage {
  const both = (kind: string) => [...written(kind), ...live(kind)];
  const unattached = both('CSIDriver')
    .filter((driver) => valueAt(driver, ['spec', 'attachRequired']) === false)
    .map(nameIn);
  const attaches = (driver: string) => !unattached.includes(driver);
  const volumes = new Map(both('PersistentVolume').map((v) => [nameIn(v), toVolume(v, attaches)]));
  const liveClaims = new Map(live('PersistentVolumeClaim').map((one) => toClaim(one, true)));
  const newClaims = written('PersistentVolumeClaim').map((one) => toClaim(one, false));
  const claims = new Map([...newClaims, ...liveClaims]);

  const claimed = new Set([...claims.values()].map(({ volumeName }) => volumeName));
  const unclaimed = new Map<string, KnownVolume[]>();
  const topologies = new Map<string, string[]>();
  for (const [name, volume] of [...volumes].sort(([, a], [, b]) => a.size - b.size)) {
    if (!claimed.has(name) && !volume.isReleased) append(unclaimed, volume.className, volume);
    const tied = volume.terms?.[0]?.matchExpressions ?? volume.places ?? [];
    topologies.set(
      volume.className,
      tied.map(({ key }) => key),
    );
  }

  const classes = new Map<string, VolumeClass>();
  const applied = lastOfEach([...live('StorageClass'), ...written('StorageClass')], nameIn);
  for (const object of applied) {
    const { provisioner, volumeBindingMode, ...rest } = decodeAs('StorageClass', object);
    const terms = rest.allowedTopologies?.map(({ matchLabelExpressions = [] }) => ({
      matchExpressions: matchLabelExpressions.map((rule) => ({ ...rule, operator: 'In' })),
    }));
    const name = nameIn(object);
    classes.set(name, {
      waitsForPod: volumeBindingMode === 'WaitForFirstConsumer',
      provisions: provisioner !== 'kubernetes.io/no-provisioner',
      attaches: attaches(provisioner),
      terms: terms?.length ? terms : undefined,
      topology: topologies.get(name),
    });
  }
  const chosen = chosenDefault(applied.filter(isDefaultClass));
  const defaultClass = chosen && nameIn(chosen);

  const hasAllClasses = listed?.includes('StorageClass') ?? live('StorageClass').length > 0;
  // A running pod has its claims, so where they are not here the claims were not listed.
  const lacksClaims = ({ namespace, claims: used = [], nodes }: RunningPods) =>
    nodes.some(Boolean) && used.some(({ name }) => !liveClaims.has(claimKey(namespace, name)));
  const hasAllClaims =
    listed?.includes('PersistentVolumeClaim') ??
    ((hasAllClasses || liveClaims.size > 0) && !pods.some(lacksClaims));
  return { claims, volumes, unclaimed, classes, defaultClass, hasAllClaims, hasAllClasses };
}
