import { type JsonObject, mapOf, valueAt } from '../../base/json.ts';
import { memoByObject } from '../../base/memo.ts';
import type { ObjectsByKind } from '../../rules/surroundings.ts';
import { podTemplatePath } from '../../schema/pod-template.ts';

/** The kinds that default admission changes, and those that make it do more than it always does. */
const CONCERNED =
  /^(Pod|Node|PersistentVolume(Claim)?|LimitRange|ServiceAccount|(Priority|Runtime|Ingress|VolumeAttributes)Class)$/;

/** The pod sets what is admission's to set. */
export const setsAdmittedFields = (spec: JsonObject) =>
  (spec.priority ?? spec.preemptionPolicy ?? spec.overhead) !== undefined;

const hasSuchPod = memoByObject((objects: readonly JsonObject[]) =>
  objects.some((object) => {
    const root = podTemplatePath(object);
    return root && setsAdmittedFields(mapOf(mapOf(valueAt(object, root)).spec));
  }),
);

export const needsDefaultAdmission = (objects: ObjectsByKind) =>
  [...objects].some(([kind, list]) => CONCERNED.test(kind) || hasSuchPod(list));
