import { childOf, isObject, type Json, type JsonObject, stringOf } from '../base/json.ts';
import { remembered } from '../base/memo.ts';
import type { Key, Path } from '../base/path.ts';
import { podTemplatePath } from './pod-template.ts';

/** One object naming another. */
export interface Reference {
  kind: string;
  name: string;
  /** Set where the reference states one. */
  namespace: string | undefined;
  /** The block that holds the name, and its path. */
  holder: JsonObject;
  path: Path;
  nameKey: string;
}

/** A path to a name, with `*` for every item of a list, and the kind named. With no kind, the block says it. */
type Site = readonly [pattern: string, kind?: string];

const IN_CONTAINER: readonly Site[] = [
  ['env.*.valueFrom.secretKeyRef.name', 'Secret'],
  ['env.*.valueFrom.configMapKeyRef.name', 'ConfigMap'],
  ['envFrom.*.secretRef.name', 'Secret'],
  ['envFrom.*.configMapRef.name', 'ConfigMap'],
];

const IN_VOLUME: readonly Site[] = [
  ['secret.secretName', 'Secret'],
  ['configMap.name', 'ConfigMap'],
  ['projected.sources.*.secret.name', 'Secret'],
  ['projected.sources.*.configMap.name', 'ConfigMap'],
  ['persistentVolumeClaim.claimName', 'PersistentVolumeClaim'],
  ['azureFile.secretName', 'Secret'],
  ['csi.nodePublishSecretRef.name', 'Secret'],
  ...['cephfs', 'cinder', 'flexVolume', 'iscsi', 'rbd', 'scaleIO', 'storageos'].map(
    (type): Site => [`${type}.secretRef.name`, 'Secret'],
  ),
];

const under = (prefix: string, sites: readonly Site[]) =>
  sites.map(([pattern, kind]): Site => [`${prefix}.${pattern}`, kind]);

/** Patterns that share their first steps are walked together. */
interface Tree {
  next: Map<string, Tree>;
  site?: Site;
}

function treeOf(sites: readonly Site[]): Tree {
  const root: Tree = { next: new Map() };
  for (const site of sites) {
    let tree = root;
    for (const step of site[0].split('.')) {
      tree = remembered(tree.next, step, () => ({ next: new Map() }));
    }
    tree.site = site;
  }
  return root;
}

const IN_POD = treeOf([
  ['spec.serviceAccountName', 'ServiceAccount'],
  ['spec.imagePullSecrets.*.name', 'Secret'],
  ...under('spec.initContainers.*', IN_CONTAINER),
  ...under('spec.containers.*', IN_CONTAINER),
  ...under('spec.ephemeralContainers.*', IN_CONTAINER),
  ...under('spec.volumes.*', IN_VOLUME),
]);

const IN_BINDING = treeOf([['roleRef.name'], ['subjects.*.name']]);

const BY_KIND = new Map([
  ['ClusterRoleBinding', IN_BINDING],
  ['HorizontalPodAutoscaler', treeOf([['spec.scaleTargetRef.name']])],
  [
    'Ingress',
    treeOf([
      ['spec.defaultBackend.service.name', 'Service'],
      ['spec.rules.*.http.paths.*.backend.service.name', 'Service'],
      ['spec.tls.*.secretName', 'Secret'],
    ]),
  ],
  ['RoleBinding', IN_BINDING],
  ['StatefulSet', treeOf([['spec.serviceName', 'Service']])],
]);

function collectAt(key: Key, value: Json | undefined, tree: Tree, path: Key[], found: Reference[]) {
  path.push(key);
  collect(value, tree, path, found);
  path.pop();
}

function collect(value: Json | undefined, tree: Tree, path: Key[], found: Reference[]): void {
  if (Array.isArray(value)) {
    const items = tree.next.get('*');
    for (let i = 0; items && i < value.length; i++) collectAt(i, value[i], items, path, found);
  }
  if (!isObject(value)) return;
  for (const key in value) {
    const next = tree.next.get(key);
    if (!next) continue;
    const name = value[key];
    const kind = next.site && (next.site[1] ?? value.kind);
    if (typeof kind === 'string' && name && typeof name === 'string') {
      const namespace = typeof value.namespace === 'string' ? value.namespace : undefined;
      found.push({ kind, name, namespace, holder: value, path: path.slice(), nameKey: key });
    } else collectAt(key, name, next, path, found);
  }
}

/** The objects that this one names, in the order written. It may be of any kind, and need not be valid. */
export function referencesOf(object: JsonObject): Reference[] {
  const found: Reference[] = [];
  const own = BY_KIND.get(stringOf(object.kind));
  if (own) collect(object, own, [], found);
  const pod = podTemplatePath(object);
  if (pod) collect(pod.reduce(childOf, object), IN_POD, [...pod], found);
  return found;
}
