import {
  itemsAt,
  type Json,
  type JsonObject,
  stringAt,
  stringOf,
  valueAt,
  childOf,
  itemsOf,
} from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import type { Path } from '../base/path.ts';
import { classify, type FileRole } from '../files/classify.ts';
import { kustomizationsOf, settingsIn } from '../kustomize/compose/settings-file.ts';
import { splitImage } from '../kustomize/transform/split-image.ts';
import { treeOf } from '../render/memory-tree.ts';
import { isWithin, relativePath } from '../render/paths.ts';
import type { SourceFile } from '../render/tree.ts';
import { identityOf } from '../schema/identity.ts';
import { isScalable } from '../schema/kinds.ts';
import { podTemplatePath } from '../schema/pod-template.ts';
import { objectsIn } from '../yaml/read.ts';
import type { Name } from './completion.ts';

// What a kustomization or patch can name. It is read from the sources, as a half-typed one does not build.

/** A kustomization's folder, among a workspace's files. */
export interface KustomizeFolder {
  files: readonly SourceFile[];
  folder: string;
}

const objectsOf = memoByObject(({ text }: SourceFile) => objectsIn(text));

const GENERATED = { configMapGenerator: 'ConfigMap', secretGenerator: 'Secret' };

function generatedBy(settings: JsonObject): JsonObject[] {
  return Object.entries(GENERATED).flatMap(([key, kind]) =>
    itemsAt(settings, [key]).map((one) => ({
      apiVersion: 'v1',
      kind,
      metadata: { name: childOf(one, 'name') },
    })),
  );
}

/** The folder and all that it names, at any depth. */
function reachOf({ files, folder }: KustomizeFolder): Set<string> {
  const [classes, kustomizations] = [classify(files), kustomizationsOf(files)];
  const reached = new Set([folder]);
  for (const one of reached)
    for (const name of classes.get(kustomizations.get(one)?.name ?? '')?.includes ?? [])
      reached.add(name);
  return reached;
}

/** The objects that a kustomization is made from, and the settings of its bases. */
function ingredientsOf(here: KustomizeFolder) {
  const { files } = here;
  const [classes, tree, kustomizations] = [classify(files), treeOf(files), kustomizationsOf(files)];
  const reached = [...reachOf(here)];
  const settings = reached.flatMap((name) => kustomizations.get(name) ?? []).map(settingsIn);
  const resources = reached.flatMap(
    (name) => (classes.get(name)?.role === 'resource' && tree.read(name)) || [],
  );
  return {
    objects: [...resources.flatMap(objectsOf), ...settings.flatMap(generatedBy)],
    bases: settings.slice(1),
  };
}

const named = (objects: JsonObject[]): Name[] =>
  objects
    .map(identityOf)
    .flatMap(({ kind, name }) => (name ? { value: name, description: kind } : []));

const plain = (values: (Json | undefined)[]): Name[] =>
  values.map(stringOf).flatMap((value) => (value ? { value } : []));

function imagesIn(here: KustomizeFolder): Name[] {
  const { objects, bases } = ingredientsOf(here);
  const renamed = bases
    .flatMap((base) => itemsAt(base, ['images']))
    .map((one) => childOf(one, 'newName'));
  const written = objects.flatMap((object) => {
    const spec = valueAt(object, [...(podTemplatePath(object) ?? []), 'spec']);
    return ['containers', 'initContainers']
      .flatMap((key) => itemsAt(spec, [key]))
      .map((container) => splitImage(stringAt(container, ['image']) ?? '').name);
  });
  return plain([...renamed, ...written]);
}

/** The files within the folder that it does not use yet. */
function filesIn(here: KustomizeFolder, ...roles: FileRole[]): Name[] {
  const used = reachOf(here);
  return [...classify(here.files)]
    .filter(
      ([name, { role }]) => roles.includes(role) && isWithin(name, here.folder) && !used.has(name),
    )
    .map(([name]) => ({ value: relativePath(here.folder, name) }));
}

/** The kustomizations that it could include without going in a circle, the nearest first. */
function foldersFor(here: KustomizeFolder, areParts: boolean): Name[] {
  const { files, folder } = here;
  const [classes, used] = [classify(files), reachOf(here)];
  return [...classes.values()]
    .filter(({ role, isPart = false }) => role === 'kustomization' && isPart === areParts)
    .filter(
      ({ folder: other = '', includes }) =>
        !used.has(other) && !isWithin(folder, other) && !includes?.includes(folder),
    )
    .map((one) => ({
      value: relativePath(folder, one.folder ?? ''),
      description: areParts ? 'Component' : 'Kustomization',
    }))
    .sort((a, b) => a.value.length - b.value.length);
}

const FILE_KEYS =
  /^(transformers|generators|validators|configurations|crds|valuesFile|additionalValuesFiles|path)$/;

/** What could be written at a path in a kustomization. */
export function namesInKustomization(
  here: KustomizeFolder,
  settings: JsonObject,
  path: Path,
): Name[] {
  const keys = path.filter((key) => typeof key === 'string');
  const [top = '', key = ''] = [keys[0], keys.at(-1)];
  const objects = () => ingredientsOf(here).objects;
  if (key === 'resources' || key === 'bases')
    return [...filesIn(here, 'manifest'), ...foldersFor(here, false)];
  if (key === 'components') return foldersFor(here, true);
  if (top.startsWith('patches') && (key === top || key === 'path'))
    return filesIn(here, 'patch', 'manifest', 'other');
  if (/^(envs?|files)$/.test(key)) return filesIn(here, 'other', 'source', 'values');
  if (FILE_KEYS.test(key))
    return keys.includes('fields') ? [] : filesIn(here, 'other', 'source', 'values', 'manifest');
  if (key === 'namespace') return named(objects().filter(({ kind }) => kind === 'Namespace'));
  if (key === 'kind' && keys.length > 1) return plain(objects().map(({ kind }) => kind));
  if (key !== 'name') return [];
  if (top === 'images') return imagesIn(here);
  if (top === 'replicas') return named(objects().filter(isScalable));
  if (top in GENERATED)
    return named(ingredientsOf(here).bases.flatMap((base) => generatedBy({ [top]: base[top] })));
  if (!/^(patches|replacements|vars)/.test(top)) return [];
  const wanted = stringAt(settings, path.with(-1, 'kind'));
  return named(objects().filter(({ kind }) => !wanted || kind === wanted));
}

/** For a patch: the objects that it could name, or what its object has at the path, such as a container's name. */
export function namesInPatch(here: KustomizeFolder, patch: JsonObject, path: Path): Name[] {
  const { kind, name } = identityOf(patch);
  const ofKind = ingredientsOf(here).objects.filter((object) => object.kind === kind);
  const patched = ofKind.filter((object) => identityOf(object).name === name);
  const values = path.reduce<(Json | undefined)[]>(
    (found, key) =>
      found.flatMap((one) => (typeof key === 'number' ? itemsOf(one) : [childOf(one, key)])),
    patched.length > 0 && path.join() !== 'metadata,name' ? patched : ofKind,
  );
  return plain(values);
}
