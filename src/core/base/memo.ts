import { detached } from './text.ts';

interface Store<K, V> {
  get(key: K): V | undefined;
  set(key: K, value: V): unknown;
}

/** What a map holds for a key. If that is nothing, it is made and put there. */
export function remembered<K, V>(store: Store<K, V>, key: K, make: (key: K) => V): V {
  let value = store.get(key);
  if (value === undefined) store.set(key, (value = make(key)));
  return value;
}

/** Computes once for each object, and forgets with it. The object must never change. */
export function memoByObject<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const known = new WeakMap<K, V>();
  return (key) => remembered(known, key, compute);
}

const MOST_TEXTS = 4096;

/** Remembers what `compile` made of each text, up to a bound. */
export function memoByText<V>(compile: (text: string) => V): (text: string) => V {
  const known = new Map<string, V>();
  return (text) => {
    let value = known.get(text);
    if (value === undefined) {
      if (known.size >= MOST_TEXTS) known.clear();
      // A slice would keep the whole of its file alive.
      const copy = detached(text);
      known.set(copy, (value = compile(copy)));
    }
    return value;
  };
}
