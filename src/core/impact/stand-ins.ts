// A chart's passwords and keys differ at each install, and our stand-ins may differ between sides.
import { bytesOfBase64 } from '../base/base64.ts';
import type { Intent } from '../base/intent.ts';
import { type JsonObject, stringAt } from '../base/json.ts';
import { type Path, samePath } from '../base/path.ts';
import type { TargetObject } from '../render/object.ts';
import { applyIntents } from '../yaml/edit.ts';

const BASE64 = /^(?:[a-z\d+/]{4})*(?:[a-z\d+/]{2}==|[a-z\d+/]{3}=)?$/i;
const MARKED = /standin[a-z]*/g;
const CHECKSUM = /^[\da-f]{40}(?:[\da-f]{24})?$/;

/** The text that a Secret's value encodes, or else the value. */
export const decoded = (value: string) =>
  value.length < 2 ** 20 && BASE64.test(value)
    ? new TextDecoder().decode(bytesOfBase64(value))
    : value;

export const randomPathsOf = ({ findings }: TargetObject): Path[] =>
  findings
    .filter(({ reason }) => reason === 'StandIn' || reason === 'ChangesOnUpgrade')
    .map(({ path }) => path);

export const hasRandomName = (object: TargetObject) =>
  randomPathsOf(object).some((path) => samePath(path, ['metadata', 'name']));

/** The text around a stand-in still counts, and so does the checksum of a file that holds one. */
function differsOnlyByChance(before: string, after: string): boolean {
  const spellings = [before, after].map((text) => `${text} ${decoded(text)}`.match(MARKED));
  if (spellings.every(Boolean)) {
    const bare = (text: string) =>
      (text.includes('standin') ? text : decoded(text)).replaceAll(MARKED, '');
    return bare(before) === bare(after);
  }
  return before.length === after.length && !CHECKSUM.test(after) && !/\s/.test(after);
}

/** The old manifest, as it would be had it drawn the same random values as the new one. */
export function withSameChance(old: JsonObject, before: TargetObject, after: TargetObject) {
  const earlier = randomPathsOf(before);
  const intents = randomPathsOf(after).flatMap((path): Intent[] => {
    const [from, to] = [stringAt(old, path), stringAt(after.value, path)];
    if (!from || !to || from === to || !earlier.some((other) => samePath(other, path))) return [];
    return differsOnlyByChance(from, to) ? [{ op: 'set', path, value: to }] : [];
  });
  return intents.length > 0 ? applyIntents(old, intents) : old;
}
