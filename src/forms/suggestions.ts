import {
  childOf,
  itemsOf,
  type Json,
  type JsonObject,
  keysOf,
  stringAt,
  valueAt,
} from '../core/base/json.ts';
import { nameOf, dataKeysOf } from '../core/compose/names.ts';
import { identityOf } from '../core/schema/identity.ts';
import { podTemplatePath } from '../core/schema/pod-template.ts';
import { readTemplate } from '../core/schema/read-template.ts';
import { selectedObject } from '../state/objects.ts';
import { workspaceObjects } from './add-objects.ts';
import type { LabelSuggestions } from './SelectorEditor.tsx';
import { textOf } from './values.ts';

// These read the whole workspace, so call them when a list of suggestions opens.

/** All but the objects that state another namespace than the selected one does. */
function objectsInReach(): JsonObject[] {
  const home = identityOf(selectedObject()?.value).namespace;
  return workspaceObjects().filter((value) => {
    const { namespace } = identityOf(value);
    return !home || !namespace || namespace === home;
  });
}

export function objectsOfKind(kind: string, name?: string): JsonObject[] {
  return objectsInReach().filter(
    (value) => value.kind === kind && (!name || identityOf(value).name === name),
  );
}

export const namesOf = (kind: string) => (): string[] =>
  objectsOfKind(kind).flatMap((value) => identityOf(value).name || []);

export function namespaces(): string[] {
  const used = workspaceObjects().flatMap(
    (value) => stringAt(value, ['metadata', 'namespace']) || [],
  );
  return [...namesOf('Namespace')(), ...used];
}

function podLabels(): (Json | undefined)[] {
  return workspaceObjects().map((value) => {
    const template = podTemplatePath(value);
    return template && valueAt(value, [...template, 'metadata', 'labels']);
  });
}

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
  keySuggestions: () => [...podLabels().flatMap(keysOf), ...RECOMMENDED_LABELS],
  valueSuggestions: (key) => podLabels().flatMap((labels) => textOf(childOf(labels, key)) || []),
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

export function dataKeys(kind: 'Secret' | 'ConfigMap', name: string | undefined): string[] {
  return objectsOfKind(kind, name).flatMap(dataKeysOf);
}

/** A container's ports, by name where they have one. */
export function portsOf(container: Json | undefined): Json[] {
  return itemsOf(childOf(container, 'ports')).flatMap<Json>(
    (port) => stringAt(port, ['name']) ?? childOf(port, 'containerPort') ?? [],
  );
}

/** The ports of the pods that a Service selects. */
export function targetPorts(service: JsonObject) {
  const selector = valueAt(service, ['spec', 'selector']);
  return objectsInReach().flatMap((object) => {
    const { metadata, spec } = readTemplate(object) ?? {};
    if (!keysOf(selector).every((key) => childOf(metadata?.labels, key) === childOf(selector, key)))
      return [];
    return (spec?.containers ?? [])
      .flatMap(({ ports = [] }) => ports)
      .map(({ name, containerPort }) => ({
        value: name ?? String(containerPort),
        description: `${containerPort} of ${nameOf(object)}`,
      }));
  });
}
