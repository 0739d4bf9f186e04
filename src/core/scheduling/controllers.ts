// What a workload's controller adds to the pods that it makes.
import { isObject, type Json } from '../base/json.ts';
import { hasLabels, type Labels } from '../base/selectors.ts';
import { daemonTolerations } from '../pod/scheduling/daemon-tolerations.ts';
import { builtInSchema } from '../schema/built-in.ts';
import type { LabelSelector, Pod, PodSpec, Toleration } from '../schema/generated/types.ts';
import { mergeFields } from '../update/merge.ts';
import { PatchMaker } from '../update/patch.ts';
import { podFromTemplate } from './pod.ts';

/** What the object that creates the pods adds to its template. */
export interface Controller {
  labels: Labels;
  tolerations?: readonly Toleration[];
  /** A strategic merge patch for the template. */
  patch?: Json;
  /** What the cluster's webhooks add. */
  injected?: Pick<PodSpec, 'containers' | 'initContainers'>;
  isDaemon: boolean;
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
): Pod {
  const { labels, tolerations = [], patch, injected, isDaemon } = controller;
  const pod = podFromTemplate(patched(template, patch), namespace);
  const { metadata, spec } = pod;
  metadata.labels = { ...metadata.labels, ...labels };
  spec.tolerations = [...(spec.tolerations ?? []), ...tolerations];
  if (isDaemon) spec.tolerations.push(...daemonTolerations(spec.hostNetwork));
  for (const list of ['containers', 'initContainers'] as const) {
    const written = new Set(spec[list]?.map(({ name }) => name));
    const added = injected?.[list]?.filter(({ name }) => !written.has(name)) ?? [];
    if (added.length > 0) spec[list] = [...(spec[list] ?? []), ...added];
  }
  return pod;
}

/** Matches DefaultSelector: the pods that the same controller and the same Services select. */
export function siblingsOf(owned: LabelSelector, labels: Labels, services: Labels[] = []) {
  const matchLabels: Record<string, string> = { ...owned.matchLabels };
  for (const wanted of services) {
    if (hasLabels(labels, wanted)) Object.assign(matchLabels, wanted);
  }
  return { ...owned, matchLabels };
}
