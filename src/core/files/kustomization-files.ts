import { childOf, itemPathsAt, type Json, stringAt } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { documentsIn } from './recognise.ts';

export type KustomizeRole =
  /** Under `resources`. */
  | 'resource'
  | 'patch'
  /** Under `transformers`, `generators` or `validators`. */
  | 'transformer'
  /** Under `configurations`, `crds`, `openapi` or `replacements`. */
  | 'configuration'
  /** What a generator reads. */
  | 'source'
  | 'values';

/** A file or folder as a kustomization, or one of its transformers, names it. */
export interface Mention {
  path: string;
  role: KustomizeRole;
  isSecret?: boolean;
  /** Where its document says so, unless that is within a string. */
  at?: Path;
}

const LISTS: Readonly<Record<string, KustomizeRole>> = {
  resources: 'resource',
  bases: 'resource',
  components: 'resource',
  patches: 'patch',
  patchesStrategicMerge: 'patch',
  patchesJson6902: 'patch',
  transformers: 'transformer',
  generators: 'transformer',
  validators: 'transformer',
  configurations: 'configuration',
  crds: 'configuration',
  replacements: 'configuration',
};

/** What the values at some paths name. An item may be a path, or have one. */
function mentions(root: Json | undefined, role: KustomizeRole, places: Path[], isSecret?: boolean) {
  return places.flatMap((place): Mention[] => {
    const at = stringAt(root, [...place, 'path']) === undefined ? place : [...place, 'path'];
    const written = stringAt(root, at) ?? '';
    const path = place.at(-2) === 'files' ? written.replace(/^[^=]*=/, '') : written;
    if (!path.includes('\n')) return path ? [{ path, role, isSecret, at }] : [];
    const inline = role === 'transformer' ? mentionsInTransformers(path) : [];
    return inline.map((mention) => ({ ...mention, at: undefined }));
  });
}

function sourcesOf(root: Json | undefined, generator: Path, isSecret: boolean): Mention[] {
  const listed = ['files', 'envs'].flatMap((key) => itemPathsAt(root, [...generator, key]));
  return mentions(root, 'source', [...listed, [...generator, 'env']], isSecret);
}

function valuesOf(root: Json | undefined, chart: Path): Mention[] {
  const more = itemPathsAt(root, [...chart, 'additionalValuesFiles']);
  return mentions(root, 'values', [[...chart, 'valuesFile'], ...more]);
}

export function mentionsInConfig(config: Json | undefined): Mention[] {
  return [
    ...mentions(config, 'patch', [['path'], ...itemPathsAt(config, ['paths'])]),
    ...mentions(config, 'configuration', [
      ['targetFilePath'],
      ...itemPathsAt(config, ['replacements']),
    ]),
    // What a plugin makes of its files is not known, and the common ones make Secrets.
    ...sourcesOf(config, [], childOf(config, 'kind') !== 'ConfigMapGenerator'),
    ...valuesOf(config, []),
  ];
}

export const mentionsInTransformers = (text: string): Mention[] =>
  [...documentsIn(text)].flatMap(mentionsInConfig);

/** While a kustomization cannot be read, whatever is shaped like a path in it may be a Secret's source. */
function guessMentions(text: string): Mention[] {
  const isSecret = text.includes('secretGenerator');
  return Array.from(text.matchAll(/[\w./-]+/g), ([path]) => ({ path, role: 'source', isSecret }));
}

export function mentionsInSettings(fields: Json | undefined): Mention[] {
  const itemsOf = (key: string) => itemPathsAt(fields, [key]);
  return [
    ...Object.entries(LISTS).flatMap(([key, role]) => mentions(fields, role, itemsOf(key))),
    ...mentions(fields, 'configuration', [['openapi']]),
    ...itemsOf('configMapGenerator').flatMap((one) => sourcesOf(fields, one, false)),
    ...itemsOf('secretGenerator').flatMap((one) => sourcesOf(fields, one, true)),
    ...itemsOf('helmCharts').flatMap((one) => valuesOf(fields, one)),
  ];
}

export function mentionsInKustomization(
  text: string,
  documents: readonly (Json | undefined)[],
): Mention[] {
  return documents.flatMap((fields) =>
    fields === undefined ? guessMentions(text) : mentionsInSettings(fields),
  );
}
