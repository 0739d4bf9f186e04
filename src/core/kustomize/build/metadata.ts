import { childOf, isObject, valueAt } from '../../base/json.ts';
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

export function asText(scalar: Traced): Traced {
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
  childOf(valueAt(value, ANNOTATIONS), key);
