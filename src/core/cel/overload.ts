import { Box, type CelMap, type Contents, typeOf, type Value } from './value.ts';

interface Arguments extends Contents {
  any: Value;
  bool: boolean;
  bytes: Uint8Array;
  double: number;
  int: bigint;
  list: Value[];
  map: CelMap;
  string: string;
}

type TypeName = keyof Arguments;

export interface Overload {
  /** `size` for a function, `.size` for a method, whose receiver is its first argument. */
  name: string;
  types: readonly TypeName[];
  run(...args: unknown[]): Value;
}

/** Declares one signature. `run` gets the contents of boxed arguments. */
export function overload<const T extends readonly TypeName[]>(
  name: string,
  types: T,
  run: (...args: { -readonly [I in keyof T]: Arguments[T[I]] }) => Value,
): Overload {
  return { name, types, run: run as Overload['run'] };
}

/** Calls the first of the overloads that takes these values; undefined if none does. */
export function dispatch(overloads: readonly Overload[], args: Value[]): Value | undefined {
  const actual = args.map(typeOf);
  for (const candidate of overloads) {
    const { types } = candidate;
    if (!types.every((type, i) => type === 'any' || type === actual[i])) continue;
    return candidate.run(
      ...args.map((arg, i) => (arg instanceof Box && types[i] !== 'any' ? arg.content : arg)),
    );
  }
  return undefined;
}
