import { type Cause, isWrongType } from '../base/finding.ts';
import {
  fingerprint,
  isEmpty,
  itemsAt,
  type Json,
  type JsonObject,
  stringAt,
  valueAt,
} from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { isEmptySelector, type Labels, selects } from '../base/selectors.ts';
import { decodeAs } from '../schema/decode-as.ts';
import type { LabelSelector } from '../schema/generated/types.ts';
import { controllerLabels, settingOf, traitsOf } from '../schema/kinds.ts';
import { podTemplatePath } from '../schema/pod-template.ts';
import { isInPlace, type Traits } from '../schema/traits.ts';
import type { ClaimUse, ClusterModel } from './cluster.ts';
import type { Context } from './context.ts';
import { type Controller, podMadeBy, siblingsOf } from './controllers.ts';
import { injectedInto, outlineOf, resembles } from './live/likeness.ts';
import { keyOf } from './live/objects.ts';
import { type LiveWorkload, liveWorkloadsOf } from './live/owners.ts';
import { asItRuns } from './live/running.ts';
import type { Incoming } from './plugins/plugin.ts';
import { footprintOf, podFromTemplate } from './pod.ts';
import { autoscaled, autoscalingAmong, replicasBySubset, replicasOf } from './replicas.ts';
import type { Revision, Workload } from './workload.ts';

/** What placement reads of an analysed document. */
export interface Manifest {
  apiVersion: string;
  kind: string;
  name: string;
  namespace: string;
  verdict: string;
  podsRefused?: boolean;
  errors?: readonly Cause[];
  written?: JsonObject;
  stored?: JsonObject;
  /** Its pod, where admission adds to the template. */
  pod?: JsonObject;
  baseline?: JsonObject;
}

/** A value that did not decode could change everything about its pods, so none is placed. */
export const isUnread = (manifest?: Manifest) => manifest?.errors?.some(isWrongType) === true;
export const objectOf = (manifest: Manifest) => manifest.stored ?? manifest.written;

type Part = Pick<Controller, 'tolerations' | 'patch'> &
  Pick<Incoming, 'subset'> & { subsetName?: string; replicas?: number };

function subsetsOf(object: JsonObject, path: Path): Part[] {
  const subsets = itemsAt(object, path);
  return replicasBySubset(object.spec, subsets).map((replicas, index) => {
    const subset = subsets[index];
    const term = decodeAs('NodeSelectorTerm', valueAt(subset, ['nodeSelectorTerm']));
    return {
      subsetName: stringAt(subset, ['name']) ?? '',
      replicas,
      tolerations: decodeAs('PodSpec', subset).tolerations,
      patch: valueAt(subset, ['patch']),
      subset: { term, path: [...path, index, 'nodeSelectorTerm'] },
    };
  });
}

function claimTemplatesIn(object: JsonObject, templatePath: Path, isOrdered = false): ClaimUse[] {
  return itemsAt(object, [...templatePath.slice(0, -1), 'volumeClaimTemplates']).map((item) => {
    const { metadata, spec } = decodeAs('PersistentVolumeClaim', item);
    const volume = metadata.name ?? '';
    return { name: volume, volume, madeFor: isOrdered ? 'ordinal' : 'pod', template: spec };
  });
}

/** The revision among a workload's pods that the manifest describes, unless it was edited. */
function revisionDescribed(manifest: Manifest, path: Path, pod: Incoming, running: Workload) {
  const template = valueAt(objectOf(manifest), path);
  const [stored, earlier] = [valueAt(running.object, path), valueAt(manifest.baseline, path)];
  // Only a baseline shows an edit to what a snapshot leaves out, such as the environment.
  const whole = (one: Json | undefined) => fingerprint(podFromTemplate(one, ''));
  const inPlace = isInPlace(settingOf(objectOf(manifest) ?? {}, 'inPlace'));
  const isEdited = !inPlace && earlier !== undefined && whole(earlier) !== whole(template);
  if (stored && !isEdited && outlineOf(stored) === outlineOf(template)) return running.target;
  const isLatestRuledOut = isEdited || stored !== undefined;
  return running.live.findLast(
    ({ pods, revision }) =>
      !(isLatestRuledOut && revision.id === running.target.id) && resembles(pod, pods, inPlace),
  )?.revision;
}

export interface Application {
  context: Context;
  /** For the manifests that name none. */
  namespace: string;
  /** False shows the workloads as they run now. */
  isApplied: boolean;
}

interface Surroundings extends Application {
  autoscalerOf: (workload: JsonObject) => Json | undefined;
  /** Hands over the cluster's workload that a manifest is, once. */
  take: (key: string, namespace: string, selector?: LabelSelector) => LiveWorkload | undefined;
}

function workloadsIn(manifest: Manifest, document: number, around: Surroundings): Workload[] {
  const object = objectOf(manifest);
  const templatePath = object && manifest.kind !== 'PodTemplate' && podTemplatePath(object);
  if (!templatePath || isEmpty(valueAt(object, [...templatePath, 'spec']))) return [];
  const { context } = around;
  const { kind } = manifest;
  const namespace = manifest.namespace || around.namespace;
  const traits: Partial<Traits> = traitsOf(object) ?? {};
  const written = valueAt(object, ['spec', 'selector']);
  const selector = decodeAs(
    'LabelSelector',
    traits.selector === 'labels' ? { matchLabels: written } : written,
  );
  const ownName = manifest.name || stringAt(object, ['metadata', 'name']) || kind;
  const specPath = templatePath.slice(0, -1);
  const parts: Part[] = traits.subsets ? subsetsOf(object, traits.subsets.path) : [{}];
  const template = manifest.pod ?? valueAt(object, templatePath);
  const isPerNode = traits.pods === 'perNode';
  const claimTemplates = claimTemplatesIn(object, templatePath, traits.isOrdered);
  const isApplied = around.isApplied && !isUnread(manifest);

  return parts.map(({ subsetName: subset, ...part }) => {
    const name = subset === undefined ? ownName : `${ownName}-${subset}`;
    const selecting = (labels: Labels) => ({
      ...selector,
      matchLabels: { ...selector.matchLabels, ...labels },
    });
    const shared = controllerLabels(object, { subset });
    // These kinds may run their pods through another workload, which has a name of its own.
    const isIndirect = !traits.kind || traits.subsets !== undefined;
    const found = around.take(
      keyOf(kind, namespace, name),
      namespace,
      isIndirect ? selecting(shared) : undefined,
    );
    const running = found && asItRuns(found, context);
    const stored = valueAt(running?.object, templatePath);
    const injected = stored ? injectedInto(stored, running?.target.pod.spec ?? {}) : undefined;

    let lacksClass = false;
    const podOf = (revision: string): Incoming => {
      const labels = controllerLabels(object, { name, subset, revision });
      const controller = { ...part, labels, injected, isDaemon: isPerNode && !traits.job };
      const pod = podMadeBy(controller, template, namespace);
      const priority = context.priorityOf(pod.spec);
      lacksClass = !priority;
      // Unless they are ordered, pods belong to a ReplicaSet, which selects one revision.
      const owned = traits.isSpread ? selecting(traits.isOrdered ? shared : labels) : {};
      const { claims = [], ...footprint } = footprintOf(pod, name);
      const own = claims.filter((use) => !claimTemplates.some((one) => one.volume === use.volume));
      return {
        footprint: { ...footprint, claims: [...claimTemplates, ...own] },
        spec: { ...pod.spec, ...priority },
        subset: part.subset,
        siblings: siblingsOf(owned, footprint.labels, context.services.get(namespace)),
      };
    };
    const edited: Revision = { id: `${name}-current`, pod: podOf(`${name}-current`) };
    const described = running && revisionDescribed(manifest, templatePath, edited.pod, running);
    const target = described ? { id: described.id, pod: podOf(described.id) } : edited;
    // Without the stored template, only the pods tell what the cluster's admission adds.
    if (described && !stored && !isPerNode && claimTemplates.length === 0 && found?.pods[0]?.spec) {
      target.pod = described.pod;
    }
    const following = () => podOf(`${name}-next`);
    const source = {
      document,
      templatePath,
      revision: target.id,
      isApplied,
      lacksClass,
      following,
    };
    const form =
      kind === 'Pod' ? 'lone' : isPerNode ? 'perNode' : traits.isOrdered ? 'ordered' : 'replicated';
    const identity = { kind, name, namespace, source };
    if (!isApplied) return { form, replicas: 0, live: [], target, ...running, ...identity };

    // Applying a manifest that has no count leaves the cluster's, as an autoscaler needs.
    const keepsCount = !traits.job && valueAt(manifest.written, [...specPath, 'replicas']) == null;
    const asked = keepsCount && running ? running.replicas : replicasOf(valueAt(object, specPath));
    const replicas = part.replicas ?? autoscaled(asked, around.autoscalerOf(object));
    const { live = [], formerReplicas } = running ?? {};
    return { ...identity, form, object, replicas, formerReplicas, live, target };
  });
}

/**
 * The workspace's in its order, then the others of the cluster. One that the server would reject is
 * included, so that it shows while it is typed.
 */
export function workloadsOf(
  manifests: readonly Manifest[],
  cluster: ClusterModel,
  application: Application,
): Workload[] {
  const autoscalerOf = autoscalingAmong(manifests.map((one) => objectOf(one) ?? {}));
  const others = new Map(liveWorkloadsOf(cluster));
  const named = new Set(
    manifests.map((one) => keyOf(one.kind, one.namespace || application.namespace, one.name)),
  );
  const standsAlone = ({ object }: LiveWorkload) =>
    object && isEmpty(valueAt(object, ['metadata', 'ownerReferences']) ?? []);
  const selectedBy = (selector: LabelSelector, namespace: string) =>
    [...others].find(
      ([key, one]) =>
        one.namespace === namespace &&
        !named.has(key) &&
        !standsAlone(one) &&
        selects(selector, one.pods[0]?.labels),
    )?.[0];
  const take: Surroundings['take'] = (key, namespace, selector) => {
    const searches = !others.has(key) && selector && !isEmptySelector(selector);
    const taken = (searches && selectedBy(selector, namespace)) || key;
    const found = others.get(taken);
    others.delete(taken);
    return found;
  };

  const around = { ...application, autoscalerOf, take };
  const open = manifests.flatMap((manifest, document) => workloadsIn(manifest, document, around));
  return [...open, ...[...others.values()].map((one) => asItRuns(one, application.context))];
}
