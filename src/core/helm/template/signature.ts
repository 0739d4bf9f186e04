import { fail } from '../go/failure.ts';
import { Time } from '../go/time.ts';
import {
  ANY_MAP,
  describe,
  Dict,
  type List,
  nilDict,
  nilList,
  type Value,
  VALUES_MAP,
} from '../go/value.ts';
import type { Execution } from './execution.ts';

/** What a function receives for each type of parameter. */
interface Received {
  any: Value;
  string: string;
  int: number;
  float: number;
  bool: boolean;
  map: Dict;
  list: List;
  time: Time;
  /** Only first, and not written in the template. */
  run: Execution;
}

export type ParameterType = Exclude<keyof Received, 'run'>;

type Arguments<S extends string> = S extends `${infer T extends keyof Received} ${infer Rest}`
  ? [Received[T], ...Arguments<Rest>]
  : S extends `...${infer T extends keyof Received}`
    ? Received[T][]
    : S extends keyof Received
      ? [Received[S]]
      : [];

export interface TemplateFunction {
  parameters: readonly ParameterType[];
  /** The type of any further arguments. */
  rest: ParameterType | undefined;
  takesRun: boolean;
  call(...values: unknown[]): Value;
}

export type Functions = Readonly<Record<string, TemplateFunction>>;

export interface Library {
  functions: ReadonlyMap<string, TemplateFunction>;
  /** By name, then by the type of the receiver, which they take as their first argument. */
  methods: ReadonlyMap<string, ReadonlyMap<string, TemplateFunction>>;
}

/** A function with Go's signature, such as `'int string'` or `'map ...string'`. */
export function fn<S extends string>(signature: S, call: (...values: Arguments<S>) => Value) {
  const types = signature.match(/\w+/g) ?? [];
  const takesRun = types[0] === 'run';
  const parameters = types.slice(takesRun ? 1 : 0) as ParameterType[];
  const rest = signature.includes('...') ? parameters.pop() : undefined;
  return { parameters, rest, takesRun, call } as TemplateFunction;
}

const EXPECTED: Readonly<Record<ParameterType, string>> = {
  any: 'a value',
  string: 'text',
  int: 'a whole number (int)',
  float: 'a decimal number (float64)',
  bool: 'true or false',
  map: 'a map',
  list: 'a list',
  time: 'a time',
};

function receiveIfFit(value: Value, type: ParameterType): unknown {
  switch (type) {
    case 'any':
      return value ?? null;
    case 'string':
      return typeof value === 'string' ? value : undefined;
    case 'int':
      return typeof value === 'bigint' ? Number(value) : undefined;
    case 'float':
      return typeof value === 'number' ? value : undefined;
    case 'bool':
      return typeof value === 'boolean' ? value : undefined;
    case 'time':
      return value instanceof Time ? value : undefined;
    case 'list':
      if (value === undefined) return nilList();
      return Array.isArray(value) && !value.type ? value : undefined;
    case 'map':
      if (!(value instanceof Dict)) return value === undefined ? nilDict() : undefined;
      if (value.type === VALUES_MAP) return new Dict(value.entries);
      return value.type === ANY_MAP ? value : undefined;
  }
}

/** Go converts nothing: an argument has its parameter's type, or the call fails. */
export function receive(value: Value, type: ParameterType, name: string): unknown {
  const received = receiveIfFit(value, type);
  if (received !== undefined) return received;
  return fail(`${name} needs ${EXPECTED[type]}, and this is ${describe(value)}.`);
}
