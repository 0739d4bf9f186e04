// The two kinds of patch that a MutatingAdmissionPolicy gives. Each throws a RuleError where the server fails.
import { Pointer } from 'rfc6902';
import { Undecided } from '../../base/go/budget.ts';
import {
  childOf,
  clone,
  deepEqual,
  fingerprint,
  isEmpty,
  isObject,
  itemsOf,
  type Json,
  type JsonObject,
  mapOf,
  setOwn,
  stringOf,
} from '../../base/json.ts';
import { formatPath, type Path } from '../../base/path.ts';
import { Box, fail, Message, readable, typeOf, type Value } from '../../cel/value.ts';
import { childShape, type Field, type Shape } from '../../schema/shape.ts';
import { patch } from '../override-policies/patch.ts';
import { Denial } from '../override-policies/run.ts';

/** `wanted` is the name that an `Object.…{}` must have in this place. */
export function jsonOf(value: Value, wanted?: string): Json {
  if (readable(value) instanceof Box || value instanceof Uint8Array)
    throw new Undecided(`it writes a value of the type ${typeOf(value)}`);
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  // The server fails on some of these.
  if (wanted && Array.isArray(value) && value.some((item) => item?.constructor === Map))
    throw new Undecided(`it writes a list of maps, and not of ${wanted}{…}`);
  if (Array.isArray(value)) return value.map((item) => jsonOf(item, wanted));
  if (!(value instanceof Map)) return value instanceof Box ? null : value;
  const name = value instanceof Message && value.name !== 'JSONPatch' ? value.name : undefined;
  if (name && wanted && name !== wanted) fail(`it writes ${name}{…} where ${wanted}{…} belongs`);
  const object: JsonObject = {};
  for (const [key, child] of value) {
    if (typeof key !== 'string') fail('it writes a map whose keys are not text');
    const outer = name ?? wanted;
    setOwn(object, key, jsonOf(child, outer && `${outer}.${key}`));
  }
  return object;
}

function read(object: JsonObject, pointer: string): Json | undefined {
  if (pointer && !pointer.startsWith('/')) fail(`the path ${pointer} does not start with a slash`);
  const keys = Pointer.fromJSON(pointer).tokens.slice(1);
  return keys.reduce<Json | undefined>(
    (holder, key) => childOf(holder, Array.isArray(holder) ? Number(key) : key),
    object,
  );
}

/** Changes the object in place. Gives false if a `test` fails, which calls the whole patch off. */
export function applyJsonPatch(object: JsonObject, operations: Json): boolean {
  try {
    return itemsOf(operations)
      .map(mapOf)
      .every(({ op, path, from, value = null }) => {
        const [to, source] = [stringOf(path), stringOf(from)];
        if (op === 'test' && typeof read(object, to.replace(/\/[^/]*$/, '')) !== 'object')
          fail(`it would test ${to}, and what holds that is not there`);
        if (op === 'test') return deepEqual(read(object, to) ?? null, value);
        if (op === 'add' || op === 'replace' || op === 'remove')
          patch(object, { op, path: to, value }, []);
        else if (op === 'move' || op === 'copy') {
          const taken = read(object, source);
          if (taken === undefined)
            throw new Undecided(`it would ${op} ${source}, which is not there`);
          if (op === 'move') patch(object, { op: 'remove', path: source }, []);
          patch(object, { op: 'add', path: to, value: taken }, []);
        } else fail(`“${stringOf(op)}” is no operation of a JSON patch`);
        return true;
      });
  } catch (error) {
    if (error instanceof Denial)
      fail(error.message.replace(/^./, (first) => first.toLowerCase()).slice(0, -1));
    throw error;
  }
}

/** Where server-side apply tells items apart otherwise than `kubectl apply` does. No keys make a set. */
const LIST_KEYS = new Map([
  ['Container.ports', ['containerPort', 'protocol']],
  ['EphemeralContainer.ports', ['containerPort', 'protocol']],
  ['ServiceSpec.ports', ['port', 'protocol']],
  ['PodSpec.topologySpreadConstraints', ['topologyKey', 'whenUnsatisfiable']],
  ['ResourceRequirements.claims', ['name']],
]);

const ATOMIC_MAPS = /^(PodSpec\.nodeSelector|(ReplicationController|Service)Spec\.selector)$/;
const ATOMIC_STRUCTS =
  /^((ConfigMapKey|FileKey|Label|Node|ObjectField|ResourceField|Scope|SecretKey)Selector|(LocalObject|Object|Owner|Secret|TypedLocalObject)Reference|NodeSelectorTerm|RoleRef|ServiceBackendPort|Subject)$/;

const titleOf = (field: Field | undefined) => `${field?.owner}.${field?.name}`;

function listKeysOf(field: Field | undefined): string[] | undefined {
  return (
    LIST_KEYS.get(titleOf(field)) ?? (field?.merge ? [field.mergeKey ?? []].flat() : undefined)
  );
}

/** Items that the patch does not name keep their places, and the others come in its order. */
function mergeItems(live: Json[], given: Json[], keys: string[], item: Shape, path: Path): Json[] {
  const keyIn = (one: Json, key: string) =>
    childOf(one, key) ?? (key === 'protocol' ? 'TCP' : null);
  const idOf = (one: Json) =>
    fingerprint(keys.length > 0 ? keys.map((key) => keyIn(one, key)) : one);
  const waiting = new Map(given.map((one) => [idOf(one), one]));
  if (given.some((one) => keys.length > 0 && keys.every((key) => keyIn(one, key) === null)))
    fail(`an item of ${formatPath(path)} has no ${keys[0]}`);
  if (waiting.size < given.length) fail(`it has the same item of ${formatPath(path)} twice`);
  const [named, old] = [new Set(waiting.keys()), new Map(live.map((one) => [idOf(one), one]))];
  const merged: Json[] = [];
  function takeThrough(last?: string): void {
    for (const [id, one] of waiting) {
      merged.push(mergeConfiguration(old.get(id), one, item, [...path, merged.length]));
      waiting.delete(id);
      if (id === last) return;
    }
  }
  const shared = [...named].filter((id) => old.has(id));
  let next = 0;
  for (const one of live) {
    const id = idOf(one);
    if (!named.has(id)) merged.push(one);
    else if (id === shared[next]) takeThrough(shared[next++]);
  }
  takeThrough();
  return merged;
}

/** Merges as server-side apply does, but refuses to replace what that would replace whole. */
export function mergeConfiguration(
  live: Json | undefined,
  given: Json,
  shape: Shape | undefined,
  path: Path = [],
  field?: Field,
): Json {
  if (!shape) fail(`there is no field ${formatPath(path)}`);
  if (given === null) throw new Undecided(`it writes null to ${formatPath(path)}`);
  const refuse = () =>
    fail(`${formatPath(path)} can only be replaced whole, which takes a JSONPatch`);
  if (shape.type === 'list' && Array.isArray(given)) {
    const keys = listKeysOf(field);
    return keys ? mergeItems(itemsOf(live), given, keys, shape.item, path) : refuse();
  }
  if (shape.type === 'any' || !isObject(given)) return given;
  const isAtomic =
    shape.type === 'struct' ? ATOMIC_STRUCTS.test(shape.name) : ATOMIC_MAPS.test(titleOf(field));
  if (isAtomic && !isEmpty(given)) refuse();
  const merged = clone(mapOf(live));
  for (const [key, value = null] of Object.entries(given)) {
    const inner = shape.type === 'struct' ? shape.fields.get(key) : undefined;
    const child = mergeConfiguration(
      childOf(merged, key),
      value,
      childShape(shape, key),
      [...path, key],
      inner,
    );
    setOwn(merged, key, child);
  }
  return merged;
}
