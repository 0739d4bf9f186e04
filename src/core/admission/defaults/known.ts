// The objects that default admission consults, as the cluster keeps them.
import { groupBy, lastOfEach, NOTHING } from '../../base/collections.ts';
import { isError } from '../../base/finding.ts';
import { type Gates, gatesFor } from '../../base/gates.ts';
import type { JsonObject } from '../../base/json.ts';
import { memoByObject } from '../../base/memo.ts';
import { DEFAULT_VERSION } from '../../base/versions.ts';
import { strategyFor } from '../../kinds/registry.ts';
import { strategies } from '../../kinds/on-demand.ts';
import { Cursor } from '../../rules/cursor.ts';
import type { KubernetesObject, Strategy } from '../../rules/strategy.ts';
import type { Index, Surroundings } from '../../rules/surroundings.ts';
import { builtInSchema } from '../../schema/built-in.ts';
import { decode } from '../../schema/decode.ts';
import type * as api from '../../schema/generated/types.ts';
import { nameIn, namespaceIn } from '../../schema/identity.ts';
import type { StructShape } from '../../schema/shape.ts';
import { isDefaultClass } from './default-class.ts';

/** Decoded and defaulted, unless the server would refuse it. */
export function keptBy(
  written: JsonObject,
  shape: StructShape,
  strategy: Strategy | undefined,
  gates: Gates,
) {
  const { object, faults } = decode(written, shape);
  const typed = object as KubernetesObject;
  const at = new Cursor(typed, shape, gates);
  strategy?.defaults?.(typed, gates);
  strategy?.validate(typed, at);
  return faults.length > 0 || at.findings.some(isError) ? [] : [typed];
}

/** No gate bears on these kinds. */
function keptAs(apiVersion: string, kind: string, written: JsonObject): KubernetesObject[] {
  const shape = builtInSchema.kind(apiVersion, kind)?.shape;
  if (written.apiVersion !== apiVersion || !shape) return [];
  const id = { apiVersion, kind };
  const strategy = strategyFor(id) ?? strategyFor(id, strategies);
  return keptBy(written, shape, strategy, gatesFor(DEFAULT_VERSION));
}

const addressOf = (object: JsonObject) => `${namespaceIn(object)}/${nameIn(object)}`;

/** Makes look-ups in one kind, each by a key that its objects have. */
function kindOf<T extends KubernetesObject>(apiVersion: string, kind: string, idOf = nameIn) {
  const kept = memoByObject((written: JsonObject) => keptAs(apiVersion, kind, written) as T[]);
  return (keyOf: (object: T) => string | boolean = idOf) => {
    const index: Index<string | true, T> = memoByObject((all) => {
      // Of two manifests of one object, the later replaces the earlier.
      const groups = groupBy(lastOfEach(all.flatMap(kept), idOf), keyOf);
      return (key) => groups.get(key) ?? NOTHING;
    });
    return (surroundings: Surroundings, key: string | true = true) =>
      surroundings.find(kind, index, key);
  };
}

const priorityClasses = kindOf<api.PriorityClass>('scheduling.k8s.io/v1', 'PriorityClass');
const storageClasses = kindOf<api.StorageClass>('storage.k8s.io/v1', 'StorageClass');
const ingressClasses = kindOf<api.IngressClass>('networking.k8s.io/v1', 'IngressClass');

export const limitRangesIn = kindOf<api.LimitRange>('v1', 'LimitRange', addressOf)(namespaceIn);
/** By `namespace/name`. */
export const accountsAt = kindOf<api.ServiceAccount>('v1', 'ServiceAccount', addressOf)();
export const runtimeClassesNamed = kindOf<api.RuntimeClass>('node.k8s.io/v1', 'RuntimeClass')();
export const priorityClassesNamed = priorityClasses();
export const storageClassesNamed = storageClasses();
export const defaultPriorityClasses = priorityClasses(isDefaultClass);
export const defaultIngressClasses = ingressClasses(isDefaultClass);
export const defaultStorageClasses = storageClasses(isDefaultClass);
