// Rules and advice see an object with holes where it did not decode. To learn which of their
// findings follow from a hole, they are asked again with the holes filled by guesses.
import { type Finding, isWrongType } from '../../base/finding.ts';
import type { Intent } from '../../base/intent.ts';
import {
  childOf,
  clone,
  deepEqual,
  type Json,
  type JsonObject,
  own,
  removeAt,
  setOwn,
  valueAt,
} from '../../base/json.ts';
import { formatPath, type Path } from '../../base/path.ts';
import { type Shape, shapeAt } from '../../schema/shape.ts';

export interface Guesses {
  /** What makes the manifest as it may have been meant: once, or with low and with high stand-ins. */
  mendings: Intent[][];
  /** Where nothing can be guessed, as for a word in the place of a block. */
  blanks: Path[];
}

const NUMBERS = [1, 2 ** 31 - 1];

/** What holds for both ends of a type's range does not hang on the value. */
const STAND_INS: Readonly<Record<string, readonly Json[]>> = {
  boolean: [false, true],
  bytes: ['AA==', 'e30='],
  int32: NUMBERS,
  int64: NUMBERS,
  number: NUMBERS,
  quantity: ['1m', '1E'],
  time: ['1970-01-01T00:00:01Z', '2999-01-01T00:00:00Z'],
};

export const isUndecoded = ({ reason }: Finding) =>
  reason === 'WrongType' || reason === 'UnknownField';

function setAt(root: JsonObject, path: Path, value: Json | undefined): void {
  let parent: Json | undefined = root;
  for (const [depth, key] of path.entries()) {
    if (typeof parent !== 'object' || parent === null) return;
    const next = path[depth + 1];
    const child: Json | undefined =
      next === undefined ? value : (childOf(parent, key) ?? (typeof next === 'number' ? [] : {}));
    if (Array.isArray(parent)) parent[Number(key)] = child ?? null;
    else setOwn(parent, String(key), child);
    parent = child;
  }
}

/** `applyIntents` would bring the whole YAML editor into the first load. */
export function mended(written: JsonObject, intents: readonly Intent[]): JsonObject {
  const copy = clone(written);
  for (const intent of intents) {
    const value = 'value' in intent ? clone(intent.value) : valueAt(copy, intent.path);
    if (!('value' in intent)) removeAt(copy, intent.path);
    if (intent.op === 'rename') setAt(copy, intent.path.with(-1, intent.key), value);
    else if (intent.op !== 'remove')
      setAt(copy, intent.op === 'move' ? intent.to : intent.path, value);
  }
  return copy;
}

/** Nothing where all was decoded, or only fields that stand for no other. */
export function guessesFor(
  findings: readonly Finding[],
  shape: Shape | undefined,
): Guesses | undefined {
  if (!findings.some(isUndecoded)) return undefined;
  const meant: Intent[] = [];
  const [low, high]: [Intent[], Intent[]] = [[], []];
  const blanks: Path[] = [];
  for (const { path, reason, fixes } of findings.filter(isUndecoded)) {
    const intents = fixes?.[0]?.intents ?? [];
    if (intents.some(({ op }) => op !== 'remove')) for (const intent of intents) meant.push(intent);
    else if (reason === 'WrongType') {
      const [least, most = null] = own(STAND_INS, shapeAt(shape, path)?.type ?? '') ?? [];
      if (least === undefined) blanks.push(path);
      else {
        low.push({ op: 'set', path, value: least });
        high.push({ op: 'set', path, value: most });
      }
    }
  }
  const tried = low.length > 0 ? [low, high] : meant.length > 0 ? [[]] : [];
  const mendings = tried.map((standIns) => meant.concat(standIns));
  return mendings.length + blanks.length > 0 ? { mendings, blanks } : undefined;
}

const isMetadata = (path: Path) => path[0] === 'metadata';
/** Some annotations are checked against the pod. */
const standsAlone = (path: Path) => isMetadata(path) && path[1] !== 'annotations';
const keyOf = ({ source, reason, field, message }: Finding) =>
  `${source} ${reason} ${field} ${message}`;

/**
 * The findings that every guess leads to as well, with their fixes if those are alike too. Anything
 * could hang on a blank, except that names and labels do not hang on the rest.
 */
export function unaffected(
  findings: readonly Finding[],
  ofGuesses: readonly (readonly Finding[])[],
  blanks: readonly Path[],
): Finding[] {
  const indexes = ofGuesses.map((found) => new Map(found.map((one) => [keyOf(one), one])));
  const isMetadataKnown = !blanks.some(isMetadata);
  const refused = new Set(findings.filter(isWrongType).map(({ field }) => field));
  return findings.flatMap((finding) => {
    if (isUndecoded(finding)) return finding;
    if (refused.has(finding.field) || refused.has(formatPath(finding.path))) return [];
    if (blanks.length > 0 && !(isMetadataKnown && standsAlone(finding.path))) return [];
    const twins = indexes.map((index) => index.get(keyOf(finding)));
    if (twins.includes(undefined)) return [];
    const keepsFixes = twins.every((twin) => deepEqual(twin?.fixes, finding.fixes));
    return keepsFixes ? finding : { ...finding, fixes: undefined };
  });
}
