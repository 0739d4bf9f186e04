// What a workload's controller adds to the pods that it makes.
import { isObject, type Json } from '../base/json.ts';
import { hasLabels, type Labels } from '../base/selectors.ts';
import { builtInSchema } from '../schema/built-in.ts';
import type { LabelSelector, Pod, Toleration } from '../schema/generated/types.ts';
import { mergeFields } from '../update/merge.ts';
import { PatchMaker } from '../update/patch.ts';
import { podFromTemplate } from './pod.ts';

/** The label by which a controller tells the pods of one revision from the next. */
const REVISION_LABELS = new Map([
  ['Deployment', 'pod-template-hash'],
  ['StatefulSet', 'controller-revision-hash'],
  ['DaemonSet', 'controller-revision-hash'],
  ['CloneSet', 'controller-revision-hash'],
]);

const SPREAD_BY_DEFAULT = ['Deployment', 'ReplicaSet', 'StatefulSet', 'ReplicationController'];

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
export interface Controller {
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

/** The pod that a controller makes from a template, as the server stores it. */
export function podMadeBy(
  controller: Controller,
  template: Json | undefined,
  namespace: string,
  revision: string,
): Pod {
  const pod = podFromTemplate(patched(template, controller.patch), namespace);
  const { metadata, spec } = pod;
  const { kind, name, labels, tolerations = [] } = controller;
  metadata.labels = { ...metadata.labels, ...labels, ...controllerLabels(kind, name, revision) };
  spec.tolerations = [...(spec.tolerations ?? []), ...tolerations];
  if (kind === 'DaemonSet') spec.tolerations.push(...daemonTolerations(spec.hostNetwork));
  return pod;
}

/** Matches DefaultSelector: the pods that the same controller and the same Services select. */
export function siblingsOf(
  kind: string,
  selector: LabelSelector,
  { metadata }: Pod,
  services: Labels[],
) {
  const { labels = {} } = metadata;
  const isSpread = SPREAD_BY_DEFAULT.includes(kind);
  const owned: LabelSelector = isSpread ? selector : {};
  const matchLabels: Record<string, string> = { ...owned.matchLabels };
  for (const wanted of services) if (hasLabels(labels, wanted)) Object.assign(matchLabels, wanted);
  // A Deployment's pods belong to a ReplicaSet, which selects one revision.
  if (kind === 'Deployment') matchLabels['pod-template-hash'] = labels['pod-template-hash'] ?? '';
  return { ...owned, matchLabels };
}
