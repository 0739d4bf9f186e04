import { type JsonObject, mapOf, stringOf } from '../base/json.ts';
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
