import { isExact } from './chars.ts';

const SLOTS = 8192;
const LONGEST_KEY = 64;
const keys = Array<string>(SLOTS).fill('');
/** The bytes of each slot's key. */
const spellings = new Uint8Array(SLOTS * LONGEST_KEY);

/**
 * The text of a key. Manifests repeat a few hundred keys, and one that is cut from the text anew
 * has to be hashed and looked up by the engine before it can name a property.
 */
export function keyText(text: string, codes: Uint8Array, start: number, end: number): string {
  const length = end - start;
  if (length > LONGEST_KEY) return text.slice(start, end);
  let hash = 0;
  for (let at = start; at < end; at++) hash = (hash * 31 + (codes[at] ?? 0)) | 0;
  const slot = hash & (SLOTS - 1);
  const known = keys[slot] ?? '';
  const spelled = slot * LONGEST_KEY;
  let same = 0;
  while (same < length && spellings[spelled + same] === codes[start + same]) same++;
  if (same === length && known.length === length) return known;
  return remember(slot, text.slice(start, end), codes.subarray(start, end));
}

function remember(slot: number, text: string, codes: Uint8Array): string {
  if (!codes.every(isExact)) return text;
  spellings.set(codes, slot * LONGEST_KEY);
  // As a property's name, the string is the engine's own copy, and no longer a slice of the text.
  const [key = ''] = Object.keys({ [text]: true });
  return (keys[slot] = key);
}
