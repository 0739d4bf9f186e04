import type { Format } from '../base/formats.ts';
import type { GateName, Gates } from '../base/gates.ts';
import type { Cidr } from '../base/ip.ts';
import type { ObjectMeta } from '../schema/generated/types.ts';
import type { KindId } from '../schema/table.ts';
import type { Cursor } from './cursor.ts';

export type KubernetesObject = { apiVersion?: string; kind?: string; metadata: ObjectMeta };

export interface MetadataRules {
  nameFormat: Format;
  /** Takes the place of `nameFormat` while its gate is on. */
  gatedNameFormat?: { gate: GateName; format: Format };
  /** Set for a kind whose updates do not hold `generateName` to the name's format. */
  freePrefixOnUpdate?: boolean;
  /** Set for a kind whose metadata is checked, on create, only once all else is valid. */
  metadataLast?: boolean;
  /** Set for a kind whose finalizers may have any name. Most refuse an unknown one with no domain. */
  freeFinalizers?: boolean;
}

/**
 * What the server does for one kind. The pipeline owns the order, and adds the metadata checks
 * that all kinds share. `old` is the stored object, on an update only.
 */
export interface Strategy<T extends KubernetesObject = KubernetesObject>
  extends KindId, MetadataRules {
  /** Set where `prepare` decides what becomes of `status`, which the pipeline otherwise resets. */
  preparesStatus?: boolean;
  defaults?(object: T, gates: Gates, old?: T): void;
  /** Reserves what the object needs from the cluster. If this fails, the server does not validate. */
  allocate?(next: T, old: T | undefined, serviceRanges: readonly Cidr[], at: Cursor<T>): void;
  /**
   * What the server sets or drops before it validates; `at` takes advice about what is dropped.
   * The pipeline has already reset `status`.
   */
  prepare?(next: T, old: T | undefined, gates: Gates, at: Cursor<T>): void;
  /** Set for a kind that counts generations: the fields whose change starts a new one. */
  generationFollows?: readonly (readonly string[])[];
  /** Set where it counts them only while a gate is on. */
  generationGate?: GateName;
  validate(next: T, at: Cursor<T>, old?: T): void;
  /** Replaces `validate` on an update, where the rules differ by more than what they may keep. */
  validateUpdate?(next: T, old: T, at: Cursor<T>): void;
  /** On an update, `next.metadata.generation` is already the new one. */
  warnings?(next: T, at: Cursor<T>, old: T | undefined): void;
  /** The last changes before the object is stored, which the rules must not see. */
  canonicalize?(next: T): void;
}
