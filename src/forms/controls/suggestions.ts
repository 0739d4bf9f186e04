import {
  childOf,
  itemsOf,
  type Json,
  type JsonObject,
  keysOf,
  stringAt,
} from '../../core/base/json.ts';
import { type Path, samePath } from '../../core/base/path.ts';
import {
  asWritten,
  choicesIn,
  type Member,
  podLabels,
  titleOf,
} from '../../core/references/member.ts';
import { indexOf } from '../../core/references/reference-index.ts';
import { isPart, type Reference } from '../../core/references/reference.ts';
import { identityOf } from '../../core/schema/identity.ts';
import { applyIntents } from '../../core/yaml/edit.ts';
import { Refused } from '../../core/yaml/edit/refusal.ts';
import { selectedObject } from '../../state/objects.ts';
import type { Suggestion } from '../../ui/controls/Suggesting.tsx';
import { workspaceObjects } from '../add-objects.ts';
import type { LabelSuggestions } from './SelectorEditor.tsx';
import { textOf } from '../binding/values.ts';

// These read the whole workspace, so call them when a list of suggestions opens.

/** An object that states no namespace may well be applied to that of one that does. */
function isInReach(value: JsonObject): boolean {
  const [home, namespace] = [selectedObject()?.value, value].map(
    (one) => identityOf(one).namespace,
  );
  return !home || !namespace || namespace === home;
}

export const objectsOfKind = (kind: string): JsonObject[] =>
  workspaceObjects().filter((value) => value.kind === kind && isInReach(value));

export const namesOf = (kind: string) => (): string[] =>
  objectsOfKind(kind).flatMap((value) => identityOf(value).name || []);

/** The objects that a reference means, or else those in reach that it would mean from elsewhere. */
export function meantBy(
  user: Member,
  reference: Reference,
  index = indexOf(workspaceObjects()),
): readonly Member[] {
  if (isPart(reference))
    return reference.via?.flatMap((via) => meantBy(user, via, index)) ?? [user];
  const found = index.targetsOf(user, reference);
  if (found.length > 0) return found;
  const anywhere =
    reference.to === 'pods'
      ? index.selected({ ...reference, namespaceSelector: {} })
      : index.members.filter(
          ({ kind, name }) => kind === reference.kind && name === reference.name,
        );
  return anywhere.filter(({ written }) => isInReach(written));
}

export const referenceAt = (object: JsonObject, path: Path) =>
  asWritten(object).references.find((one) => samePath(one.path, path));

/** What the reference at a path could name instead. Ports go by name where they have one. */
export function choicesFor(object: JsonObject, path: Path): Suggestion[] | undefined {
  const reference = referenceAt(object, path);
  if (!reference || reference.to === 'pods') return undefined;
  if (reference.to === 'object') return namesOf(reference.kind)();
  const sort = reference.to === 'servicePort' && (path.at(-1) === 'name' ? 'name' : 'port');
  return meantBy(asWritten(object), reference).flatMap((member) =>
    choicesIn(member, reference).flatMap(({ name, path: at, holder }) => {
      const isNamed = at.at(-1) === 'containerPort' && holder.name;
      if (isNamed || (sort && at.at(-1) !== sort)) return [];
      return { value: String(name), description: reference.via && titleOf(member) };
    }),
  );
}

/** The same for a field of the selected object, which need not be written yet. */
export const choicesAt = (path: Path) => (): Suggestion[] => {
  try {
    const object = applyIntents(selectedObject()?.value ?? {}, [{ op: 'set', path, value: '?' }]);
    return choicesFor(object, path) ?? [];
  } catch (error) {
    // Something above the field has the wrong type.
    if (error instanceof Refused) return [];
    throw error;
  }
};

export function namespaces(): string[] {
  const used = workspaceObjects().flatMap(
    (value) => stringAt(value, ['metadata', 'namespace']) || [],
  );
  return [...namesOf('Namespace')(), ...used];
}

const allPodLabels = () => workspaceObjects().map(asWritten).map(podLabels);

const RECOMMENDED_LABELS = [
  'name',
  'instance',
  'version',
  'component',
  'part-of',
  'managed-by',
].map((name) => `app.kubernetes.io/${name}`);

/** The labels that the workspace's pods carry, then the keys that Kubernetes recommends. */
export const POD_LABELS = {
  keySuggestions: () => [...allPodLabels().flatMap(keysOf), ...RECOMMENDED_LABELS],
  valueSuggestions: (key) => allPodLabels().flatMap((labels) => textOf(childOf(labels, key)) || []),
} satisfies LabelSuggestions;

export const POD_FIELDS = [
  'metadata.name',
  'metadata.namespace',
  'metadata.uid',
  "metadata.labels['app']",
  'spec.nodeName',
  'spec.serviceAccountName',
  'status.podIP',
  'status.hostIP',
];
export const RESOURCE_FIELDS = ['limits.cpu', 'limits.memory', 'requests.cpu', 'requests.memory'];

/** A container's ports, by name where they have one. */
export function portsOf(container: Json | undefined): Json[] {
  return itemsOf(childOf(container, 'ports')).flatMap<Json>(
    (port) => stringAt(port, ['name']) ?? childOf(port, 'containerPort') ?? [],
  );
}
