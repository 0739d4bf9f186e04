// The cluster's own pods, each filed under the workload that owns it.
import { itemsAt, type JsonObject, own, stringAt, valueAt } from '../../base/json.ts';
import { remembered } from '../../base/memo.ts';
import type { Labels } from '../../base/selectors.ts';
import { REQUIRED } from '../../base/well-known.ts';
import { decodeAs } from '../../schema/decode-as.ts';
import type { LabelSelector, PodSpec } from '../../schema/generated/types.ts';
import { nameIn, namespaceIn } from '../../schema/identity.ts';
import { isControllerLabel } from '../../schema/kinds.ts';
import type { PodFacts, RunningPods } from '../cluster.ts';
import { DELETION_COST, REVISION_ANNOTATION } from '../fields.ts';
import { footprintOf, podFromTemplate } from '../pod.ts';
import { byKey, keyOf } from './objects.ts';
import { controllerOf, HASH_LABELS, workloadOf } from './pod-owner.ts';

const SPREAD_OWNERS = new Set(['ReplicaSet', 'StatefulSet', 'ReplicationController']);

/** The labels that name the template which a pod was made from. The first that it has counts. */
const REVISION_LABELS = ['controller-revision-hash', ...Object.values(HASH_LABELS)];

export const revisionOf = (labels: Labels) =>
  REVISION_LABELS.map((key) => own(labels, key)).find(Boolean) ?? '';

function selectorOf(controller: JsonObject | undefined, labels: Labels): LabelSelector {
  const written = valueAt(controller, ['spec', 'selector']);
  if (written) return decodeAs('LabelSelector', written);
  const isShared = ([key]: [string, string]) =>
    !isControllerLabel(key) || key === HASH_LABELS.Deployment;
  return { matchLabels: Object.fromEntries(Object.entries(labels).filter(isShared)) };
}

/** A DaemonSet ties each pod to its node with a rule, which is taken out here. */
function takeIntendedNode({ affinity }: PodSpec): string | undefined {
  const [term] = affinity?.nodeAffinity?.[REQUIRED]?.nodeSelectorTerms ?? [];
  const name = term?.matchFields?.[0]?.values?.[0];
  if (name) delete affinity?.nodeAffinity?.[REQUIRED];
  return name;
}

function factsOf(pod: JsonObject): PodFacts {
  const timeAt = (...path: string[]) => Date.parse(stringAt(pod, path) ?? '') || 0;
  const condition = (type: string) =>
    itemsAt(pod, ['status', 'conditions']).find((one) => stringAt(one, ['type']) === type);
  const [ready, scheduled] = [condition('Ready'), condition('PodScheduled')];
  const created = timeAt('metadata', 'creationTimestamp');
  const isRefused = stringAt(scheduled, ['reason']) === 'Unschedulable';
  return {
    name: nameIn(pod),
    created,
    started: timeAt('status', 'startTime') || created,
    isReady: ready
      ? stringAt(ready, ['status']) === 'True'
      : stringAt(pod, ['status', 'phase']) !== 'Pending',
    deletionCost: Number(stringAt(pod, ['metadata', 'annotations', DELETION_COST])) || undefined,
    refusal: isRefused ? (stringAt(scheduled, ['message']) ?? '') : undefined,
  };
}

/** Leaves out the pods that have finished. `others` may hold their owners. */
export function readPods(pods: readonly JsonObject[], others: readonly JsonObject[]) {
  const known = byKey(others);
  const groups = new Map<string, RunningPods & { nodes: string[]; facts: PodFacts[] }>();
  for (const object of pods) {
    const phase = stringAt(object, ['status', 'phase']);
    if (phase === 'Succeeded' || phase === 'Failed') continue;
    const namespace = namespaceIn(object);
    const pod = podFromTemplate(object, namespace);
    const { nodeName = '', ...spec } = pod.spec;
    const { labels = {} } = pod.metadata;

    const owner = controllerOf(object);
    const controller = owner && known.get(keyOf(owner.kind, namespace, owner.name));
    const { kind, name } = workloadOf(object, controller);
    const meantFor = kind === 'DaemonSet' ? (takeIntendedNode(spec) ?? nodeName) : undefined;
    const generation =
      stringAt(controller, ['metadata', 'annotations', REVISION_ANNOTATION]) ??
      own(labels, 'pod-template-generation');

    const group = {
      ...footprintOf(pod, name),
      kind,
      terminating: valueAt(object, ['metadata', 'deletionTimestamp']) ? true : undefined,
      // Only claims matter here, and the names of other volumes differ from pod to pod.
      spec: {
        ...spec,
        volumes: spec.volumes?.filter((one) => one.persistentVolumeClaim ?? one.ephemeral),
      },
      owned: owner && SPREAD_OWNERS.has(owner.kind) ? selectorOf(controller, labels) : undefined,
      generation: Number(generation) || undefined,
    };
    const { nodes, facts } = remembered(groups, JSON.stringify(group), () => ({
      ...group,
      nodes: [],
      facts: [],
    }));
    nodes.push(nodeName);
    facts.push({ ...factsOf(object), meantFor });
  }
  return [...groups.values()];
}
