import type { JsonObject } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import type { ClaimUse, RunningPods } from './cluster.ts';
import type { Incoming } from './plugins/plugin.ts';

/** The pods that come from one template. */
export interface Revision {
  id: string;
  /** Use `podNamed`, which gives each its own claims. */
  pod: Incoming;
}

/** A set of pods under one controller: a workload, or one of its subsets. */
export interface Workload {
  kind: string;
  name: string;
  namespace: string;
  /** How its controller counts pods. Nothing makes a `lone` pod again. */
  form: 'replicated' | 'ordered' | 'perNode' | 'lone';
  /** For its strategy. Without it, the controller is taken only to replace the pods that it loses. */
  object?: JsonObject;
  replicas: number;
  /** What `replicas` was before applying, where that is known. */
  formerReplicas?: number;
  /** Its pods in the cluster, those of the oldest template first. */
  live: readonly { pods: RunningPods; revision: Revision }[];
  /** What its controller is to bring all pods to. */
  target: Revision;
  /** Absent for a workload that is only in the cluster. */
  source?: Source;
}

/** A workload's place in the workspace. */
export interface Source {
  /** The index of its manifest. */
  document: number;
  templatePath: Path;
  /** The id of the revision that the manifest describes. */
  revision: string;
  /** It is not only shown, but applied. */
  isApplied: boolean;
  /** It names a PriorityClass that is not known. */
  lacksClass: boolean;
  /** A pod of the next edit. */
  following: () => Incoming;
}

export function podNamed({ pod }: Revision, name: string): Incoming {
  const { claims = [] } = pod.footprint;
  if (!claims.some(({ madeFor }) => madeFor)) return pod;
  const renamed = claims.map((use): ClaimUse => {
    if (!use.madeFor) return use;
    const parts = use.madeFor === 'pod' ? [name, use.volume] : [use.volume, name];
    return { ...use, name: parts.join('-') };
  });
  return { ...pod, footprint: { ...pod.footprint, claims: renamed } };
}
