import { type JsonObject, stringOf } from '../../base/json.ts';
import { nameIn, namespaceIn } from '../../schema/identity.ts';

export const keyOf = (kind: string, namespace: string, name: string) =>
  `${kind}/${namespace}/${name}`;

/** By `keyOf`. Of two with one key, the later counts. */
export const byKey = (objects: readonly JsonObject[]) =>
  new Map(objects.map((one) => [keyOf(stringOf(one.kind), namespaceIn(one), nameIn(one)), one]));
