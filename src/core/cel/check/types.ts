import { Undecided } from '../../base/go/budget.ts';

/** The server's type check refuses the expression. The message says why, and what to do. */
export class IllTyped extends Error {
  override name = 'IllTyped';
}

export function refuse(message: string): never {
  throw new IllTyped(message);
}

export interface Type {
  /** As `typeOf` has it, or `object`, `dyn` or `free`. In a signature, a capital is a parameter. */
  name: string;
  parts: readonly Type[];
  /** An object's, by their names as written. Two places in a schema never have the same type. */
  fields?: Map<string, Declared>;
}

/** What the server knows of a value of the schema before it sees one. */
export interface Declared {
  type: Type;
  /** The most items, keys or bytes that it can have. */
  size: number;
  /** The fewest bytes that it takes in a request. */
  leastBytes: number;
  keys?: Declared;
  items?: Declared;
}

export const type = (name: string, ...parts: Type[]): Type => ({ name, parts });

export const BOOL = type('bool');
export const INT = type('int');
export const STRING = type('string');
export const DYN = type('dyn');
/** What nothing has decided, such as the items of `[]`. */
export const FREE = type('free');

export const isOpen = ({ name }: Type) => name === 'dyn' || name === 'free';
export const isUnsettled = (given: Type) => given === FREE || given.parts.includes(FREE);

/** The server settles such a type at its first use, and by the order of its signatures. */
export function requireSettled(given: Type): void {
  if (isUnsettled(given)) throw new Undecided('the type of something empty decides it');
}

const isParameter = ({ name }: Type) => name.length === 1;

const SCALARS = ['bool', 'double', 'duration', 'int', 'timestamp', 'uint'];
const NEVER_NULL = ['bool', 'bytes', 'double', 'int', 'list', 'map', 'string', 'type', 'uint'];

export const isScalar = ({ name }: Type) => SCALARS.includes(name);

export const holdsScalar = (given: Type): boolean =>
  given.name === 'optional' ? given.parts.some(holdsScalar) : isScalar(given);

/** The type of an optional's content; any other type as it is. */
export const unwrapped = (outer: Type) => (outer.name === 'optional' && outer.parts[0]) || outer;

export function show({ name, parts }: Type): string {
  if (name === 'free') return 'dyn';
  return parts.length > 0 ? `${name}(${parts.map(show).join(', ')})` : name;
}

const partsAgree = (a: Type, b: Type, agree: (a: Type, b: Type) => boolean) =>
  a.parts.every((part, index) => agree(part, b.parts[index] ?? FREE));

/** What the items of a literal must be. Matches IsEquivalentType. */
export function isSame(a: Type, b: Type): boolean {
  if (a === FREE || b === FREE) return true;
  return a.name === b.name && a.fields === b.fields && partsAgree(a, b, isSame);
}

/** The type that covers two that fit each other. */
export function joined(a: Type, b: Type): Type {
  if (a === FREE || b.name === 'dyn') return b;
  if (a.name !== b.name) return a;
  return { ...a, parts: a.parts.map((part, index) => joined(part, b.parts[index] ?? FREE)) };
}

/** The types that a signature's parameters have come to stand for. */
export type Bindings = Map<string, Type>;

/** Matches internalIsAssignable. */
export function fits(given: Type, wanted: Type, bindings?: Bindings): boolean {
  if (isParameter(wanted)) {
    const bound = bindings?.get(wanted.name) ?? FREE;
    bindings?.set(wanted.name, joined(bound, given));
    return fits(given, bound);
  }
  if (isOpen(given) || isOpen(wanted)) return true;
  if (given.name === 'null_type') return !NEVER_NULL.includes(wanted.name);
  if (wanted.name === 'null_type') return !NEVER_NULL.includes(given.name);
  if (given.name !== wanted.name) return false;
  if (given.name === 'object' && given.fields !== wanted.fields) return false;
  return given.name === 'type' || partsAgree(given, wanted, (a, b) => fits(a, b, bindings));
}

export function substituted(pattern: Type, bindings: Bindings): Type {
  if (isParameter(pattern)) return bindings.get(pattern.name) ?? FREE;
  return type(pattern.name, ...pattern.parts.map((part) => substituted(part, bindings)));
}
