import { type JsonObject, mapOf, stringOf } from '../base/json.ts';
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
  return `${groupOf(apiVersion)}/${kind}/${namespace || 'default'}/${name}`;
}
