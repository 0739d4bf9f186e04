import { type JsonObject, valueAt } from '../../core/base/json.ts';
import type { Path } from '../../core/base/path.ts';
import { SCALABLE_KINDS } from '../../core/schema/kinds.ts';
import type { Name } from '../../core/language/completion.ts';
import { fieldAt } from '../../core/language/fields.ts';
import { CURSOR } from '../../core/language/place.ts';
import { asWritten, partNamed } from '../../core/references/member.ts';
import type { Shape } from '../../core/schema/shape.ts';
import * as scheduling from '../../forms/scheduling/suggestions.ts';
import type { LabelSuggestions } from '../../forms/controls/SelectorEditor.tsx';
import * as workspace from '../../forms/controls/suggestions.ts';
import { textOf } from '../../forms/binding/values.ts';
import type { Suggestions } from '../../ui/controls/Suggesting.tsx';

/** The place that is being completed. */
interface Site {
  object: JsonObject;
  path: Path;
  /** The text of another field of the same block. */
  beside: (key: string) => string;
}

type Suggester = (site: Site) => Suggestions | undefined;

/** The mounts that still lack their volume. */
const mounts: Suggester = ({ object }) =>
  asWritten(object).references.flatMap((one) =>
    one.to === 'volume' && !partNamed(asWritten(object), one, one.name) ? String(one.name) : [],
  );

const selected = ({ path }: Site): LabelSuggestions =>
  path.includes('namespaceSelector') ? scheduling.NAMESPACE_LABELS : scheduling.ANY_POD_LABELS;

/** By the type and name of the field. */
const SUGGESTERS = new Map<string, Suggester>([
  ['Volume.name', mounts],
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
  const nameAt = (at: Path) => {
    const field = fieldAt(root, at);
    return `${field?.owner}.${field?.name}`;
  };
  const holder = path.slice(
    0,
    path.findLastIndex((key) => typeof key === 'string'),
  );
  const beside = (key: string) => textOf(valueAt(object, [...holder, key]));
  const site = { object, path, beside };
  return (
    SUGGESTERS.get(nameAt(path))?.(site) ??
    workspace.choicesFor(object, path) ??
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
