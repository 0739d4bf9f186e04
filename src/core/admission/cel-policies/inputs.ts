// The values of a policy's variables: `object`, `request` and the rest.
import { isObject, type Json, type JsonObject, mapOf } from '../../base/json.ts';
import { memoByObject } from '../../base/memo.ts';
import type { Path } from '../../base/path.ts';
import { Typer } from '../../cel/typed.ts';
import { type CelMap, Unknown, unknown, type Value } from '../../cel/value.ts';
import type { AnyPolicy } from '../../kinds/extension/policies.ts';
import { isNamespace } from '../../schema/identity.ts';
import { oneObject } from '../look-up.ts';
import { serialized } from '../serialized.ts';
import { type Attributes, unknownNamespace } from './match.ts';

export const WHO_ASKS = 'it depends on who asks';
const ASSIGNED = unknown('it reads what the cluster assigns');
const BY_CONTROLLER = unknown('it reads what the pods’ controller assigns');

/** The fields of the object that were read last, and that were last found missing. */
export interface Reads {
  last?: Path;
  missing?: Path;
}

/** A block of the object, which notes what is read of it. */
class Watched extends Map<Value, Value> {
  path: Path = [];
  reads: Reads = {};

  override get(key: Value): Value | undefined {
    const value = super.get(key);
    if (typeof key !== 'string') return value;
    this.reads.last = [...this.path, key];
    if (value === undefined) this.reads.missing = this.reads.last;
    return value;
  }
}

const scalars = new Typer();

function watched(value: Json, path: Path, reads: Reads): Value {
  if (Array.isArray(value)) return value.map((item, i) => watched(item, [...path, i], reads));
  if (!isObject(value)) return scalars.valueOf(value);
  const block = Object.assign(new Watched(), { path, reads });
  for (const key in value) {
    const child = value[key];
    if (child !== undefined)
      block.set(key, watched(child, typeof child === 'object' ? [...path, key] : path, reads));
  }
  return block;
}

const blockOf = (fields: Record<string, Value>): CelMap => new Map(Object.entries(fields));

/** Adds the fields of a part that an object lacks only because we have no cluster. */
function filledIn(object: Value, part: string, fields: Record<string, Value>): Value {
  if (!(object instanceof Map)) return object;
  const block = object.get(part) ?? blockOf({});
  if (block instanceof Map)
    for (const [key, value] of Object.entries(fields)) if (!block.has(key)) block.set(key, value);
  return object.set(part, block);
}

/** Other kinds start with an empty status. */
const FIRST_STATUS = new Map<string, Record<string, Value>>([
  ['Pod', { phase: 'Pending', qosClass: ASSIGNED }],
  ['Namespace', { phase: 'Active' }],
  ['PersistentVolume', { phase: 'Pending' }],
  ['PersistentVolumeClaim', { phase: 'Pending' }],
]);

const ON_CREATION = { uid: ASSIGNED, creationTimestamp: ASSIGNED, managedFields: ASSIGNED };
const ON_STORING = { ...ON_CREATION, resourceVersion: ASSIGNED };

/** An object that is in the cluster already. */
export const storedValue = memoByObject((object: JsonObject) =>
  filledIn(new Typer().valueOf(object), 'metadata', ON_STORING),
);

const OWNER = blockOf({
  controller: true,
  blockOwnerDeletion: true,
  ...Object.fromEntries(['apiVersion', 'kind', 'name', 'uid'].map((key) => [key, BY_CONTROLLER])),
});

function objectValue(object: JsonObject, asked: Attributes, isPrepared: boolean) {
  const { kind, old, owner } = asked.request;
  const sent = serialized(object, kind);
  const metadata = mapOf(sent.metadata);
  if (asked.namespace) metadata.namespace = asked.namespace;
  if (owner) for (const key of ['name', 'generateName']) delete metadata[key];
  const reads: Reads = {};
  const value = filledIn(watched(sent, [], reads), 'metadata', {
    ...(old ? ON_STORING : isPrepared ? ON_CREATION : { managedFields: ASSIGNED }),
    ...(owner && { name: BY_CONTROLLER, generateName: BY_CONTROLLER, ownerReferences: [OWNER] }),
  });
  const status = isPrepared && !old && kind.apiVersion === 'v1' && FIRST_STATUS.get(kind.kind);
  return { value: status ? filledIn(value, 'status', status) : value, reads };
}

function requestValue(asked: Attributes): Value {
  const { request, group, version, operation } = asked;
  const kind = blockOf({ group, version, kind: request.kind.kind });
  const resource = blockOf({ group, version, resource: asked.plural });
  const name = request.owner ? BY_CONTROLLER : request.object.metadata.name;
  const namespace = isNamespace(request.kind) ? name : asked.namespace;
  return blockOf({
    kind,
    resource,
    requestKind: kind,
    requestResource: resource,
    ...(name && { name }),
    ...(namespace && { namespace }),
    operation,
    userInfo: unknown(WHO_ASKS),
    options: unknown(WHO_ASKS),
    dryRun: false,
  });
}

const NOT_KEPT = 'a snapshot keeps only the annotations that the cluster’s own policies name';

/** The annotations of a Namespace that is in the user's cluster, of which only some are known. */
class PartlyKnown extends Map<Value, Value> {
  wasLookedFor: (key: string) => boolean = () => false;

  override has(key: Value): boolean {
    if (super.has(key)) return true;
    if (typeof key === 'string' && this.wasLookedFor(key)) return false;
    throw new Unknown(NOT_KEPT);
  }

  override get(key: Value): Value | undefined {
    return this.has(key) ? super.get(key) : undefined;
  }

  override [Symbol.iterator](): never {
    throw new Unknown(NOT_KEPT);
  }
}

function withUnknownAnnotations(
  namespace: JsonObject,
  asked: Attributes,
  policy: AnyPolicy,
): Value {
  const there = (kind: string, apiVersion = 'v1', name = asked.namespace) =>
    asked.request.surroundings.inCluster(kind, oneObject, { apiVersion, name })[0];
  if (!there('Namespace')) return storedValue(namespace);
  const { annotations, ...metadata } = mapOf(namespace.metadata);
  const known = new PartlyKnown(Object.entries(mapOf(annotations) as Record<string, string>));
  const namesake = there(policy.kind ?? '', policy.apiVersion, policy.metadata.name);
  known.wasLookedFor = (key) => JSON.stringify(namesake?.spec ?? '').includes(key);
  return filledIn(storedValue({ ...namespace, metadata }), 'metadata', { annotations: known });
}

function namespaceValue(asked: Attributes, policy: AnyPolicy): Value {
  if (!asked.namespace) return null;
  const written = asked.namespaceObject();
  if (written) {
    const { metadata, spec } = asked.request.surroundings.stored(written);
    return withUnknownAnnotations({ metadata, spec, status: { phase: 'Active' } }, asked, policy);
  }
  const absent = unknown(unknownNamespace(asked));
  const metadata = blockOf({ name: asked.namespace, labels: absent, annotations: absent });
  return filledIn(blockOf({ metadata, spec: absent, status: absent }), 'metadata', ON_STORING);
}

/** What all policies see of one request. The Namespace is looked up only for those that read it. */
export function inputsOf(object: JsonObject, asked: Attributes, isPrepared: boolean) {
  const { old, kind } = asked.request;
  return {
    ...objectValue(object, asked, isPrepared),
    oldObject: old ? storedValue(serialized(old, kind)) : null,
    request: requestValue(asked),
    namespace: (policy: AnyPolicy) => namespaceValue(asked, policy),
  };
}

export type Inputs = ReturnType<typeof inputsOf>;
