// The class that an object gets when it names none.
import { smallest, sortedByText } from '../../base/collections.ts';
import { type JsonObject, own, stringAt, stringOf } from '../../base/json.ts';
import { DEFAULT_CLASS_ANNOTATIONS } from '../../base/well-known.ts';
import { nameIn } from '../../schema/identity.ts';

const MARKS: Readonly<Record<string, readonly string[]>> = {
  IngressClass: ['ingressclass.kubernetes.io/is-default-class'],
  StorageClass: DEFAULT_CLASS_ANNOTATIONS,
};

export function isDefaultClass(object: JsonObject): boolean {
  const marks = own(MARKS, stringOf(object.kind));
  if (!marks) return object.globalDefault === true;
  return marks.some((key) => stringAt(object, ['metadata', 'annotations', key]) === 'true');
}

/** A manifest is applied after all that the cluster has. */
const madeAt = (object: JsonObject) =>
  Date.parse(stringAt(object, ['metadata', 'creationTimestamp']) ?? '') || Number.MAX_SAFE_INTEGER;

/** The newest default counts, and of those made in the same second the first by name. */
export const chosenDefault = <T extends JsonObject>(defaults: readonly T[]) =>
  smallest(sortedByText(defaults, nameIn), (one) => -madeAt(one));
