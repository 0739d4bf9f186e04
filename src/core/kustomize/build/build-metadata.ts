import type { Json } from '../../base/json.ts';
import { relativePath } from '../../render/paths.ts';
import { stringify } from '../../yaml/write.ts';
import { listIn, made, setAt, type Traced } from '../trace/traced.ts';
import type { Layer } from './layer.ts';
import { ANNOTATIONS, LABELS } from './metadata.ts';
import type { Configured, Resource } from './resource.ts';

const KUSTOMIZE_VERSION = '5.8.1';

function described(origin: string | Configured, folder: string): Json {
  if (typeof origin === 'string') return { path: relativePath(folder, origin) };
  const { file, kind, name, namespace } = origin;
  return {
    configuredIn: relativePath(folder, file),
    configuredBy: {
      apiVersion: 'builtin',
      kind,
      name: name || undefined,
      namespace: namespace || undefined,
    },
  };
}

/** Adds what the options under `buildMetadata` ask for. */
export function withBuildMetadata(
  { settings, folder }: Layer,
  resource: Resource,
  tidied: Traced,
): Traced {
  const { origin, transformers } = resource;
  return listIn(settings, 'buildMetadata').reduce((body, { value: option, by }) => {
    const set = (map: string[], key: string, text: string) =>
      setAt(body, [...map, key], made(text, by));
    if (option === 'managedByLabel')
      return set(LABELS, 'app.kubernetes.io/managed-by', `kustomize-v${KUSTOMIZE_VERSION}`);
    if (option === 'originAnnotations')
      return set(ANNOTATIONS, 'config.kubernetes.io/origin', stringify(described(origin, folder)));
    if (option !== 'transformerAnnotations' || transformers.length === 0) return body;
    const list = transformers.map((transformer) => described(transformer, folder));
    return set(ANNOTATIONS, 'alpha.config.kubernetes.io/transformations', stringify(list));
  }, tidied);
}
