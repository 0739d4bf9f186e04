import { type Json, mapOf } from '../base/json.ts';
import { builtInSchema } from './built-in.ts';
import { decode } from './decode.ts';
import type * as Api from './generated/types.ts';

interface Structs {
  LabelSelector: Api.LabelSelector;
  Node: Api.Node;
  NodeSelectorTerm: Api.NodeSelectorTerm;
  ObjectMeta: Api.ObjectMeta;
  ParamKind: Api.ParamKind;
  PersistentVolume: Api.PersistentVolume;
  PersistentVolumeClaim: Api.PersistentVolumeClaim;
  PodAffinityTerm: Api.PodAffinityTerm;
  PodDisruptionBudgetSpec: Api.PodDisruptionBudgetSpec;
  PodSpec: Api.PodSpec;
  PodTemplateSpec: Api.PodTemplateSpec;
  ResourceQuota: Api.ResourceQuota;
  PriorityClass: Api.PriorityClass;
  ServiceSpec: Api.ServiceSpec;
  StorageClass: Api.StorageClass;
  Toleration: Api.Toleration;
  TopologySpreadConstraint: Api.TopologySpreadConstraint;
  ValidatingAdmissionPolicyBindingSpec: Api.ValidatingAdmissionPolicyBindingSpec;
  ValidatingWebhook: Api.ValidatingWebhook;
}

/** A typed copy of a value that may be half typed. What the server would refuse counts as absent. */
export function decodeAs<N extends keyof Structs>(name: N, value: Json | undefined): Structs[N] {
  const shape = builtInSchema.shape(name);
  if (shape.type !== 'struct') throw new Error(`${name} is not a struct.`);
  // Decoding is where JSON becomes a generated type.
  return decode(mapOf(value), shape).object as Structs[N];
}
