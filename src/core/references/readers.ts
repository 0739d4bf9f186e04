// The ways in which a field can refer to something.
import {
  isEmpty,
  isObject,
  itemsOf,
  type Json,
  type JsonObject,
  mapOf,
  stringOf,
} from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { isEmptySelector, type Selector } from '../base/selectors.ts';
import { decodeAs } from '../schema/decode-as.ts';
import { isControllerLabel } from '../schema/kinds.ts';
import {
  addressOf,
  groupIn,
  keyOf,
  type ObjectReference,
  type Part,
  type PartName,
  type PodsReference,
  type Reference,
} from './reference.ts';
import type { Reader, Walk } from './walk.ts';

function add(walk: Walk<Reference>, reference: ObjectReference | PodsReference): void {
  walk.found.push(reference);
  walk.named.push(reference);
}

/** The name of an object. Without a kind, the block states it. Built-in kinds need no group. */
export const named =
  (fixedKind?: string, fixedGroup?: string): Reader<Reference> =>
  (name, holder, walk) => {
    const kind = fixedKind ?? holder.kind;
    if (!name || typeof name !== 'string' || typeof kind !== 'string') return;
    const home = stringOf(holder.namespace) || walk.namespace;
    const address = addressOf(fixedKind ? fixedGroup : groupIn(holder), kind, home, name);
    const { group, namespace } = address;
    const [path, key] = [walk.path.slice(), keyOf(address)];
    add(walk, { to: 'object', path, holder, group, kind, namespace, name, key });
  };

function withoutAddedLabels(selector: Selector): Selector {
  const { matchLabels = {}, matchExpressions } = selector;
  if (!matchExpressions && !Object.keys(matchLabels).some(isControllerLabel)) return selector;
  const written = Object.entries(matchLabels).filter(([key]) => !isControllerLabel(key));
  return {
    matchLabels: Object.fromEntries(written),
    matchExpressions: matchExpressions?.filter(({ key }) => !isControllerLabel(key)),
  };
}

function addPods(value: Json, holder: JsonObject, walk: Walk<Reference>, toLabels: Path): void {
  const selector = withoutAddedLabels(decodeAs('LabelSelector', value));
  // Nothing that is written here tells which pods it means.
  if (isEmptySelector(selector) && !Object.values(mapOf(value)).every(isEmpty)) return;
  const [path, labelsPath] = [walk.path.slice(), [...walk.path, ...toLabels]];
  const namespaceSelector = isObject(holder.namespaceSelector)
    ? decodeAs('LabelSelector', holder.namespaceSelector)
    : undefined;
  const listed = itemsOf(holder.namespaces).map(stringOf);
  const namespaces = namespaceSelector || listed.length > 0 ? listed : [walk.namespace];
  add(walk, { to: 'pods', path, holder, selector, labelsPath, namespaces, namespaceSelector });
}

/** A label selector for pods. */
export const selector: Reader<Reference> = (value, holder, walk) => {
  if (isObject(value)) addPods(value, holder, walk, ['matchLabels']);
};

/** A map of labels that pods must have, which selects none while it is empty. */
export const labels: Reader<Reference> = (value, holder, walk) => {
  if (isObject(value) && !isEmpty(value) && holder.type !== 'ExternalName')
    addPods({ matchLabels: value }, holder, walk, []);
};

/** A block that means every pod in its namespaces, unless one of these fields narrows it. */
export const allPodsWithout =
  (fields: readonly string[], reach?: JsonObject): Reader<Reference> =>
  (block, _holder, walk) => {
    if (isObject(block) && fields.every((field) => isEmpty(block[field])))
      addPods({}, reach ?? block, walk, []);
  };

export const isPartName = (value: Json | undefined): value is PartName =>
  typeof value === 'number' || (typeof value === 'string' && value !== '');

/** A part of what the same block names. */
export const its =
  (to: Part): Reader<Reference> =>
  (name, holder, { found, path, named: via }) => {
    if (isPartName(name)) found.push({ to, name, via, path: path.slice(), holder });
  };

/** A part of the object itself. */
export const own =
  (to: Part): Reader<Reference> =>
  (name, holder, { found, path }) => {
    if (isPartName(name)) found.push({ to, name, path: path.slice(), holder });
  };

/** Tells the containers of an object apart, given a path into one. */
export const containerAt = (path: Path, levels: number) => path.slice(0, -levels).join();

/** A port of the container that the field is this many levels down in. */
export const containerPort =
  (levels: number): Reader<Reference> =>
  (name, holder, { found, path }) => {
    const container = containerAt(path, levels);
    if (isPartName(name)) found.push({ to: 'podPort', name, container, path: [...path], holder });
  };

/** With no target, a Service sends to its own port's number. */
export const targetPort: Reader<Reference> = (holder, _spec, { found, path, named: via }) => {
  if (!isObject(holder)) return;
  const name = holder.targetPort || holder.port;
  if (isPartName(name))
    found.push({ to: 'podPort', name, via, path: [...path, 'targetPort'], holder });
};
