import { type JsonObject, stringOf } from '../base/json.ts';
import { memoByText } from '../base/memo.ts';
import type { Path } from '../base/path.ts';
import type { Selector } from '../base/selectors.ts';
import { builtInSchema } from '../schema/built-in.ts';
import { identityOf } from '../schema/identity.ts';
import { groupOf } from '../schema/table.ts';

/** What an object has under a name or number of its own, for itself or others to use. */
export const PARTS = ['key', 'servicePort', 'podPort', 'container', 'volume', 'host'] as const;

export type Part = (typeof PARTS)[number];

export type PartName = string | number;

interface Located {
  /** Where the name or selector is written, and the block that holds it. */
  path: Path;
  holder: JsonObject;
}

/** Says which object is meant, whether or not it is here. */
export interface Address {
  group: string;
  kind: string;
  /** Empty for a kind that has none. */
  namespace: string;
  name: string;
}

export interface ObjectReference extends Located, Address {
  to: 'object';
  /** The `keyOf` its address. */
  key: string;
  /** The object is made from this one, as a Certificate's Secret is. */
  isMade?: boolean;
  /** What the field has before and after the name, as a host has its domain. */
  around?: readonly string[];
}

/** What the field of a reference would say to mean another name. */
export const respelled = ({ around }: ObjectReference, name: string) => around?.join(name) ?? name;

export interface PodsReference extends Located {
  to: 'pods';
  selector: Selector;
  /** Its labels are written as a plain map, and not under `matchLabels`. */
  isMap: boolean;
  /** The pods are in one of these namespaces, or in one that the selector matches. */
  namespaces: readonly string[];
  namespaceSelector?: Selector;
  /** It selects Services by their own labels, and no pods. */
  of?: 'Service';
}

export interface PartReference extends Located {
  to: Part;
  name: PartName;
  /** What says whose part it is. Absent for one of the object's own. */
  via?: readonly (ObjectReference | PodsReference)[];
  /** Set where only the parts of the container this many levels up count. */
  levels?: number;
}

export interface Declared extends Located {
  part: Part;
  name: PartName;
}

export type Reference = ObjectReference | PodsReference | PartReference;

export const isPart = (reference: Reference): reference is PartReference =>
  reference.to !== 'object' && reference.to !== 'pods';

/** The selector that says which pods the object itself is for. */
export const isSubject = (reference: Reference): reference is PodsReference =>
  reference.to === 'pods' && reference.path.length === 2;

export const labelPath = ({ path, isMap }: PodsReference, key: string): Path =>
  isMap ? [...path, key] : [...path, 'matchLabels', key];

const builtInNamed = memoByText((kind) => {
  const apiVersion = builtInSchema.kinds().find((id) => id.kind === kind)?.apiVersion ?? '';
  const isClusterWide = builtInSchema.kind(apiVersion, kind)?.namespaced === false;
  return { apiVersion, group: groupOf(apiVersion), isClusterWide };
});

export const isBuiltInKind = (kind: string) => builtInNamed(kind).apiVersion !== '';

/** The custom kinds that others refer to from any namespace. */
const CLUSTER_WIDE = /^(Cluster(Issuer|SecretStore|TriggerAuthentication)|(Gateway|EC2Node)Class)$/;

/** With no group, or the one that served many kinds before they moved, the built-in kind is meant. */
export function addressOf(
  group: string | undefined,
  kind: string,
  namespace: string,
  name: string,
): Address {
  const builtIn = builtInNamed(kind);
  if (group === undefined || group === 'extensions') group = builtIn.group;
  const isClusterWide =
    (builtIn.isClusterWide && group === builtIn.group) || CLUSTER_WIDE.test(kind);
  return { group, kind, namespace: isClusterWide ? '' : namespace || 'default', name };
}

/** The group that an object, or a block that names one, states. */
export function groupIn({ apiVersion, apiGroup }: JsonObject): string | undefined {
  return typeof apiVersion === 'string' && apiVersion
    ? groupOf(apiVersion)
    : stringOf(apiGroup) || undefined;
}

export const keyOf = ({ group, kind, namespace, name }: Address) =>
  [group, kind, namespace, name].join('/');

/** The `keyOf` an object's own address. */
export function referenceKeyOf(object: JsonObject): string {
  const { apiVersion, kind, namespace, name } = identityOf(object);
  return keyOf(addressOf(groupOf(apiVersion), kind, namespace, name));
}
