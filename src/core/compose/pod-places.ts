// Where a written pod declares and uses its names. The object may be half typed.
import { childOf, itemPathsAt, type JsonObject, valueAt } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { asWritten, partNames } from '../references/member.ts';
import { podTemplatePath } from '../schema/pod-template.ts';

/** The written places under `from` that fit a dotted pattern, in which `*` is every item of a list. */
export function placesAt(object: JsonObject, from: Path, patterns: readonly string[]): Path[] {
  const step = (paths: Path[], key: string) =>
    key === '*'
      ? paths.flatMap((path) => itemPathsAt(object, path))
      : paths
          .filter((path) => childOf(valueAt(object, path), key) !== undefined)
          .map((path) => [...path, key]);
  return patterns.flatMap((pattern) => pattern.split('.').reduce(step, [from]));
}

/** A kind that `injects` has no template, and keeps containers and volumes where a Pod does. */
export const inTemplate = (object: JsonObject, ...path: Path): Path => [
  ...(podTemplatePath(object) ?? []),
  ...path,
];

export const containerPaths = (object: JsonObject) =>
  placesAt(object, inTemplate(object, 'spec'), ['containers.*', 'initContainers.*']);

export const containerNames = (object: JsonObject) =>
  partNames(asWritten(object), 'container').map(String);

/** Claim templates are mounted as volumes are. */
export const volumeNames = (object: JsonObject) =>
  partNames(asWritten(object), 'volume').map(String);

/** Where containers mount the volume of this name, or with `volumeDevices` attach it. */
export const mountPaths = (object: JsonObject, volume: string, list = 'volumeMounts') =>
  asWritten(object).references.flatMap((one) =>
    one.to === 'volume' && one.name === volume && one.path.at(-3) === list
      ? [one.path.slice(0, -1)]
      : [],
  );
