import { append } from '../base/collections.ts';
import { type Cause, isWrongType } from '../base/finding.ts';
import { isEmpty, itemsAt, type Json, type JsonObject, stringAt, valueAt } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import type { Labels } from '../base/selectors.ts';
import { DEFAULT_NAMESPACE } from '../base/well-known.ts';
import { asWritten } from '../references/member.ts';
import { indexOf } from '../references/reference-index.ts';
import { decodeAs } from '../schema/decode-as.ts';
import { controllerLabels, traitsOf } from '../schema/kinds.ts';
import { podTemplatePath } from '../schema/pod-template.ts';
import type { Traits } from '../schema/traits.ts';
import { surgeFirstRule } from '../update/pace.ts';
import { type Controller, podMadeBy, siblingsOf } from './controllers.ts';
import type { Incoming } from './plugins/plugin.ts';
import { footprintOf } from './pod.ts';
import { autoscaled, replicasBySubset, replicasOf } from './replicas.ts';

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
}

/** A set of pods that are alike: a workload, or one of its subsets. */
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

const namespaceOf = (manifest: Manifest) => manifest.namespace || DEFAULT_NAMESPACE;
/** A value that did not decode could change everything about its pods, so none is placed. */
export const isUnread = (manifest?: Manifest) => manifest?.errors?.some(isWrongType) === true;
const objectOf = (manifest: Manifest) => manifest.stored ?? manifest.written;

function serviceSelectors(manifests: readonly Manifest[]): Map<string, Labels[]> {
  const byNamespace = new Map<string, Labels[]>();
  for (const manifest of manifests) {
    if (manifest.kind !== 'Service') continue;
    const { selector = {} } = decodeAs('ServiceSpec', objectOf(manifest)?.spec);
    append(byNamespace, namespaceOf(manifest), selector);
  }
  return byNamespace;
}

type Part = Pick<Controller, 'tolerations' | 'patch'> &
  Pick<Incoming, 'subset'> & { subsetName?: string; replicas: number };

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

function workloadsIn(
  manifest: Manifest,
  document: number,
  services: Labels[],
  autoscalerOf: (workload: JsonObject) => Json | undefined,
): Workload[] {
  const object = objectOf(manifest);
  const templatePath = object && manifest.kind !== 'PodTemplate' && podTemplatePath(object);
  if (!templatePath || isEmpty(valueAt(object, [...templatePath, 'spec']))) return [];
  const traits: Partial<Traits> = traitsOf(object) ?? {};
  const written = valueAt(object, ['spec', 'selector']);
  const selector = decodeAs(
    'LabelSelector',
    traits.selector === 'labels' ? { matchLabels: written } : written,
  );
  const ownName = manifest.name || stringAt(object, ['metadata', 'name']) || manifest.kind;
  const replicas = replicasOf(valueAt(object, templatePath.slice(0, -1)));
  const parts: Part[] = traits.subsets
    ? subsetsOf(object, traits.subsets.path)
    : [{ replicas: autoscaled(replicas, autoscalerOf(object)) }];
  const template = manifest.pod ?? valueAt(object, templatePath);
  const isPerNode = traits.pods === 'perNode';

  return parts.map(({ subsetName: subset, ...part }) => {
    const name = subset === undefined ? ownName : `${ownName}-${subset}`;
    const podOf = (version: string): Incoming => {
      const revision = `${name}-${version}`;
      const labels = controllerLabels(object, { name, subset, revision });
      const controller = { ...part, labels, isDaemon: isPerNode && !traits.job };
      const pod = podMadeBy(controller, template, namespaceOf(manifest));
      // Unless they are ordered, pods belong to a ReplicaSet, which selects one revision.
      const own = traits.isOrdered ? controllerLabels(object, { subset }) : labels;
      const owned = traits.isSpread
        ? { ...selector, matchLabels: { ...selector.matchLabels, ...own } }
        : {};
      const siblings = siblingsOf(owned, pod, services);
      return { footprint: footprintOf(pod, name), spec: pod.spec, subset: part.subset, siblings };
    };
    return {
      document,
      kind: manifest.kind,
      name,
      replicas: isUnread(manifest) ? 0 : isPerNode ? undefined : part.replicas,
      templatePath,
      pod: podOf('current'),
      surge(running) {
        const path = surgeFirstRule(object, running);
        return path && { path, pod: podOf('next') };
      },
    };
  });
}

/** In the workspace's order. One that the server would reject is included, so that it shows while it is typed. */
export function workloadsOf(manifests: readonly Manifest[]): Workload[] {
  const services = serviceSelectors(manifests);
  const scaling = manifests.filter(({ kind }) => kind === 'HorizontalPodAutoscaler');
  const index = indexOf(scaling.map((manifest) => objectOf(manifest) ?? {}));
  const autoscalerOf = (object: JsonObject) =>
    scaling.length > 0 ? index.usesOf(asWritten(object)).at(-1)?.user.written.spec : undefined;
  return manifests.flatMap((manifest, document) =>
    workloadsIn(manifest, document, services.get(namespaceOf(manifest)) ?? [], autoscalerOf),
  );
}
