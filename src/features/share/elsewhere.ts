// Secret values that are written outside any Secret. Each function is given the entries of one map.
import type { Entry, YamlNode } from '../../core/yaml/node.ts';
import { entriesOf } from './walk.ts';

const DATA_POINTER = /^\/(data|stringData)(\/|$)/;
const POINTS_AT_DATA = /["' ]\/(data|stringData)["'/\s]/;
const TELLING_HEADER = /auth|token|key|secret|cookie|password/i;

const valuesOf = (entries: readonly Entry[], key: RegExp) =>
  entries.filter(({ name }) => key.test(name)).map(({ node }) => node);

const matches = (pattern: RegExp) => (node: YamlNode) =>
  typeof node.value === 'string' && pattern.test(node.value);

/** In a kustomization. */
export function literalsOf(entries: readonly Entry[]): YamlNode[] {
  return valuesOf(entries, /^secretGenerator$/)
    .flatMap((node) => (node.kind === 'list' ? node.items : []))
    .flatMap((generator) => valuesOf(entriesOf(generator), /^literals$/));
}

/** What a JSON patch writes into `data`: in an override policy, or as text in a kustomization. */
export function patchedValues(entries: readonly Entry[]): YamlNode[] {
  const isAboutData = valuesOf(entries, /^path$/).some(matches(DATA_POINTER));
  const scripts = valuesOf(entries, /^(patch|cue|renderedCue)$/).filter(matches(POINTS_AT_DATA));
  return isAboutData ? valuesOf(entries, /^value$/) : scripts;
}

/** What an override policy signs in with, where it takes a value from a web service. */
export function credentialsOfRequest(entries: readonly Entry[]): YamlNode[] {
  const request = valuesOf(entries, /^http$/).flatMap(entriesOf);
  const auth = valuesOf(request, /^auth$/).flatMap(entriesOf);
  const named = valuesOf(request, /^(header|params)$/).flatMap(entriesOf);
  return [...valuesOf(auth, /token|password/i), ...valuesOf(named, TELLING_HEADER)];
}
