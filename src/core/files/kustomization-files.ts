import { childOf, itemsAt, type Json, stringAt, stringOf, valueAt } from '../base/json.ts';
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

function mentions(role: KustomizeRole, items: (Json | undefined)[], isSecret?: boolean): Mention[] {
  return items.flatMap((item) => {
    const path = stringAt(item, ['path']) ?? stringOf(item);
    if (!path.includes('\n')) return path ? [{ path, role, isSecret }] : [];
    return role === 'transformer' ? mentionsInTransformers(path) : [];
  });
}

function sourcesOf(generator: Json | undefined, isSecret: boolean): Mention[] {
  const files = itemsAt(generator, ['files']).map((file) => stringOf(file).replace(/^[^=]*=/, ''));
  const envs = [...itemsAt(generator, ['envs']), childOf(generator, 'env')];
  return mentions('source', [...files, ...envs], isSecret);
}

function valuesOf(chart: Json | undefined): Mention[] {
  const more = itemsAt(chart, ['additionalValuesFiles']);
  return mentions('values', [childOf(chart, 'valuesFile'), ...more]);
}

export function mentionsInTransformers(text: string): Mention[] {
  return [...documentsIn(text)].flatMap((config) => [
    ...mentions('patch', [childOf(config, 'path'), ...itemsAt(config, ['paths'])]),
    ...mentions('configuration', [
      childOf(config, 'targetFilePath'),
      ...itemsAt(config, ['replacements']),
    ]),
    // What a plugin makes of its files is not known, and the common ones make Secrets.
    ...sourcesOf(config, childOf(config, 'kind') !== 'ConfigMapGenerator'),
    ...valuesOf(config),
  ]);
}

/** While a kustomization cannot be read, whatever is shaped like a path in it may be a Secret's source. */
function guessMentions(text: string): Mention[] {
  const isSecret = text.includes('secretGenerator');
  return mentions('source', text.match(/[\w./-]+/g) ?? [], isSecret);
}

export function mentionsInKustomization(text: string): Mention[] {
  return [...documentsIn(text)].flatMap((fields) => {
    if (fields === undefined) return guessMentions(text);
    return [
      ...Object.entries(LISTS).flatMap(([key, role]) => mentions(role, itemsAt(fields, [key]))),
      ...mentions('configuration', [valueAt(fields, ['openapi', 'path'])]),
      ...itemsAt(fields, ['configMapGenerator']).flatMap((one) => sourcesOf(one, false)),
      ...itemsAt(fields, ['secretGenerator']).flatMap((one) => sourcesOf(one, true)),
      ...itemsAt(fields, ['helmCharts']).flatMap(valuesOf),
    ];
  });
}
