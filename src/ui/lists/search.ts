export const wordsIn = (query: string) => query.toLowerCase().split(/\s+/).filter(Boolean);

/** Tells whether a text holds every word of `query`, in any order and case. */
export function matcherFor(query: string): (text: string) => boolean {
  const words = wordsIn(query);
  return (text) => words.every((word) => text.toLowerCase().includes(word));
}
