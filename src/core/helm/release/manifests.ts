import { isObject, type Json, keysOf, stringAt, valueAt } from '../../base/json.ts';
import { formatPath, type Path } from '../../base/path.ts';
import { compareText, detached, type Range } from '../../base/text.ts';
import { locate } from '../../yaml/locate.ts';
import type { YamlNode } from '../../yaml/node.ts';
import { Unreadable } from '../../yaml/parse/reader.ts';
import { objectsOf, type ReadObject } from '../../yaml/read.ts';
import { readYaml } from '../go/read-yaml.ts';

/** One YAML document of a template's output. */
export interface Manifest {
  text: string;
  kind: string;
  /** `unknown`: it names an event that Helm does not have, and is left out. */
  hook: 'known' | 'unknown' | undefined;
  objects: readonly ReadObject[];
  /** Why Helm cannot read it. */
  fault?: Unreadable;
}

const HOOK_EVENT =
  /^\s*(?:(?:pre|post)-(?:install|delete|upgrade|rollback)|test(?:-success)?)\s*$/i;

/** Matches `SplitManifests`, which cuts at any line that begins with `---`. */
export function splitManifests(output: string): Range[] {
  const pieces: Range[] = [];
  const afterSpace = (at: number) => at + Math.max(output.slice(at).search(/\S|$/), 0);
  let start = afterSpace(0);
  if (output.startsWith('---', start)) start = afterSpace(start + 3);
  while (start < output.length) {
    const next = output.indexOf('\n---', start);
    if (next < 0) return [...pieces, { start, end: output.length }];
    pieces.push({ start, end: start + output.slice(start, next).trimEnd().length });
    start = afterSpace(next + 4);
  }
  return pieces;
}

/** Helm reads these fields itself. It takes a number for text, but not a list or map. */
function checkHead(root: YamlNode): void {
  const require = (path: Path, wanted: 'a map' | 'text') => {
    const value: Json = valueAt(root.value, path) ?? null;
    if (value === null || (wanted === 'text' ? typeof value !== 'object' : isObject(value))) return;
    throw new Unreadable(
      `${formatPath(path) || 'An object'} must be ${wanted}.`,
      locate(root, path),
    );
  };
  const annotations = ['metadata', 'annotations'];
  for (const path of [[], ['metadata'], annotations]) require(path, 'a map');
  for (const path of [['apiVersion'], ['kind'], ['metadata', 'name']]) require(path, 'text');
  for (const key of keysOf(valueAt(root.value, annotations)))
    require([...annotations, key], 'text');
}

export function readManifest(slice: string): Manifest {
  const text = detached(slice);
  try {
    const root = readYaml(`${text}\n`);
    checkHead(root);
    const events = valueAt(root.value, ['metadata', 'annotations', 'helm.sh/hook']);
    const isKnown =
      typeof events === 'string' && events.split(',').every((event) => HOOK_EVENT.test(event));
    const hook = events === undefined ? undefined : isKnown ? 'known' : 'unknown';
    return { text, kind: stringAt(root.value, ['kind']) ?? '', hook, objects: objectsOf(root) };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { text, kind: '', hook: undefined, objects: [], fault: error };
  }
}

const INSTALL_ORDER = `PriorityClass Namespace NetworkPolicy ResourceQuota LimitRange PodSecurityPolicy
  PodDisruptionBudget ServiceAccount Secret SecretList ConfigMap StorageClass PersistentVolume
  PersistentVolumeClaim CustomResourceDefinition ClusterRole ClusterRoleList ClusterRoleBinding
  ClusterRoleBindingList Role RoleList RoleBinding RoleBindingList Service DaemonSet Pod
  ReplicationController ReplicaSet Deployment HorizontalPodAutoscaler StatefulSet Job CronJob
  IngressClass Ingress APIService MutatingWebhookConfiguration ValidatingWebhookConfiguration`;
const RANKS = new Map(INSTALL_ORDER.split(/\s+/).map((kind, rank) => [kind, rank]));

/** Hooks last. Kinds that Helm does not know come after the others, by name. */
export function byInstallOrder(a: Manifest, b: Manifest): number {
  const rank = ({ kind, hook }: Manifest) =>
    (RANKS.get(kind) ?? RANKS.size) + (hook ? RANKS.size + 1 : 0);
  return rank(a) - rank(b) || compareText(a.kind, b.kind);
}
