// The ways in which a field can refer to something, or be referred to.
import {
  childOf,
  keysOf,
  isEmpty,
  isObject,
  itemsOf,
  type Json,
  type JsonObject,
  mapOf,
  stringOf,
} from '../base/json.ts';
import { isEmptySelector, type Labels, type Selector } from '../base/selectors.ts';
import { decodeAs } from '../schema/decode-as.ts';
import { isControllerLabel } from '../schema/kinds.ts';
import {
  addressOf,
  groupIn,
  isBuiltInKind,
  keyOf,
  type ObjectReference,
  type Part,
  type PartName,
  type PodsReference,
} from './reference.ts';
import type { Reader, Walk } from './walk.ts';

function add(walk: Walk, reference: ObjectReference | PodsReference): void {
  walk.references.push(reference);
  walk.named.push(reference);
}

/** The name of an object. Without a kind, the block states it. Built-in kinds need no group. */
export const named =
  (fixedKind?: string, fixedGroup?: string): Reader =>
  (name, holder, walk) => {
    const kind = fixedKind ?? holder.kind;
    if (!name || typeof name !== 'string' || typeof kind !== 'string') return;
    const home = stringOf(holder.namespace) || walk.namespace;
    const address = addressOf(fixedKind ? fixedGroup : groupIn(holder), kind, home, name);
    const { group, namespace } = address;
    const { path } = walk;
    add(walk, { to: 'object', path, holder, group, kind, namespace, name, key: keyOf(address) });
  };

/** The same, where the block may state another kind and `group`. A built-in kind is never in the usual group. */
export const namedOr =
  (usualKind: string, usualGroup?: string): Reader =>
  (name, holder, walk) => {
    const kind = stringOf(holder.kind) || usualKind;
    const group = stringOf(holder.group) || groupIn(holder);
    if (kind)
      named(kind, group ?? (isBuiltInKind(kind) ? undefined : usualGroup))(name, holder, walk);
  };

/** Adds to the reference that a reader has just found, if it has. */
const amended =
  (reader: Reader, more: Partial<ObjectReference>): Reader =>
  (value, holder, walk) => {
    const next = walk.references.length;
    reader(value, holder, walk);
    Object.assign(walk.references[next] ?? {}, more);
  };

/** The name of a Secret that a controller makes from this object. */
export const makes = amended(named('Secret'), { isMade: true });

/** A name within a longer text. The pattern has the flag `d`, and the groups `name` and perhaps `namespace`. */
export const spelled =
  (pattern: RegExp, reader: Reader): Reader =>
  (value, holder, walk) => {
    const text = stringOf(value);
    const { groups, indices } = pattern.exec(text) ?? {};
    if (!groups) return;
    const [start, end] = indices?.groups?.name ?? [];
    const { name = '', namespace = holder.namespace } = groups;
    const around = [text.slice(0, start), text.slice(end)];
    amended(reader, { holder, around })(name, { ...holder, namespace }, walk);
  };

const isPlainLabel = (given: JsonObject, key: string) =>
  typeof given[key] === 'string' && !isControllerLabel(key);

function arePlain(given: JsonObject): given is Labels {
  for (const key in given) if (!isPlainLabel(given, key)) return false;
  return true;
}

function readSelector(value: JsonObject): Selector {
  const matchLabels = mapOf(value.matchLabels);
  // Nearly all are plain, and decoding each would be felt.
  if (!value.matchExpressions && arePlain(matchLabels)) return { matchLabels };
  const decoded = decodeAs('LabelSelector', value);
  const kept = Object.entries(decoded.matchLabels ?? {}).filter(([key]) =>
    isPlainLabel(matchLabels, key),
  );
  const matchExpressions = decoded.matchExpressions?.filter(({ key }) => !isControllerLabel(key));
  return { matchLabels: Object.fromEntries(kept), matchExpressions };
}

export function addPods(
  value: JsonObject,
  holder: JsonObject,
  walk: Walk,
  isMap = false,
  of?: 'Service',
): void {
  const selector = readSelector(value);
  // Nothing that is written here tells which pods it means.
  if (isEmptySelector(selector) && !Object.values(value).every(isEmpty)) return;
  const { path } = walk;
  const namespaceSelector = isObject(holder.namespaceSelector)
    ? decodeAs('LabelSelector', holder.namespaceSelector)
    : undefined;
  const isHome = !namespaceSelector && isEmpty(holder.namespaces);
  const namespaces = isHome ? [walk.namespace] : itemsOf(holder.namespaces).map(stringOf);
  add(walk, { to: 'pods', path, holder, selector, isMap, namespaces, namespaceSelector, of });
}

/** A label selector for pods. */
export const selector: Reader = (value, holder, walk) => {
  if (isObject(value)) addPods(value, holder, walk);
};

/** A map of labels that pods must have, which selects none while it is empty. */
export const labels: Reader = (value, holder, walk) => {
  if (isObject(value) && !isEmpty(value) && holder.type !== 'ExternalName')
    addPods({ matchLabels: value }, holder, walk, true);
};

/** A block that means every pod in its namespaces, unless one of these fields narrows it. */
export const allPodsWithout =
  (fields: readonly string[], reach?: JsonObject): Reader =>
  (block, _holder, walk) => {
    if (isObject(block) && fields.every((field) => isEmpty(block[field])))
      addPods({}, reach ?? block, walk);
  };

const isPartName = (value: Json | undefined): value is PartName =>
  typeof value === 'number' || (typeof value === 'string' && value !== '');

/** A part of what the same block names. */
export const its =
  (to: Part): Reader =>
  (name, holder, { references, path, named: via }) => {
    if (isPartName(name)) references.push({ to, name, path, holder, via });
  };

/** A part of the object itself; with `levels`, of the container that many levels up. */
export const own =
  (to: Part, levels = 0): Reader =>
  (name, holder, { references, path }) => {
    if (isPartName(name)) references.push({ to, name, path, holder, levels });
  };

/** With no target, a Service sends to its own port's number. */
export const targetPort: Reader = (port, _spec, walk) => {
  const name = childOf(port, 'targetPort') || childOf(port, 'port') || null;
  walk.path = [...walk.path, 'targetPort'];
  its('podPort')(name, mapOf(port), walk);
};

/** The other end: the field that gives a part its name. */
export const declares =
  (part: Part): Reader =>
  (name, holder, { parts, path }) => {
    if (isPartName(name)) parts.push({ part, name, path, holder });
  };

export const keys: Reader = (map, holder, { parts, path }) => {
  for (const name of keysOf(map)) parts.push({ part: 'key', name, path: [...path, name], holder });
};
