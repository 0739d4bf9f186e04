import { childOf, deepEqual, isObject } from '../base/json.ts';
import type { Key, Path } from '../base/path.ts';
import { compareQuantities } from '../base/quantity.ts';
import { childShape, type Shape } from './shape.ts';

function keysOf(value: unknown): Key[] {
  if (Array.isArray(value)) return [...value.keys()];
  return isObject(value) ? Object.keys(value) : [];
}

/**
 * The paths at which two decoded values differ for the server: amounts compare by size, and an
 * empty list or map equals an absent one. Matches apiequality.Semantic.
 */
export function* differences(
  a: unknown,
  b: unknown,
  shape: Shape | undefined,
  path: Path = [],
): Generator<Path, undefined> {
  if (a === b) return;
  const isCollection = shape?.type === 'list' || shape?.type === 'map';
  if (isCollection || (shape?.type === 'struct' && isObject(a) && isObject(b))) {
    for (const key of new Set([...keysOf(a), ...keysOf(b)])) {
      const [left, right] = [childOf(a, key), childOf(b, key)];
      if (left !== right) yield* differences(left, right, childShape(shape, key), [...path, key]);
    }
  } else if (shape?.type === 'quantity' && typeof a === 'string' && typeof b === 'string') {
    if (compareQuantities(a, b) !== 0) yield path;
  } else if (!deepEqual(a, b)) {
    yield path;
  }
}

export const firstDifference = (a: unknown, b: unknown, shape: Shape | undefined) =>
  differences(a, b, shape).next().value;
