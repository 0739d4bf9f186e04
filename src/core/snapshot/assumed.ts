// The settings that follow from a snapshot.
import { itemsAt, stringOf } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import { minorOf, VERSIONS } from '../base/versions.ts';
import type { ClusterSnapshot, ClusterSummary } from './snapshot.ts';

/** The supported version that is closest to a server's, such as `v1.30.4-eks-a737599`. */
export function nearestVersion(server: string | undefined): string | undefined {
  const minor = /^v?1\.(\d+)/.exec(server ?? '')?.[1];
  if (minor === undefined) return undefined;
  return VERSIONS.find((version) => minorOf(version) >= Number(minor)) ?? VERSIONS.at(-1);
}

/** For a server that is older or newer than any that we answer for. */
export function versionCaveat(server: string | undefined): string | undefined {
  const nearest = nearestVersion(server);
  if (!nearest || server?.includes(`${nearest}.`)) return undefined;
  return `It runs ${server}, and is checked by the rules of ${nearest}, the nearest that we have.`;
}

/** As Helm lists them: each API version, alone and with each of its kinds. */
const apiVersionsIn = memoByObject((apis: NonNullable<ClusterSnapshot['apis']>) =>
  Object.entries(apis).flatMap(([apiVersion, kinds]) =>
    kinds?.length === 0 ? [] : [apiVersion, ...(kinds ?? []).map((one) => `${apiVersion}/${one}`)],
  ),
);

const apiVersionsOf = ({ apis }: ClusterSnapshot) => apis && apiVersionsIn(apis);

/** A served API shows that its gate is on, where the gates could not be read. */
function gatesOf({ gates, apis = {} }: ClusterSnapshot) {
  const hasBeta = apis['admissionregistration.k8s.io/v1beta1']?.includes('MutatingAdmissionPolicy');
  return hasBeta ? { MutatingAdmissionPolicy: true, ...gates } : gates;
}

/** With more than one ServiceCIDR, we cannot tell which ranges count. */
function serviceRangesOf({ objects }: ClusterSnapshot): string[] | undefined {
  const [only, other] = objects.ServiceCIDR ?? [];
  return only && !other ? itemsAt(only, ['spec', 'cidrs']).map(stringOf) : undefined;
}

export function summaryOf(snapshot: ClusterSnapshot, from: ClusterSummary['from']): ClusterSummary {
  const { name, takenAt, version, leftOut, objects } = snapshot;
  const counts = Object.entries(objects).map(([kind, { length }]) => [kind, length] as const);
  return {
    name,
    takenAt,
    version,
    leftOut,
    from,
    gates: gatesOf(snapshot),
    counts: Object.fromEntries(counts),
    minor: nearestVersion(version),
    apiVersions: apiVersionsOf(snapshot),
  };
}

interface Assumable {
  snapshot?: ClusterSnapshot;
  version?: string;
  gates?: Readonly<Record<string, boolean>>;
  serviceRanges?: readonly string[];
  apiVersions?: readonly string[];
}

/** The options, with the snapshot's settings for those that they leave open. */
export function assumed<Options extends Assumable>(options: Options): Options {
  const { snapshot, version, gates, serviceRanges, apiVersions } = options;
  if (!snapshot) return options;
  return {
    ...options,
    version: version ?? nearestVersion(snapshot.version),
    gates: { ...gatesOf(snapshot), ...gates },
    serviceRanges: serviceRanges ?? serviceRangesOf(snapshot),
    apiVersions: apiVersions ?? apiVersionsOf(snapshot),
  };
}
