import { type JsonObject, stringAt } from '../base/json.ts';
import { groupOf, type KindId } from '../schema/table.ts';

/** As written: any part may be empty. */
export interface Identity extends KindId {
  name: string;
  namespace: string;
}

const [API_VERSION, KIND] = [['apiVersion'], ['kind']];
const [NAME, NAMESPACE] = [
  ['metadata', 'name'],
  ['metadata', 'namespace'],
];

export function identityOf(object: JsonObject | undefined): Identity {
  return {
    apiVersion: stringAt(object, API_VERSION) ?? '',
    kind: stringAt(object, KIND) ?? '',
    name: stringAt(object, NAME) ?? '',
    namespace: stringAt(object, NAMESPACE) ?? '',
  };
}

/** Equal for two manifests of the same object in a cluster. */
export function objectKey({ apiVersion, kind, namespace, name }: Identity): string {
  return `${groupOf(apiVersion)}/${kind}/${namespace || 'default'}/${name}`;
}
