import { childOf, itemsOf, type JsonObject, stringAt, valueAt } from '../../core/base/json.ts';
import type { Path } from '../../core/base/path.ts';
import { containerPaths } from '../../core/compose/pod-places.ts';
import { SCALABLE_KINDS } from '../../core/compose/workloads.ts';
import type { Name } from '../../core/language/completion.ts';
import { fieldAt } from '../../core/language/fields.ts';
import { CURSOR } from '../../core/language/place.ts';
import { podTemplatePath } from '../../core/schema/pod-template.ts';
import { referencesOf } from '../../core/schema/references.ts';
import type { Shape } from '../../core/schema/shape.ts';
import * as scheduling from '../../forms/scheduling/suggestions.ts';
import type { LabelSuggestions } from '../../forms/SelectorEditor.tsx';
import * as workspace from '../../forms/suggestions.ts';
import { textOf } from '../../forms/values.ts';
import type { Suggestions } from '../../ui/Suggesting.tsx';

/** The place that is being completed. */
interface Site {
  object: JsonObject;
  path: Path;
  /** The block that holds the field. */
  holder: Path;
  /** The text of another field of that block. */
  beside: (key: string) => string;
}

type Source = (site: Site) => Suggestions | undefined;

const textsAt = (object: JsonObject, list: Path, inItem: Path) =>
  itemsOf(valueAt(object, list)).map((item) => textOf(valueAt(item, inItem)));

const volumes: Source = ({ object }) => [
  ...textsAt(object, [...(podTemplatePath(object) ?? []), 'spec', 'volumes'], ['name']),
  ...textsAt(object, ['spec', 'volumeClaimTemplates'], ['metadata', 'name']),
];

/** The mounts that still lack their volume. */
const mounts: Source = (site) => {
  const known = listed(volumes(site));
  return containerPaths(site.object)
    .flatMap((container) => textsAt(site.object, [...container, 'volumeMounts'], ['name']))
    .filter((name) => !known.includes(name));
};

const containerPorts: Source = ({ object, path }) => {
  const container = path.slice(0, path.findLastIndex((key) => typeof key === 'number') + 1);
  return workspace.portsOf(valueAt(object, container)).map(textOf);
};

const servicePorts =
  (key: string): Source =>
  ({ object, holder }) =>
    workspace
      .objectsOfKind('Service', stringAt(object, [...holder.slice(0, -1), 'name']))
      .flatMap((service) => textsAt(service, ['spec', 'ports'], [key]));

/** The keys of the ConfigMap or Secret that a volume's `items` pick from. */
const itemKeys: Source = ({ object, holder }) => {
  const source = holder.slice(0, -2);
  const block = valueAt(object, source);
  const name = textOf(childOf(block, 'secretName') ?? childOf(block, 'name'));
  return workspace.dataKeys(source.at(-1) === 'secret' ? 'Secret' : 'ConfigMap', name);
};

const selected = ({ path }: Site): LabelSuggestions =>
  path.includes('namespaceSelector') ? scheduling.NAMESPACE_LABELS : scheduling.ANY_POD_LABELS;

/** By the type and name of the field. */
const SOURCES = new Map<string, Source>([
  ['VolumeMount.name', volumes],
  ['VolumeDevice.name', volumes],
  ['Volume.name', mounts],
  ['HTTPGetAction.port', containerPorts],
  ['TCPSocketAction.port', containerPorts],
  ['ServicePort.targetPort', ({ object }) => workspace.targetPorts(object)],
  ['ServiceBackendPort.name', servicePorts('name')],
  ['ServiceBackendPort.number', servicePorts('port')],
  ['SecretKeySelector.key', ({ beside }) => workspace.dataKeys('Secret', beside('name'))],
  ['ConfigMapKeySelector.key', ({ beside }) => workspace.dataKeys('ConfigMap', beside('name'))],
  ['KeyToPath.key', itemKeys],
  ['ObjectFieldSelector.fieldPath', () => workspace.POD_FIELDS],
  ['ResourceFieldSelector.resource', () => workspace.RESOURCE_FIELDS],
  ['ObjectMeta.namespace', () => workspace.namespaces],
  ['RbacV1Subject.namespace', () => workspace.namespaces],
  ['RbacV1Subject.kind', () => ['ServiceAccount', 'User', 'Group']],
  ['RoleRef.kind', () => ['Role', 'ClusterRole']],
  ['RoleRef.apiGroup', () => ['rbac.authorization.k8s.io']],
  ['CrossVersionObjectReference.kind', () => SCALABLE_KINDS.map(({ kind }) => kind)],
  [
    'CrossVersionObjectReference.apiVersion',
    () => SCALABLE_KINDS.map(({ apiVersion }) => apiVersion),
  ],
  ['IngressSpec.ingressClassName', () => workspace.namesOf('IngressClass')],
  ['PersistentVolumeClaimSpec.storageClassName', () => workspace.namesOf('StorageClass')],
  ['PodSpec.priorityClassName', () => workspace.namesOf('PriorityClass')],
  ['PodSpec.runtimeClassName', () => workspace.namesOf('RuntimeClass')],
  ['PodSpec.nodeName', () => scheduling.nodeNames],
  ['PodAffinityTerm.topologyKey', () => scheduling.topologyKeys],
  ['PodAffinityTerm.namespaces', () => scheduling.namespaceNames],
  ['TopologySpreadConstraint.topologyKey', () => scheduling.topologyKeys],
  ['Toleration.key', () => scheduling.taintKeys],
  ['Toleration.value', ({ beside }) => scheduling.taintValues(beside('key'))],
  ['NodeSelectorRequirement.key', () => scheduling.NODE_LABELS.keySuggestions],
  [
    'NodeSelectorRequirement.values',
    ({ beside }) => scheduling.NODE_LABELS.valueSuggestions?.(beside('key')),
  ],
  ['LabelSelectorRequirement.key', (site) => selected(site).keySuggestions],
  ['LabelSelectorRequirement.operator', () => ['In', 'NotIn', 'Exists', 'DoesNotExist']],
  [
    'LabelSelectorRequirement.values',
    (site) => selected(site).valueSuggestions?.(site.beside('key')),
  ],
]);

const AMOUNTS = { keySuggestions: ['cpu', 'memory', 'ephemeral-storage', 'nvidia.com/gpu'] };

/** The same, for fields that hold a map. */
const MAPS = new Map<string, (site: Site) => LabelSuggestions>([
  ['ObjectMeta.labels', () => workspace.POD_LABELS],
  ['ServiceSpec.selector', () => workspace.POD_LABELS],
  ['LabelSelector.matchLabels', selected],
  ['PodSpec.nodeSelector', () => scheduling.NODE_LABELS],
  ['ResourceRequirements.requests', () => AMOUNTS],
  ['ResourceRequirements.limits', () => AMOUNTS],
  ['VolumeResourceRequirements.requests', () => ({ keySuggestions: ['storage'] })],
]);

function listed(suggestions: Suggestions | undefined) {
  return (typeof suggestions === 'function' ? suggestions() : suggestions) ?? [];
}

function suggestionsAt(object: JsonObject, path: Path, root: Shape): Suggestions | undefined {
  const reference = referencesOf(object).find(({ name }) => name === CURSOR);
  if (reference) return workspace.namesOf(reference.kind);

  const nameAt = (at: Path) => {
    const field = fieldAt(root, at);
    return `${field?.owner}.${field?.name}`;
  };
  const holder = path.slice(
    0,
    path.findLastIndex((key) => typeof key === 'string'),
  );
  const beside = (key: string) => textOf(valueAt(object, [...holder, key]));
  const site = { object, path, holder, beside };
  return (
    SOURCES.get(nameAt(path))?.(site) ??
    MAPS.get(nameAt(path))?.(site).keySuggestions ??
    MAPS.get(nameAt(holder))?.(site).valueSuggestions?.(String(path.at(-1)))
  );
}

/** What the workspace, its cluster and convention offer for a value, or for the keys of a map. */
export function namesAt(object: JsonObject, path: Path, root: Shape): Name[] {
  return listed(suggestionsAt(object, path, root))
    .map((one) => (typeof one === 'string' ? { value: one } : one))
    .filter(({ value }) => value !== '' && value !== CURSOR);
}
