import { isObject, type Json, type JsonObject } from '../../../src/core/base/json.ts';
import type { Path } from '../../../src/core/base/path.ts';
import type { Random } from '../fuzz/random.ts';
import type { RandomObjects } from './random-objects.ts';

export function pathsIn(value: Json | undefined, above: Path = []): Path[] {
  const parts = Array.isArray(value)
    ? [...value.entries()]
    : isObject(value)
      ? Object.entries(value)
      : [];
  return parts.flatMap(([key, part]) =>
    part === undefined ? [] : [[...above, key], ...pathsIn(part, [...above, key])],
  );
}

/** A copy of all the annotations would take along those that kustomize keeps for itself. */
const partsOf = (target: JsonObject) =>
  pathsIn(target).filter((path) => path.length > 1 && path.at(-1) !== 'annotations');

const ITEM_KEYS = ['name', 'port', 'containerPort'];

/** Leaves out fields, and adds nulls and directives. */
function thinned(random: Random, value: Json | undefined): Json | undefined {
  if (Array.isArray(value)) {
    const marker =
      isObject(value[0]) && random.percent(4)
        ? [{ $patch: random.pick(['replace', 'merge', 'delete']) }]
        : [];
    return [...value.map((item) => thinned(random, item) ?? null), ...marker];
  }
  if (!isObject(value)) return value;
  const fields = Object.entries(value).map(([key, part]) => {
    if (ITEM_KEYS.includes(key) || key === 'namespace') return [key, part];
    return [key, random.percent(20) ? undefined : random.percent(5) ? null : thinned(random, part)];
  });
  const directive = random.percent(5) ? random.pick(['replace', 'delete', 'merge']) : undefined;
  return { ...Object.fromEntries(fields), $patch: directive };
}

export function randomMergePatch(
  random: Random,
  objects: RandomObjects,
  target: JsonObject,
): JsonObject {
  const { apiVersion, kind, metadata, ...body } = objects.object(target);
  return { apiVersion, kind, metadata, ...(thinned(random, body) as JsonObject) };
}

export function randomJsonPatch(
  random: Random,
  objects: RandomObjects,
  target: JsonObject,
): Json[] {
  const known = partsOf(target);
  const pointer = (path: Path) =>
    path.map((key) => `/${String(key).replaceAll('/', '~1')}`).join('');
  const near = () => {
    const path = random.pick(known);
    const others = typeof path.at(-1) === 'number' ? ['-', '-1', '0', '5'] : ['extra'];
    return pointer(random.percent(30) ? path.with(-1, random.pick(others)) : path);
  };
  return objects.some(2, (): Json => {
    if (random.percent(15)) return { op: 'replace', path: '/metadata/name', value: 'renamed' };
    if (random.percent(15))
      return { op: 'add', path: '/metadata/annotations/note', value: objects.scalar() };
    const op = random.pick([
      'add',
      'add',
      'replace',
      'replace',
      'remove',
      'remove',
      'copy',
      'move',
      'test',
    ]);
    const leaf = pointer(
      random.pick(
        known.filter(
          (path) =>
            !known.some(
              (other) => other.length > path.length && pointer(other).startsWith(pointer(path)),
            ),
        ),
      ),
    );
    if (op === 'copy' || op === 'move') return { op, from: near(), path: '/extra' };
    return op === 'remove'
      ? { op, path: near() }
      : { op, path: random.percent(70) ? leaf : near(), value: objects.scalar() };
  });
}

/** A path as a replacement writes it, to something that the object has or nearly has. */
export function randomFieldPath(random: Random, target: JsonObject, mayMatchMany: boolean): string {
  const path = random.pick(partsOf(target).filter((one) => one.at(-1) !== 'namespace'));
  const steps = path.map((key) => {
    if (typeof key === 'string')
      return key.includes('.') ? random.pick([`[${key}]`, key.replaceAll('.', '\\.')]) : key;
    return random.pick([
      String(key),
      String(key),
      `[name=${random.pick(['web', 'api', 'A'])}]`,
      mayMatchMany ? '*' : '0',
    ]);
  });
  return [...steps, ...(path.at(-1) === 'config' ? [random.pick(['to', 'count'])] : [])].join('.');
}
