import { type Json, stringOf } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import type { FileTree } from '../../render/tree.ts';
import { builtInSchema } from '../../schema/built-in.ts';
import type { Layer } from '../build/layer.ts';
import { NAMESPACE } from '../build/metadata.ts';
import { wholePattern } from '../build/patterns.ts';
import { withBody } from '../build/resource.ts';
import {
  child,
  descend,
  flagIn,
  isAbsent,
  listIn,
  made,
  mapMadeOf,
  setAt,
} from '../trace/traced.ts';
import { textIn, type Traced, withItems } from '../trace/traced.ts';
import { splitImage } from '../transform/split-image.ts';
import { manifestsUnder } from './folders.ts';
import type { Delivery } from './settings.ts';

const sourcePath = (index: number | undefined): Path =>
  index === undefined ? ['spec', 'source'] : ['spec', 'sources', index];

/** In these patterns a star also matches a slash. */
function globPattern(glob: string) {
  const PARTS: Record<string, string> = {
    '*': '.*',
    '?': '.',
    '{': '(?:',
    '}': ')',
    ',': '|',
    '.': '\\.',
  };
  return wholePattern(glob.replace(/[*?{},.]/g, (sign) => PARTS[sign] ?? sign));
}

/** `[old=]name:tag`, as `kustomize edit set image` takes it. */
function imageEntry(written: string): Json {
  const [first = '', image] = written.split('=');
  const { name, tag, digest } = splitImage(image ?? first);
  return {
    name: image ? splitImage(first).name : name,
    newName: image ? name : '',
    newTag: tag,
    digest,
  };
}

export function argoDelivery(
  application: Traced,
  index: number | undefined,
  tree: FileTree,
  folder: string,
): Delivery {
  const source = descend(application, sourcePath(index));
  const [options, directory] = [child(source, 'kustomize'), child(source, 'directory')];
  const [include, exclude] = [
    textIn(directory, 'include') || '*',
    textIn(directory, 'exclude'),
  ].map(globPattern);
  const takes = (path: string) =>
    /\.(?:ya?ml|json)$/.test(path) && !!include?.test(path) && !exclude?.test(path);
  const listOf = (key: string, entry: (written: Traced) => Traced) =>
    withItems(child(options, key), listIn(options, key).map(entry));
  const pairs = child(options, 'commonLabels');
  const labels = mapMadeOf(pairs.by, [
    ['pairs', pairs],
    ['includeSelectors', made(!flagIn(options, 'labelWithoutSelector'), pairs.by)],
    ['includeTemplates', made(flagIn(options, 'labelIncludeTemplates'), pairs.by)],
  ]);
  const named = [
    'namespace',
    'namePrefix',
    'nameSuffix',
    'commonAnnotations',
    'components',
    'patches',
  ];
  return {
    overlay: options,
    path: child(source, 'path').by,
    isRestricted: true,
    listFolder: () =>
      manifestsUnder(tree, folder, {
        recurses: flagIn(directory, 'recurse'),
        buildsFolders: false,
        takes,
      }),
    fields: {
      ...Object.fromEntries(named.map((key) => [key, child(options, key)])),
      labels: withItems(pairs, isAbsent(pairs) ? [] : [labels]),
      images: listOf('images', ({ value, by }) => made(imageEntry(stringOf(value)), by)),
      replicas: listOf('replicas', (entry) => {
        const count = child(entry, 'count');
        return setAt(entry, ['count'], made(Number(count.value), count.by));
      }),
    },
  };
}

/** An object that needs a namespace, and names none, goes to the Application's. */
export function afterArgo(layer: Layer, application: Traced): void {
  const namespace = descend(application, ['spec', 'destination', 'namespace']);
  if (!stringOf(namespace.value)) return;
  layer.change((resource) => {
    const { id, body } = resource;
    const isNamespaced = builtInSchema.kind(textIn(body, 'apiVersion'), id.kind)?.namespaced;
    return isNamespaced && !id.namespace
      ? withBody(resource, setAt(body, NAMESPACE, namespace))
      : resource;
  });
}
