import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import {
  childOf,
  itemsAt,
  type Json,
  type JsonObject,
  stringAt,
  stringOf,
  valueAt,
} from '../base/json.ts';
import { folderOf, isWithin, joinPath, relativePath } from '../render/paths.ts';
import type { ObjectAddress, Target } from '../render/renderer.ts';
import type { FileTree } from '../render/tree.ts';
import { identityOf } from '../schema/identity.ts';

/** An object, with the file that declares it and the target, if any, that renders it. */
export interface FoundObject {
  value: JsonObject;
  file: string;
  within?: Target;
}

export function addressOf({ value, file, within }: FoundObject): ObjectAddress {
  const { kind, name, namespace } = identityOf(value);
  return { file, kind, name, namespace, within };
}

/**
 * A path counts from the root of a repository, which is some folder above the file. The root itself
 * is in every repository, and so says nothing of whether this one is meant.
 */
function placeFor(tree: FileTree, file: string, path: string | undefined) {
  const relative = joinPath('', (path ?? '').replace(/^\/+/, ''));
  if (!relative || !isWithin(relative, '')) return undefined;
  const roots = [folderOf(file)];
  for (let root = folderOf(file); root !== folderOf(root);) roots.unshift((root = folderOf(root)));
  return roots
    .map((root) => ({ root, folder: joinPath(root, relative) }))
    .find(({ folder }) => tree.list(folder));
}

/** Flux may build from an artifact, which an ArtifactGenerator copies together from a repository. */
function pathInRepository(
  { value: { spec }, file }: FoundObject,
  generators: readonly FoundObject[],
): string | undefined {
  const path = joinPath('', stringAt(spec, ['path']) ?? '');
  if (stringAt(spec, ['sourceRef', 'kind']) !== 'ExternalArtifact') return path;
  // Each cluster has a folder, and in it a generator whose artifacts are named like the others'.
  const near = generators.filter((generator) => folderOf(generator.file) === folderOf(file));
  const artifact = [...near, ...generators]
    .flatMap(({ value }) => itemsAt(value, ['spec', 'artifacts']))
    .find((one) => childOf(one, 'name') === stringAt(spec, ['sourceRef', 'name']));
  const folderIn = (copy: Json, key: string) =>
    joinPath('', stringOf(childOf(copy, key)).replace(/^@[^/]*\/|\*\*$/g, ''));
  const copy = itemsAt(artifact, ['copy']).findLast((one) => isWithin(path, folderIn(one, 'to')));
  return copy
    ? joinPath(folderIn(copy, 'from'), relativePath(folderIn(copy, 'to'), path))
    : undefined;
}

/** A target, if the repository that its object means is the one at `root`. */
export interface Definition {
  found: FoundObject;
  root: string;
  target: Omit<Target, 'id'>;
}

function argoTarget(
  found: FoundObject,
  tree: FileTree,
  written: Json | undefined,
  source?: number,
): Definition[] {
  const place = placeFor(tree, found.file, stringAt(written, ['path']));
  if (!place || childOf(written, 'plugin') || childOf(written, 'chart')) return [];
  const { root, folder } = place;
  const options = itemsAt(found.value, ['spec', 'syncPolicy', 'syncOptions']);
  const serverSide = options.includes('ServerSideApply=true') || undefined;
  const definedBy = { ...addressOf(found), source, serverSide };
  if (!tree.read(joinPath(folder, 'Chart.yaml')))
    return [{ found, root, target: { renderer: 'kustomize', folder, definedBy } }];
  // `$name/` stands for the root of another source, which mostly is this repository.
  const values = itemsAt(written, ['helm', 'valueFiles']).map((file) => {
    const [, rooted] = /^(?:\$[\w-]+)?\/(.*)/.exec(stringOf(file)) ?? [];
    return rooted ? joinPath(root, rooted) : joinPath(folder, stringOf(file));
  });
  const isOptional = valueAt(written, ['helm', 'ignoreMissingValueFiles']) === true;
  const target: Definition['target'] = {
    renderer: 'helm',
    folder,
    definedBy,
    values: values.filter((file) => !isOptional || tree.read(file)),
    release: stringAt(written, ['helm', 'releaseName']) ?? definedBy.name,
    namespace: stringAt(found.value, ['spec', 'destination', 'namespace']),
  };
  return [{ found, root, target }];
}

const LONGEST_RELEASE = 53;

/** Flux shortens a long name, and keeps it unique with a hash. */
function shortened(name: string): string {
  if (name.length <= LONGEST_RELEASE) return name;
  return `${name.slice(0, 40)}-${bytesToHex(sha256(utf8ToBytes(name))).slice(0, 12)}`;
}

/** Only a chart from a Git repository or a bucket is named by a path. */
function helmReleaseTarget(found: FoundObject, tree: FileTree): Definition[] {
  const spec = valueAt(found.value, ['spec']);
  const chart = valueAt(spec, ['chart', 'spec']);
  const place = placeFor(tree, found.file, stringAt(chart, ['chart']));
  const isByPath = /^(?:GitRepository|Bucket)$/.test(stringAt(chart, ['sourceRef', 'kind']) ?? '');
  if (!isByPath || !place || !tree.read(joinPath(place.folder, 'Chart.yaml'))) return [];
  const { root, folder } = place;
  const definedBy = addressOf(found);
  const namespace = stringAt(spec, ['targetNamespace']);
  const release =
    stringAt(spec, ['releaseName']) ?? [namespace, definedBy.name].filter(Boolean).join('-');
  const values = itemsAt(chart, ['valuesFiles'])
    .map((file) => joinPath(root, stringOf(file)))
    .filter((file) => childOf(chart, 'ignoreMissingValuesFiles') !== true || tree.read(file));
  const target: Definition['target'] = {
    renderer: 'helm',
    folder,
    definedBy,
    values,
    release: shortened(release),
    namespace: namespace ?? (definedBy.namespace || undefined),
  };
  return [{ found, root, target }];
}

/** The targets that a Flux Kustomization, HelmRelease or Argo CD Application defines, if their folders are in the tree. */
export function targetsDefinedBy(
  found: FoundObject,
  tree: FileTree,
  generators: readonly FoundObject[],
): Definition[] {
  const { value, file } = found;
  if (value.kind === 'HelmRelease') return helmReleaseTarget(found, tree);
  if (value.kind === 'Application') {
    const sources = itemsAt(value, ['spec', 'sources']);
    if (sources.length === 0) return argoTarget(found, tree, valueAt(value, ['spec', 'source']));
    return sources.flatMap((source, index) => argoTarget(found, tree, source, index));
  }
  const place = placeFor(tree, file, pathInRepository(found, generators));
  if (!place) return [];
  const { root, folder } = place;
  return [{ found, root, target: { renderer: 'kustomize', folder, definedBy: addressOf(found) } }];
}
