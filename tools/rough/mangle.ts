import {
  clone,
  isObject,
  type Json,
  type JsonObject,
  setOwn,
  valueAt,
} from '../../src/core/base/json.ts';
import type { Key, Path } from '../../src/core/base/path.ts';
import { type Shape, shapeAt } from '../../src/core/schema/shape.ts';
import type { Random } from '../oracle/fuzz/random.ts';
import { MISFITS, valueFor } from '../oracle/fuzz/values.ts';

/** Names that every JavaScript object answers to, and a few that paths could trip over. */
const ODD_KEYS = ['__proto__', 'constructor', 'toString', 'length', '', '0', 'a.b', 'é😀', '*'];

const NUMBERS = [-1, 2 ** 31 - 1, -(2 ** 31), 2 ** 53, 2n ** 63n - 1n, -(2n ** 63n), 1e308, 5e-324];
const TEXTS = [
  '1e999999999',
  '1e-999999999',
  '9'.repeat(400),
  `${'9'.repeat(30)}%`,
  '-0',
  '\0',
  '\n',
];

const EXTREMES: readonly Json[] = [
  ...MISFITS,
  ...ODD_KEYS,
  ...NUMBERS,
  ...TEXTS,
  [[]],
  [{}],
  [{}, {}],
  { a: null },
];

const SLIPS = ['', ' ', '\t', '\n', ':', ': ', '- ', '#', '"', '{', '[', '&a ', '*a', '|', '😀'];

function pathsIn(value: Json | undefined, path: Path = []): Path[] {
  if (typeof value !== 'object' || value === null) return [path];
  const children: [Key, Json | undefined][] = Array.isArray(value)
    ? [...value.entries()]
    : Object.entries(value);
  return [path, ...children.flatMap(([key, child]) => pathsIn(child, [...path, key]))];
}

function replacement(root: JsonObject, path: Path, shape: Shape | undefined, random: Random) {
  if (shape && random.percent(35)) return valueFor(shape, String(path.at(-1)), random);
  if (random.percent(15)) return clone(valueAt(root, random.pick(pathsIn(root))) ?? null);
  return random.percent(25) ? null : clone(random.pick(EXTREMES));
}

function mangleOnce(root: JsonObject, rootShape: Shape | undefined, random: Random): void {
  let path = random.pick(pathsIn(root));
  const [value, shape] = [valueAt(root, path), shapeAt(rootShape, path)];
  if (Array.isArray(value) && value.length > 0 && random.percent(40)) {
    value.push(clone(random.pick(value)));
    return;
  }
  if (isObject(value) && (path.length === 0 || random.percent(60))) {
    const fields = shape?.type === 'struct' ? [...shape.fields.keys()] : [];
    path = [...path, random.pick(fields.length > 0 && random.percent(85) ? fields : ODD_KEYS)];
  }
  const [parent, key] = [valueAt(root, path.slice(0, -1)), String(path.at(-1))];
  const next = replacement(root, path, shapeAt(rootShape, path), random);
  if (Array.isArray(parent)) parent[Number(key)] = next;
  else if (isObject(parent) && random.percent(12)) delete parent[key];
  else if (isObject(parent)) setOwn(parent, key, next);
}

/** A copy with a few values removed, repeated, wrongly typed, null or extreme. */
export function mangled(object: JsonObject, shape: Shape | undefined, random: Random): JsonObject {
  const copy = clone(object);
  for (let left = random.pick([1, 1, 2, 3, 6]); left > 0; left--) mangleOnce(copy, shape, random);
  return copy;
}

/** The text as it is halfway through typing it, or after a slip of the hand. */
export function slipped(text: string, random: Random): string {
  const at = random.below(text.length);
  if (random.percent(20)) return text.slice(0, at);
  return text.slice(0, at) + random.pick(SLIPS) + text.slice(at + random.pick([0, 1, 1, 5, 30]));
}
