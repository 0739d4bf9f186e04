import { childOf, type JsonObject, mapOf, stringOf } from '../base/json.ts';
import type { Labels } from '../base/selectors.ts';
import { DEFAULT_NAMESPACE } from '../base/well-known.ts';
import { groupOf, type KindId } from './table.ts';

/** As written: any part may be empty. */
export interface Identity extends KindId {
  name: string;
  namespace: string;
}

export function identityOf(object: JsonObject | undefined): Identity {
  const metadata = mapOf(object?.metadata);
  return {
    apiVersion: stringOf(object?.apiVersion),
    kind: stringOf(object?.kind),
    name: stringOf(metadata.name),
    namespace: stringOf(metadata.namespace),
  };
}

export const nameIn = ({ metadata }: JsonObject) => stringOf(childOf(metadata, 'name'));

/** Where an object of a namespaced kind goes. */
export const namespaceIn = ({ metadata }: JsonObject) =>
  stringOf(childOf(metadata, 'namespace')) || DEFAULT_NAMESPACE;

/** A label that is not text equals nothing that it is compared with. */
export const labelsOf = (object: JsonObject | undefined) =>
  mapOf(childOf(object?.metadata, 'labels')) as Labels;

/** Equal for two manifests of the same object in a cluster. */
export function objectKey({ apiVersion, kind, namespace, name }: Identity): string {
  return `${groupOf(apiVersion)}/${kind}/${namespace || DEFAULT_NAMESPACE}/${name}`;
}

type Typed = { apiVersion?: unknown; kind?: unknown };

/** Other API groups have a kind of this name too. */
export const isNamespace = ({ apiVersion, kind }: Typed) =>
  kind === 'Namespace' && apiVersion === 'v1';

export const isDefinition = ({ apiVersion, kind }: Typed) =>
  kind === 'CustomResourceDefinition' && apiVersion === 'apiextensions.k8s.io/v1';

/** Whether an object keeps pods running, itself or through the chart that it installs. */
export const isService = ({ apiVersion, kind }: KindId) =>
  apiVersion.startsWith('apps') || kind === 'HelmRelease';
