import { detached } from '../base/text.ts';

export interface TextCache<V> {
  get(text: string): V;
  /** Forgets whatever has not been asked for since the last sweep. */
  sweep(): void;
}

/** Remembers what `compute` made of each text. */
export function createTextCache<V>(compute: (text: string) => V): TextCache<V> {
  const cached = new Map<string, { value: V; round: number }>();
  let round = 0;
  return {
    get(text) {
      let hit = cached.get(text);
      if (!hit) {
        // The slice would keep the whole of that revision of its file alive.
        const copy = detached(text);
        cached.set(copy, (hit = { value: compute(copy), round }));
      }
      hit.round = round;
      return hit.value;
    },
    sweep() {
      for (const [text, hit] of cached) if (hit.round !== round) cached.delete(text);
      round++;
    },
  };
}
