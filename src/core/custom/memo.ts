const MAX_ENTRIES = 4096;

/** Remembers what `compile` made of each text, so editing a definition compiles only what changed. */
export function memoByText<V>(compile: (text: string) => V): (text: string) => V {
  const known = new Map<string, V>();
  return (text) => {
    let value = known.get(text);
    if (value === undefined) {
      if (known.size >= MAX_ENTRIES) known.clear();
      // A slice would keep that whole revision of the definition alive.
      const copy = structuredClone(text);
      known.set(copy, (value = compile(copy)));
    }
    return value;
  };
}
