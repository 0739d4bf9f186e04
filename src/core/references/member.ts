import { groupBy, NOTHING } from '../base/collections.ts';
import type { JsonObject } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import { startsWith } from '../base/path.ts';
import type { Labels } from '../base/selectors.ts';
import { builtInSchema } from '../schema/built-in.ts';
import type { PodTemplateSpec } from '../schema/generated/types.ts';
import { type Identity, identityOf } from '../schema/identity.ts';
import { readTemplate } from '../schema/read-template.ts';
import {
  type Address,
  addressOf,
  type Declared,
  groupIn,
  keyOf,
  type Part,
  type PartName,
  type PartReference,
  type Reference,
} from './reference.ts';
import { scan } from './table.ts';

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
  parts: readonly Declared[];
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
  const { references, parts } = scan(written, address);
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
    references,
    parts,
  };
}

/** For an object that the server has not seen. */
export const asWritten = memoByObject((object: JsonObject) => memberOf(identityOf(object), object));

export const podLabels = (member: Member): Labels => member.pod?.metadata.labels ?? {};

export const scaleTargetOf = ({ references }: Member) =>
  references.filter((one) => one.to === 'object').find(({ path }) => path[1] === 'scaleTargetRef');

export const partNames = ({ parts }: Member, sort: Part) =>
  parts.filter(({ part }) => part === sort).map(({ name }) => name);

type Asking = Pick<PartReference, 'to' | 'via' | 'levels'> & Partial<Pick<PartReference, 'path'>>;

const isFor = ({ to, path, levels }: Asking, one: Declared) =>
  one.part === to && (!levels || !path || startsWith(one.path, path.slice(0, -levels)));

/** The parts of an object among which a reference chooses. */
export const choicesIn = (member: Member, reference: Asking) =>
  (reference.via ? asWritten(member.shown) : member).parts.filter((one) => isFor(reference, one));

const byName = memoByObject((parts: readonly Declared[]) => groupBy(parts, ({ name }) => name));

/** The one of them that has a name. */
export function partNamed(member: Member, reference: Asking, name: PartName): Declared | undefined {
  const { parts, shown, written } = member;
  for (const one of parts.length > 16 ? (byName(parts).get(name) ?? NOTHING) : parts)
    if (one.name === name && isFor(reference, one)) return one;
  return reference.via && shown !== written
    ? partNamed(asWritten(shown), reference, name)
    : undefined;
}

export const titleOf = ({ kind, name }: Pick<Address, 'kind' | 'name'>) => `${kind} ${name}`;
