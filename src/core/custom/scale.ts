import type { Finding } from '../base/finding.ts';
import { isObject, type Json, type JsonObject, own } from '../base/json.ts';
import type { CustomResourceSubresourceScale } from '../schema/generated/types.ts';
import { decodeScalar } from '../schema/scalars.ts';

const isReplicaCount = (value: Json) =>
  decodeScalar(value, 'int32') !== undefined && Number(value) >= 0;

function isFine(object: JsonObject, path: string[], test: (value: Json) => boolean): boolean {
  let value: Json | undefined = object;
  for (const key of path) {
    if (value === undefined || value === null) return true;
    if (!isObject(value)) return false;
    value = own(value, key);
  }
  return value === undefined || test(value);
}

/** The fields that the scale subresource reads. Matches ValidateScaleSpec and ValidateScaleStatus. */
export function checkScale(object: JsonObject, scale: CustomResourceSubresourceScale): Finding[] {
  const check = (field: string | undefined, test: (value: Json) => boolean, message: string) => {
    const path = field?.split('.').slice(1) ?? [];
    if (!field || isFine(object, path, test)) return [];
    return [{ source: 'error', reason: 'FieldValueInvalid', field, path, message } as const];
  };
  const replicas = 'This counts replicas. Use a whole number from 0 to 2147483647.';
  const isText = (value: Json) => typeof value === 'string';
  return [
    ...check(scale.specReplicasPath, isReplicaCount, replicas),
    ...check(scale.statusReplicasPath, isReplicaCount, replicas),
    ...check(scale.labelSelectorPath, isText, 'This is a label selector. Write it as text.'),
  ];
}
