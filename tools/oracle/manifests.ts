import fs from 'node:fs';
import { parse, stringify } from 'yaml';
import { childOf, clone, type Json, type JsonObject, valueAt } from '../../src/core/base/json.ts';
import type { Key, Path } from '../../src/core/base/path.ts';
import { podTemplatePath } from '../../src/core/schema/pod-template.ts';

/** Values by path, as in `spec.ports[0].port` or `metadata.labels[a.b/c]`. Null removes. */
export type Patch = Record<string, Json>;

export function readYaml<T>(file: URL): T {
  const smallAsNumber = (_key: unknown, value: unknown) =>
    typeof value === 'bigint' && Number.isSafeInteger(Number(value)) ? Number(value) : value;
  const options = { intAsBigInt: true, merge: true, maxAliasCount: -1 };
  return parse(fs.readFileSync(file, 'utf8'), smallAsNumber, options) as T;
}

export const toYaml = (value: unknown) =>
  stringify(value, { version: '1.1', aliasDuplicateObjects: false, lineWidth: 0 });

export function toJson(value: unknown): string {
  const marked = (_key: string, item: unknown) =>
    typeof item === 'bigint' ? `int64:${item}` : item;
  return JSON.stringify(value, marked).replace(/"int64:(-?\d+)"/g, '$1');
}

const BASES_FOLDER = new URL('bases/', import.meta.url);

/** The manifests that every case starts from, by name. */
export function readBases(): Map<string, JsonObject> {
  const files = fs.readdirSync(BASES_FOLDER).sort();
  return new Map(
    files.flatMap((file) =>
      Object.entries(readYaml<Record<string, JsonObject>>(new URL(file, BASES_FOLDER))),
    ),
  );
}

/** A path may start at `pod` (the pod's spec) or `container` (its first container). */
export function parsePath(text: string, manifest: JsonObject): Path {
  const keys = [...text.matchAll(/\[(\d+)\]|\[([^\]]*)\]|([^.[]+)/g)].map(
    ([, index, bracketed, name]): Key => (index ? Number(index) : (bracketed ?? name ?? '')),
  );
  const pod = [...(podTemplatePath(manifest) ?? []), 'spec'];
  if (keys[0] === 'pod') return [...pod, ...keys.slice(1)];
  return keys[0] === 'container' ? [...pod, 'containers', 0, ...keys.slice(1)] : keys;
}

/** The inverse of `parsePath`. */
export function printPath(path: Path): string {
  const steps = path.map((key) => (/^[a-z][\w-]*$/i.test(String(key)) ? `.${key}` : `[${key}]`));
  return steps.join('').replace(/^\./, '');
}

/** Creates missing parents. */
export function setAt(root: JsonObject, path: Path, value: Json): void {
  let parent = root;
  path.forEach((key, depth) => {
    const next = path[depth + 1];
    if (next === undefined) parent[key] = value;
    else if (!childOf(parent, key)) parent[key] = typeof next === 'number' ? [] : {};
    parent = parent[key] as JsonObject;
  });
}

export function removeAt(root: JsonObject, path: Path): void {
  const [parent, key = ''] = [valueAt(root, path.slice(0, -1)), path.at(-1)];
  if (Array.isArray(parent)) parent.splice(Number(key), 1);
  else if (parent && typeof parent === 'object') delete parent[key];
}

export function patched(manifest: JsonObject, patch: Patch = {}): JsonObject {
  const copy = clone(manifest);
  for (const [text, value] of Object.entries(patch)) {
    const path = parsePath(text, copy);
    if (value === null) removeAt(copy, path);
    else setAt(copy, path, clone(value));
  }
  return copy;
}
