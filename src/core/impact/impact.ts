// What a change to some files does to the cluster. Plain data, with no secret in it.
import type { Path } from '../base/path.ts';
import type { ObjectId } from '../render/object.ts';
import type { Identity } from '../schema/identity.ts';
import type { Change } from '../update/changes.ts';
import type { Rollout } from '../update/outcomes.ts';

export type SideName = 'old' | 'new';

/** Where something is written. Lines count from 1. */
export interface Place {
  side: SideName;
  file: string;
  line: number;
}

export interface FieldChange extends Omit<Change, 'intent'> {
  /** Its path in the stored object, such as `spec.ports[0].name`. */
  field: string;
  /** It is a whole item of a list. */
  isItem: boolean;
  place: Place;
}

export interface Refusal {
  /** `pods`: the object is accepted, and its pods are not. */
  of: 'object' | 'pods';
  field: string;
  path: Path;
  message: string;
  place: Place;
}

export interface Loss {
  /** `at risk`: it may be deleted, or stays where nothing uses it. */
  data: 'destroyed' | 'at risk';
  message: string;
  /** What causes it, in an object that stays. */
  path?: Path;
}

export interface ObjectImpact extends Identity {
  /** `moved`: another target has it now. `same`: only something around it changes what its pods meet. */
  type: 'added' | 'removed' | 'changed' | 'moved' | 'same';
  /** On the new side, unless it is removed. */
  id: ObjectId;
  place: Place;
  changes: FieldChange[];
  losses: Loss[];
  refusals: Refusal[];
  rollout?: Rollout;
  /** Such as where it comes from, why it is kept, or what could not be checked. */
  notes: string[];
}

/** Why a side could not be rendered whole. */
export interface Gap {
  /** `error`: the real program would fail too. */
  source: 'error' | 'unchecked';
  message: string;
  place: Place;
}

export interface RequestChange {
  /** `pods`, `storage`, `cpu`, `memory` or another resource. */
  resource: string;
  /** Pods that run always, on each node, or only while a Job does. */
  when: 'always' | 'on each node' | 'in jobs';
  before: string;
  after: string;
  /** With its sign. */
  by: string;
}

export interface TargetImpact {
  /** That of the plain files is empty. */
  id: string;
  type: 'added' | 'removed' | 'changed' | 'not compared';
  /** Its `id` on the old side, where that is another. */
  formerId?: string;
  gaps: Gap[];
  objects: ObjectImpact[];
  requests: RequestChange[];
}

/** All but the last two count objects. */
export type ImpactTotals = Record<
  | 'added'
  | 'removed'
  | 'changed'
  | 'moved'
  | 'destroyed'
  | 'atRisk'
  | 'refused'
  | 'restarted'
  | 'incompleteTargets'
  | 'brokenTargets',
  number
>;

export interface Impact {
  summary: string;
  totals: ImpactTotals;
  /** Only those that the change bears on. */
  targets: TargetImpact[];
}
