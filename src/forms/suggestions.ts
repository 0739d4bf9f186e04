import { childOf, stringAt, valueAt, type Json, type JsonObject } from '../core/base/json.ts';
import { identityOf } from '../core/pipeline/identity.ts';
import { podTemplatePath } from '../core/schema/pod-template.ts';
import { readObjects } from '../state/objects.ts';
import type { LabelSuggestions } from './SelectorEditor.tsx';
import { keysOf, textOf } from './values.ts';

/** These read the whole workspace, so call them when a list of suggestions opens. */
export function objectsOfKind(kind: string, name?: string): JsonObject[] {
  return readObjects()
    .map(({ value }) => value)
    .filter((value) => value.kind === kind && (!name || identityOf(value).name === name));
}

export const namesOf = (kind: string) => (): string[] =>
  objectsOfKind(kind).flatMap((value) => identityOf(value).name || []);

export function namespaces(): string[] {
  const used = readObjects().flatMap(
    ({ value }) => stringAt(value, ['metadata', 'namespace']) || [],
  );
  return [...namesOf('Namespace')(), ...used];
}

function podLabels(): (Json | undefined)[] {
  return readObjects().map(({ value }) => {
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
export const POD_LABELS: LabelSuggestions = {
  keySuggestions: () => [...podLabels().flatMap(keysOf), ...RECOMMENDED_LABELS],
  valueSuggestions: (key) => podLabels().flatMap((labels) => textOf(childOf(labels, key)) || []),
};
