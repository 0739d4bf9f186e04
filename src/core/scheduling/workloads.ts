import {
  isEmpty,
  isObject,
  itemsAt,
  type Json,
  type JsonObject,
  stringAt,
  valueAt,
} from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { hasLabels, type Labels } from '../base/selectors.ts';
import type { LabelSelector, Pod, Toleration } from '../schema/generated/types.ts';
import { SUBSETS } from '../schema/kruise-group.ts';
import { podTemplatePath } from '../schema/pod-template.ts';
import { mergeFields } from '../update/merge.ts';
import { PatchMaker } from '../update/patch.ts';
import { builtInSchema } from '../schema/built-in.ts';
import { decodeAs } from '../schema/decode-as.ts';
import type { Incoming } from './plugins/plugin.ts';
import { footprintOf, podFromTemplate } from './pod.ts';
import { autoscaled, replicasBySubset, replicasOf, surgeFirstRule } from './replicas.ts';

/** What placement reads of an analysed document. */
export interface Manifest {
  apiVersion: string;
  kind: string;
  name: string;
  namespace: string;
  verdict: string;
  written?: JsonObject;
  stored?: JsonObject;
  /** Its pod, where admission adds to the template. */
  pod?: JsonObject;
}

/** A set of pods that are alike: a workload, or one subset of a UnitedDeployment. */
export interface Workload {
  /** The index of its manifest. */
  document: number;
  kind: string;
  name: string;
  /** Absent for a workload that runs one pod on each eligible node. */
  replicas?: number;
  templatePath: Path;
  pod: Incoming;
  /** For an update that starts a pod before it stops one: the rule that says so, and that pod. */
  surge: (replicas: number) => { path: Path; pod: Incoming } | undefined;
}

/** The label by which a controller tells the pods of one revision from the next. */
const REVISION_LABELS = new Map([
  ['Deployment', 'pod-template-hash'],
  ['StatefulSet', 'controller-revision-hash'],
  ['DaemonSet', 'controller-revision-hash'],
  ['CloneSet', 'controller-revision-hash'],
]);

/** The kinds of workload that a UnitedDeployment or an AdvancedCronJob can hold, by their key. */
const NESTED_KINDS = new Map<unknown, string>([
  ['deploymentTemplate', 'Deployment'],
  ['statefulSetTemplate', 'StatefulSet'],
  ['advancedStatefulSetTemplate', 'StatefulSet'],
  ['cloneSetTemplate', 'CloneSet'],
  ['broadcastJobTemplate', 'BroadcastJob'],
  ['jobTemplate', 'Job'],
]);

const namespaceOf = (manifest: Manifest) => manifest.namespace || 'default';
const objectOf = (manifest: Manifest) => manifest.stored ?? manifest.written;

// Matches AddOrUpdateDaemonPodTolerations.
function daemonTolerations(hostNetwork: boolean | undefined): Toleration[] {
  const tolerate = (effect: string) => (condition: string) => ({
    key: `node.kubernetes.io/${condition}`,
    operator: 'Exists',
    effect,
  });
  const conditions = ['disk-pressure', 'memory-pressure', 'pid-pressure', 'unschedulable'];
  if (hostNetwork) conditions.push('network-unavailable');
  return [
    ...['not-ready', 'unreachable'].map(tolerate('NoExecute')),
    ...conditions.map(tolerate('NoSchedule')),
  ];
}

function controllerLabels(kind: string, name: string, revision: string): Labels {
  if (kind === 'Job') return { 'job-name': name, 'batch.kubernetes.io/job-name': name };
  const label = REVISION_LABELS.get(kind);
  return label ? { [label]: `${name}-${revision}` } : {};
}

/** What the object that creates the pods adds to its template. */
interface Controller {
  kind: string;
  name: string;
  labels?: Labels;
  tolerations?: readonly Toleration[];
  /** A strategic merge patch for the template. */
  patch?: Json;
}

function patched(template: Json | undefined, patch: Json | undefined): Json | undefined {
  if (!isObject(template) || !isObject(patch)) return template;
  const shape = builtInSchema.shape('PodTemplateSpec');
  const changes = new PatchMaker().fields(
    { last: undefined, next: patch, live: template },
    shape,
    [],
  );
  return changes ? mergeFields(template, changes) : template;
}

/** A workload's pod as the server admits it. Whatever changes pods rather than templates belongs here. */
function admittedPod(
  manifest: Manifest,
  path: Path,
  controller: Controller,
  revision: string,
): Pod {
  const template = manifest.pod ?? valueAt(objectOf(manifest), path);
  const pod = podFromTemplate(patched(template, controller.patch), namespaceOf(manifest));
  const { metadata, spec } = pod;
  const { kind, name, labels, tolerations = [] } = controller;
  metadata.labels = { ...metadata.labels, ...labels, ...controllerLabels(kind, name, revision) };
  spec.tolerations = [...(spec.tolerations ?? []), ...tolerations];
  if (kind === 'DaemonSet') spec.tolerations.push(...daemonTolerations(spec.hostNetwork));
  return pod;
}

/** Matches DefaultSelector: the pods that the same controller and the same Services select. */
function siblingsOf(kind: string, selector: LabelSelector, { metadata }: Pod, services: Labels[]) {
  const { labels = {} } = metadata;
  const isSpread = /^(Deployment|ReplicaSet|StatefulSet|ReplicationController)$/.test(kind);
  const owned: LabelSelector = isSpread ? selector : {};
  const matchLabels: Record<string, string> = { ...owned.matchLabels };
  for (const wanted of services) if (hasLabels(labels, wanted)) Object.assign(matchLabels, wanted);
  // A Deployment's pods belong to a ReplicaSet, which selects one revision.
  if (kind === 'Deployment') matchLabels['pod-template-hash'] = labels['pod-template-hash'] ?? '';
  return { ...owned, matchLabels };
}

function serviceSelectors(manifests: readonly Manifest[]): Map<string, Labels[]> {
  const byNamespace = new Map<string, Labels[]>();
  for (const manifest of manifests) {
    if (manifest.kind !== 'Service') continue;
    const { selector = {} } = decodeAs('ServiceSpec', objectOf(manifest)?.spec);
    const selectors = byNamespace.get(namespaceOf(manifest)) ?? [];
    selectors.push(selector);
    byNamespace.set(namespaceOf(manifest), selectors);
  }
  return byNamespace;
}

const targetKey = (owner: Manifest, { kind, name }: { kind?: string; name?: string }) =>
  `${namespaceOf(owner)}/${kind}/${name}`;

/** Each autoscaler's spec, by the workload that it scales. */
function autoscalersIn(manifests: readonly Manifest[]): Map<string, Json | undefined> {
  const autoscalers = manifests.filter(({ kind }) => kind === 'HorizontalPodAutoscaler');
  return new Map(
    autoscalers.map((manifest) => {
      const spec = objectOf(manifest)?.spec;
      const [kind, name] = ['kind', 'name'].map((key) => stringAt(spec, ['scaleTargetRef', key]));
      return [targetKey(manifest, { kind, name }), spec];
    }),
  );
}

type Part = Omit<Controller, 'kind'> & Pick<Incoming, 'subset'> & { replicas: number };

function subsetsOf(object: JsonObject, parent: string): Part[] {
  const subsets = itemsAt(object, SUBSETS);
  return replicasBySubset(object.spec, subsets).map((replicas, index) => {
    const subset = subsets[index];
    const name = stringAt(subset, ['name']) ?? '';
    const term = decodeAs('NodeSelectorTerm', valueAt(subset, ['nodeSelectorTerm']));
    return {
      name: `${parent}-${name}`,
      replicas,
      labels: { 'apps.kruise.io/subset-name': name },
      tolerations: decodeAs('PodSpec', subset).tolerations,
      patch: valueAt(subset, ['patch']),
      subset: { term, path: [...SUBSETS, index, 'nodeSelectorTerm'] },
    };
  });
}

function workloadsIn(
  manifest: Manifest,
  document: number,
  services: Labels[],
  autoscaler?: Json,
): Workload[] {
  const object = objectOf(manifest);
  const templatePath = object && manifest.kind !== 'PodTemplate' && podTemplatePath(object);
  if (!templatePath || isEmpty(valueAt(object, [...templatePath, 'spec']))) return [];
  const specPath = templatePath.slice(0, -1);
  const spec = valueAt(object, specPath);
  const kind = NESTED_KINDS.get(specPath.at(-2)) ?? manifest.kind;
  const written = valueAt(object, ['spec', 'selector']);
  const selector = decodeAs(
    'LabelSelector',
    kind === 'ReplicationController' ? { matchLabels: written } : written,
  );
  const name = manifest.name || stringAt(object, ['metadata', 'name']) || manifest.kind;
  const parts: Part[] =
    manifest.kind === 'UnitedDeployment'
      ? subsetsOf(object, name)
      : [{ name, replicas: autoscaled(replicasOf(spec), autoscaler) }];

  // The scheduler knows no controller of another API, whatever its kind is called.
  const isNative = kind !== manifest.kind || /^(apps\/)?v1$/.test(manifest.apiVersion);

  return parts.map((part) => {
    const podOf = (revision: string): Incoming => {
      const pod = admittedPod(manifest, templatePath, { ...part, kind }, revision);
      const matchLabels = { ...selector.matchLabels, ...part.labels };
      const siblings = siblingsOf(
        isNative ? kind : '',
        { ...selector, matchLabels },
        pod,
        services,
      );
      return {
        footprint: footprintOf(pod, part.name),
        spec: pod.spec,
        subset: part.subset,
        siblings,
      };
    };
    return {
      document,
      kind: manifest.kind,
      name: part.name,
      replicas: kind === 'DaemonSet' || kind === 'BroadcastJob' ? undefined : part.replicas,
      templatePath,
      pod: podOf('current'),
      surge(replicas) {
        const path = surgeFirstRule(object, specPath, kind, replicas);
        return path && { path, pod: podOf('next') };
      },
    };
  });
}

/** In the workspace's order. One that the server would reject is included, so that it shows while it is typed. */
export function workloadsOf(manifests: readonly Manifest[]): Workload[] {
  const services = serviceSelectors(manifests);
  const autoscalers = autoscalersIn(manifests);
  return manifests.flatMap((manifest, document) =>
    workloadsIn(
      manifest,
      document,
      services.get(namespaceOf(manifest)) ?? [],
      autoscalers.get(targetKey(manifest, manifest)),
    ),
  );
}
