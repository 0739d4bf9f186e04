import { type JsonObject, stringAt, stringOf } from '../../base/json.ts';
import { DEFAULT_NAMESPACE } from '../../base/well-known.ts';

export const nameIn = (object: JsonObject) => stringAt(object, ['metadata', 'name']) ?? '';

export const namespaceIn = (object: JsonObject) =>
  stringAt(object, ['metadata', 'namespace']) || DEFAULT_NAMESPACE;

export const keyOf = (kind: string, namespace: string, name: string) =>
  `${kind}/${namespace}/${name}`;

/** By `keyOf`. Of two with one key, the later counts. */
export const byKey = (objects: readonly JsonObject[]) =>
  new Map(objects.map((one) => [keyOf(stringOf(one.kind), namespaceIn(one), nameIn(one)), one]));
