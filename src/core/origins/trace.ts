import type { Author } from '../base/author.ts';
import { childOf, fingerprint, isObject, type Json, stringAt } from '../base/json.ts';
import { pairItems } from '../base/pairing.ts';
import type { Key, Path } from '../base/path.ts';

/** Where a value of a stored object came from. */
export type Origin = 'written' | 'default' | 'canonical' | 'server' | 'baseline' | Author;

export type Scalar = Exclude<Json, object>;

/** A value with its history. A list or map has the origin of the step that created it. */
export interface Traced {
  origin: Origin;
  /** Where the manifest has it, which differs once a list has gained or lost items. */
  written?: Path;
  /** A scalar, or the children of a list or map. */
  value: Scalar | Traced[] | Map<string, Traced>;
  /** What the manifest says, if this scalar is something else. */
  was?: Scalar;
}

/** A value of the manifest that the cluster does not keep. */
export interface Dropped {
  path: Path;
  origin: Origin;
}

/** Takes the object as one step of the server's work has left it. */
export type Step = (origin: Origin, object: unknown) => void;

const isScalar = (value: unknown): value is Scalar => typeof value !== 'object' || value === null;

export function traceNew(value: unknown, origin: Origin, written?: Path): Traced {
  const child = (inner: unknown, key: Key) => traceNew(inner, origin, written && [...written, key]);
  if (Array.isArray(value)) return { origin, written, value: value.map(child) };
  if (!isObject(value)) return { origin, written, value: isScalar(value) ? value : null };
  const children = new Map<string, Traced>();
  for (const key in value) if (value[key] !== undefined) children.set(key, child(value[key], key));
  return { origin, written, value: children };
}

export function tracedChild({ value }: Traced, key: Key): Traced | undefined {
  if (Array.isArray(value)) return typeof key === 'number' ? value[key] : undefined;
  return value instanceof Map ? value.get(String(key)) : undefined;
}

export function childrenOf({ value }: Traced): Iterable<Traced> {
  if (Array.isArray(value)) return value;
  return value instanceof Map ? value.values() : [];
}

export function plainValue({ value }: Traced): Json {
  if (Array.isArray(value)) return value.map(plainValue);
  if (!(value instanceof Map)) return value;
  return Object.fromEntries([...value].map(([key, child]) => [key, plainValue(child)]));
}

function stillIs({ value }: Traced, plain: unknown): boolean {
  if (Array.isArray(value)) {
    const hasLength = Array.isArray(plain) && plain.length === value.length;
    return hasLength && value.every((item, index) => stillIs(item, plain[index]));
  }
  if (!(value instanceof Map) || !isObject(plain)) return value === plain;
  let size = 0;
  for (const key in plain) {
    if (plain[key] === undefined) continue;
    const child = value.get(key);
    if (!child || !stillIs(child, plain[key])) return false;
    size++;
  }
  return size === value.size;
}

const NAMING_KEYS = ['mountPath', 'name', 'key', 'containerPort', 'port', 'topologyKey'];

function nameOf(item: Json | undefined): string | undefined {
  const key = NAMING_KEYS.find((candidate) => childOf(item, candidate) !== undefined);
  return key && `${key} ${stringAt(item, [key]) ?? fingerprint(childOf(item, key))}`;
}

/** For each new item, the old one that it is: an equal one, its namesake, or the one in its place. */
function earlierItems(before: readonly Traced[], after: readonly Json[]): (Traced | undefined)[] {
  const byPlace = (item: Json) => (before.length === after.length && !nameOf(item)) || undefined;
  return pairItems(after, before.map(plainValue), [fingerprint, nameOf, byPlace]).map(
    (index) => before[index ?? -1],
  );
}

/** Follows an object through the steps that change it. Only what is shown is ever traced. */
export class Tracer {
  root: Traced;
  readonly dropped: Dropped[] = [];

  constructor(root: Traced) {
    this.root = root;
  }

  static of(written: Json): Tracer {
    return new Tracer(traceNew(written, 'written', []));
  }

  readonly step: Step = (origin, object) => {
    this.root = this.advance(this.root, object, origin);
  };

  private drop({ written }: Traced, origin: Origin): void {
    if (written) this.dropped.push({ path: written, origin });
  }

  private advance(before: Traced | undefined, after: unknown, origin: Origin): Traced {
    // Decoding only rewrites. What it adds is the empty value of a field that is always there.
    if (!before) return traceNew(after, origin === 'canonical' ? 'default' : origin);
    const { value, written } = before;
    // Most steps change little, and pairing the items of a list is slow.
    if (stillIs(before, after)) return before;
    if (Array.isArray(value) && Array.isArray(after)) {
      const pairs = earlierItems(value, after);
      const kept = new Set(pairs);
      for (const item of value) if (!kept.has(item)) this.drop(item, origin);
      return { ...before, value: after.map((item, i) => this.advance(pairs[i], item, origin)) };
    }
    if (value instanceof Map && isObject(after)) {
      const children = new Map<string, Traced>();
      for (const [key, child] of value) {
        const next = childOf(after, key);
        if (next === undefined) this.drop(child, origin);
        else children.set(key, this.advance(child, next, origin));
      }
      for (const key in after) {
        if (after[key] !== undefined && !value.has(key)) {
          children.set(key, this.advance(undefined, after[key], origin));
        }
      }
      return { ...before, value: children };
    }
    // Tidying a value does not make it any less the doing of whoever set it.
    const isTidied = origin === 'canonical' && before.origin !== 'written';
    const was = before.origin === 'written' && isScalar(value) ? value : before.was;
    return { ...traceNew(after, isTidied ? before.origin : origin), written, was };
  }
}
