import { append } from '../base/collections.ts';
import { type Cause, isWrongType } from '../base/finding.ts';
import { isEmpty, itemsAt, type Json, type JsonObject, stringAt, valueAt } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import type { Labels } from '../base/selectors.ts';
import { decodeAs } from '../schema/decode-as.ts';
import { SUBSETS } from '../schema/kruise-group.ts';
import { podTemplatePath } from '../schema/pod-template.ts';
import { type Controller, podMadeBy, siblingsOf } from './controllers.ts';
import type { Incoming } from './plugins/plugin.ts';
import { footprintOf } from './pod.ts';
import { autoscaled, replicasBySubset, replicasOf, surgeFirstRule } from './replicas.ts';

/** What placement reads of an analysed document. */
export interface Manifest {
  apiVersion: string;
  kind: string;
  name: string;
  namespace: string;
  verdict: string;
  errors?: readonly Cause[];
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
  const template = manifest.pod ?? valueAt(object, templatePath);

  const isPerNode = kind === 'DaemonSet' || kind === 'BroadcastJob';

  return parts.map((part) => {
    const owned = { ...selector, matchLabels: { ...selector.matchLabels, ...part.labels } };
    const podOf = (revision: string): Incoming => {
      const pod = podMadeBy({ ...part, kind }, template, namespaceOf(manifest), revision);
      const siblings = siblingsOf(isNative ? kind : '', owned, pod, services);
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
      replicas: isUnread(manifest) ? 0 : isPerNode ? undefined : part.replicas,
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
