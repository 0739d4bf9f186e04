import type { Format } from '../base/formats.ts';
import type { Gates } from '../base/gates.ts';
import type { ObjectMeta } from '../schema/generated/types.ts';
import type { KindId } from '../schema/table.ts';
import type { Cursor } from './cursor.ts';

export type KubernetesObject = { apiVersion?: string; kind?: string; metadata: ObjectMeta };

/**
 * What the server does for one kind. The pipeline owns the order, and adds the metadata checks
 * that all kinds share. `old` is the stored object, on an update only.
 */
export interface Strategy<T extends KubernetesObject = KubernetesObject> extends KindId {
  nameFormat: Format;
  /** Set for a kind whose finalizers may have any name. Most refuse an unknown one with no domain. */
  freeFinalizers?: boolean;
  defaults?(object: T, gates: Gates): void;
  /**
   * What the server sets or drops before it validates; `at` takes advice about what is dropped.
   * The pipeline has already reset `status`.
   */
  prepare?(next: T, old: T | undefined, gates: Gates, at: Cursor<T>): void;
  /** Set for a kind that counts generations: the fields whose change starts a new one. */
  generationFollows?: readonly (readonly string[])[];
  validate(next: T, at: Cursor<T>): void;
  /** Replaces `validate` on an update. */
  validateUpdate?(next: T, old: T, at: Cursor<T>): void;
  /** On an update, `next.metadata.generation` is already the new one. */
  warnings?(next: T, at: Cursor<T>, old: T | undefined): void;
}
