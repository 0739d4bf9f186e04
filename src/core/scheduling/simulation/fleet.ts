import { valueAt } from '../../base/json.ts';
import { settingOf, traitsOf } from '../../schema/kinds.ts';
import { paceOf } from '../../update/pace.ts';
import type { PodFacts } from '../cluster.ts';
import type { Incoming } from '../plugins/plugin.ts';
import type { ClusterState, NodeState } from '../state.ts';
import type { Revision, Workload } from '../workload.ts';

/** Why a pod was deleted. */
export type Ending = 'replaced' | 'removed' | 'preempted' | 'evicted' | 'stopping';

/** One pod, as the simulation follows it. */
export interface Member extends PodFacts {
  fleet: Fleet;
  revision: Revision;
  pod: Incoming;
  /** It is not in the cluster yet. */
  isNew: boolean;
  ordinal?: number;
  node?: NodeState;
  /** How many changes the cluster had seen when the pod got its node. */
  step?: number;
  /** The scheduler found no node for it. */
  isRefused?: boolean;
  /** It waits for something that is not modelled, and so stays Pending. */
  isHeld?: boolean;
  /** Once this is set it is terminating, and then gone. */
  ending?: Ending;
  preemptor?: Member;
  isGone?: boolean;
}

/** A workload and its pods. */
export interface Fleet {
  index: number;
  workload: Workload;
  /** Fewer than the workload's, where the cluster could never hold those. */
  replicas: number;
  /** Those that exist, terminating ones included. */
  pods: Set<Member>;
  /** Those that ever did. */
  history: Member[];
}

/** What a controller can do. */
export interface ControlPlane {
  readonly state: ClusterState;
  create(fleet: Fleet, revision: Revision, place?: { ordinal?: number; meantFor?: string }): void;
  remove(member: Member, ending: Ending): void;
}

/** Starts a controller, and gives its one step. It is called again until it does nothing. */
export type Controller = (fleet: Fleet, plane: ControlPlane) => () => void;

export const isActive = ({ ending }: Member) => !ending;
export const isAvailable = (member: Member) => member.isReady && !member.ending;
export const activeIn = ({ pods }: Fleet) => [...pods].filter(isActive);
export const isOutdated = ({ revision, fleet }: Member) => revision.id !== fleet.workload.target.id;

export interface Strategy {
  /** `none` changes no running pod, and `paused` also makes new ones as the old were made. */
  type: 'rolling' | 'recreate' | 'none' | 'paused';
  maxSurge: number;
  maxUnavailable: number;
  partition: number;
}

/** How a workload replaces its pods. A kind that is not known is taken to do as a Deployment does. */
export function strategyOf({ object }: Workload, replicas: number): Strategy {
  if (!object) return { type: 'paused', maxSurge: 0, maxUnavailable: 0, partition: 0 };
  const traits = traitsOf(object);
  const known = traits && !traits.subsets ? object : { apiVersion: 'apps/v1', kind: 'Deployment' };
  const pace = paceOf(known, replicas);
  const named = settingOf(known, 'strategy');
  // A CronJob's next run takes the place of this one.
  if (named === 'Recreate' || valueAt(object, ['spec', 'jobTemplate'])) {
    return { ...pace, type: 'recreate' };
  }
  if (!traitsOf(known)?.rolling || named === 'OnDelete') return { ...pace, type: 'none' };
  return { ...pace, type: settingOf(known, 'paused') ? 'paused' : 'rolling' };
}
