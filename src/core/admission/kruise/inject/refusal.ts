import type { SidecarSet } from '../types.ts';

/** A set cannot be injected, so the webhook refuses the pod. The message goes on from “…, because”. */
export class Refusal extends Error {}

export interface Refused {
  refusedBy: SidecarSet;
  because: string;
}

/** Takes the sets in turn, until one throws a `Refusal`. */
export function untilRefused(
  sets: readonly SidecarSet[],
  take: (set: SidecarSet) => void,
): Refused | undefined {
  for (const set of sets) {
    try {
      take(set);
    } catch (error) {
      if (error instanceof Refusal) return { refusedBy: set, because: error.message };
      throw error;
    }
  }
  return undefined;
}
