const SLOTS = 2048;
const LONGEST_KEY = 64;
const recent = Array.from({ length: SLOTS }, () => '');

/**
 * The text of a key. Manifests repeat a few hundred keys, and one that is cut from the text anew
 * has to be hashed and looked up by the engine before it can name a property.
 */
export function keyText(text: string, start: number, end: number): string {
  const length = end - start;
  if (length > LONGEST_KEY) return text.slice(start, end);
  let hash = 0;
  for (let at = start; at < end; at++) hash = (hash * 31 + text.charCodeAt(at)) | 0;
  const slot = hash & (SLOTS - 1);
  const known = recent[slot] ?? '';
  let same = 0;
  while (same < length && known.charCodeAt(same) === text.charCodeAt(start + same)) same++;
  if (same === length && known.length === length) return known;
  // As a property's name, the string is the engine's own copy, and no longer a slice of the text.
  const [key = ''] = Object.keys({ [text.slice(start, end)]: true });
  return (recent[slot] = key);
}
