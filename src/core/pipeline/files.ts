import { childOf, stringAt, type Json } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import { objectsIn } from '../yaml/read.ts';
import type { SourceFile } from './analysis.ts';

/** What a file is, if it lives among manifests but is never sent to a cluster as it stands. */
export type OtherFile = 'Kustomization' | 'Kustomize patch' | 'Helm chart' | 'Helm values';

const KUSTOMIZATION_NAME = /(^|\/)(kustomization\.ya?ml|Kustomization)$/;
const KUSTOMIZE_API = /^\uFEFF?apiVersion: *["']?kustomize\.config\.k8s\.io\//m;
const CHART_NAME = /(^|\/)Chart\.ya?ml$/;
const VALUES_NAME = /(^|[/._-])values([/._-][^/]*)?\.(ya?ml|json)$/i;
const TYPE_KEY = /["']?\b(apiVersion|kind)["']? *:/i;
const TOP_LEVEL_TYPE_KEY = /^\uFEFF?(apiVersion|kind) *:/m;

/** Enough for a licence header and the first keys. */
const HEAD_CHARACTERS = 4096;

/** Whether to look at a path found in a folder or an archive. Hidden folders are skipped. */
export function mayBeManifestPath(path: string): boolean {
  const isHidden = /(^|\/)(\.[^./]|node_modules\/|__MACOSX\/)/.test(path);
  return !isHidden && (/\.(ya?ml|json)$/i.test(path) || KUSTOMIZATION_NAME.test(path));
}

/** Whether to keep a file found there. False for a `package.json` or a Compose file. */
export function isAboutKubernetes(file: SourceFile): boolean {
  return TYPE_KEY.test(file.text) || recognise(file) !== undefined;
}

function recognise({ name, text }: SourceFile): OtherFile | undefined {
  const isKustomization =
    KUSTOMIZATION_NAME.test(name) || KUSTOMIZE_API.test(text.slice(0, HEAD_CHARACTERS));
  if (!isKustomization && !CHART_NAME.test(name) && !VALUES_NAME.test(name)) return undefined;

  // A name proves nothing: a ConfigMap may be in values.yaml, and Flux's Kustomization is a manifest.
  const objects = objectsIn(text);
  const isManifest = objects.some(
    ({ apiVersion, kind }) =>
      apiVersion && kind && !KUSTOMIZE_API.test(`apiVersion: ${stringAt(apiVersion, [])}`),
  );
  if (isManifest) return undefined;
  if (isKustomization) return 'Kustomization';
  if (CHART_NAME.test(name)) return 'Helm chart';
  return objects.length === 0 && TOP_LEVEL_TYPE_KEY.test(text) ? undefined : 'Helm values';
}

function resolvePath(from: string, relative: string): string {
  const parts = from.split('/').slice(0, -1);
  for (const part of relative.split('/')) {
    if (part === '..') parts.pop();
    else if (part !== '.') parts.push(part);
  }
  return parts.join('/');
}

function patchesOf({ name, text }: SourceFile): string[] {
  const pathOf = (patch: Json) => stringAt(patch, []) ?? stringAt(patch, ['path']) ?? [];
  return objectsIn(text)
    .flatMap((object) =>
      ['patches', 'patchesStrategicMerge', 'patchesJson6902'].map((key) => childOf(object, key)),
    )
    .flatMap((patches) => (Array.isArray(patches) ? patches.flatMap(pathOf) : []))
    .map((path) => resolvePath(name, path));
}

const inspect = memoByObject((file: SourceFile) => {
  const other = recognise(file);
  return { other, patches: other === 'Kustomization' ? patchesOf(file) : [] };
});

/** By name, the files that are not manifests and should be left unchecked. Names use `/`. */
export function findOtherFiles(files: readonly SourceFile[]): Map<string, OtherFile> {
  const patches = new Set(files.flatMap((file) => inspect(file).patches));
  const found = new Map<string, OtherFile>();
  for (const file of files) {
    const other = inspect(file).other ?? (patches.has(file.name) ? 'Kustomize patch' : undefined);
    if (other) found.set(file.name, other);
  }
  return found;
}

export function manifestsAmong(files: readonly SourceFile[]): SourceFile[] {
  const others = findOtherFiles(files);
  return files.filter(({ name }) => !others.has(name));
}
