import { isObject, valueAt } from '../../base/json.ts';
import { resolveScalar } from '../read/dialect.ts';
import type { Spot } from '../trace/spot.ts';
import { fail } from './fault.ts';
import { textOf } from '../trace/spelling.ts';
import {
  descend,
  fields,
  made,
  mapChildren,
  setAt,
  type Traced,
  withFields,
} from '../trace/traced.ts';

export const NAME = ['metadata', 'name'];
export const NAMESPACE = ['metadata', 'namespace'];
export const LABELS = ['metadata', 'labels'];
export const ANNOTATIONS = ['metadata', 'annotations'];

/** kustomize writes the keys that it makes without quotes, and then cannot read some as text. */
export function checkKey(key: string, at: Spot): void {
  if (key === '' || typeof resolveScalar(key) === 'string') return;
  fail(
    at,
    `kustomize cannot write the key ${key} here, even in quotes, as it reads as no text. Rename it.`,
    { onKey: true },
  );
}

function asText(scalar: Traced): Traced {
  const text = textOf(scalar);
  return text === scalar.value
    ? scalar
    : { value: text, by: scalar.by, over: scalar.over, spelling: 'usual' };
}

/**
 * What becomes of a map that kustomize reads into strings and writes back: each value is the text
 * that it was written as, and if there is none the map goes. `more` is written over it.
 */
export function withTextMap(
  body: Traced,
  path: readonly string[],
  more: Iterable<[string, Traced]> = [],
): Traced {
  const added = [...more];
  const written = valueAt(body.value, path);
  if (written === undefined && added.length === 0) return body;
  const map = descend(body, path);
  const start = isObject(written) ? map : made({}, added[0]?.[1].by ?? map.by);
  const next = mapChildren(added.length > 0 ? withFields(start, added) : start, asText);
  if (fields(next).length === 0) return setAt(body, path, made(undefined, map.by));
  return next === map ? body : setAt(body, path, next);
}

export const annotationOf = ({ value }: Traced, key: string) =>
  valueAt(value, [...ANNOTATIONS, key]);
