import type { JsonObject } from '../../base/json.ts';
import type { ObjectsByKind } from '../../rules/surroundings.ts';
import { somePodSpec } from '../../schema/pod-template.ts';

/** The kinds that default admission changes, and those that make it do more than it always does. */
const CONCERNED =
  /^(Pod|Node|PersistentVolume(Claim)?|LimitRange|ServiceAccount|(Priority|Runtime|Ingress|VolumeAttributes)Class)$/;

/** The pod sets what is admission's to set. */
export const setsAdmittedFields = (spec: JsonObject) =>
  (spec.priority ?? spec.preemptionPolicy ?? spec.overhead) !== undefined;

const hasSuchPod = somePodSpec(setsAdmittedFields);

export const needsDefaultAdmission = (objects: ObjectsByKind) =>
  [...objects].some(([kind, list]) => CONCERNED.test(kind) || hasSuchPod(list));
