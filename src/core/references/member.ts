import type { JsonObject } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import type { Labels } from '../base/selectors.ts';
import { builtInSchema } from '../schema/built-in.ts';
import type { PodTemplateSpec } from '../schema/generated/types.ts';
import { type Identity, identityOf } from '../schema/identity.ts';
import { readTemplate } from '../schema/read-template.ts';
import { partsOf } from './parts.ts';
import {
  type Address,
  addressOf,
  groupIn,
  keyOf,
  type PartReference,
  type Reference,
} from './reference.ts';
import { referencesOf } from './table.ts';

/** An object among others, with what they may ask about it worked out once. */
export interface Member extends Address {
  apiVersion: string;
  /** The `keyOf` its address. */
  key: string;
  written: JsonObject;
  stored: JsonObject | undefined;
  /** Its kind is one of Kubernetes' own, so `stored` has that kind's generated type. */
  isBuiltIn: boolean;
  pod: PodTemplateSpec | undefined;
  /** What others find in it, which includes what admission adds. */
  shown: JsonObject;
  references: readonly Reference[];
}

export function memberOf(
  identity: Identity,
  written: JsonObject,
  stored?: JsonObject,
  admittedPod?: JsonObject,
): Member {
  const { apiVersion, kind, name } = identity;
  const address = addressOf(groupIn({ apiVersion }), kind, identity.namespace, name);
  const isBuiltIn = stored !== undefined && builtInSchema.kind(apiVersion, kind) !== undefined;
  const shown = admittedPod ?? stored ?? written;
  return {
    apiVersion,
    group: address.group,
    kind,
    namespace: address.namespace,
    name,
    key: keyOf(address),
    written,
    stored,
    isBuiltIn,
    pod: readTemplate(shown, isBuiltIn || admittedPod !== undefined),
    shown,
    references: referencesOf(written),
  };
}

/** For an object that the server has not seen. */
export const asWritten = memoByObject((object: JsonObject) => memberOf(identityOf(object), object));

export const podLabels = (member: Member): Labels => member.pod?.metadata.labels ?? {};

/** The parts of an object among which a reference chooses. */
export const choicesIn = (member: Member, reference: PartReference) =>
  partsOf(reference.via ? member.shown : member.written, reference);

export const titleOf = ({ kind, name }: Pick<Address, 'kind' | 'name'>) => `${kind} ${name}`;
