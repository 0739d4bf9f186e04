import { spend } from '../base/go/budget.ts';
import { AMOUNTS } from './functions/amounts.ts';
import { COLLECTIONS } from './functions/collections.ts';
import { CONVERSIONS } from './functions/conversions.ts';
import { NAMED_FORMATS } from './functions/named-formats.ts';
import { NETWORK } from './functions/network.ts';
import { STRINGS } from './functions/strings.ts';
import { TIMES } from './functions/times.ts';
import { OPERATORS } from './operators.ts';
import { dispatch } from './overload.ts';
import { mismatch, type Value } from './value.ts';

const LIBRARY = [
  OPERATORS,
  CONVERSIONS,
  STRINGS,
  COLLECTIONS,
  TIMES,
  NETWORK,
  AMOUNTS,
  NAMED_FORMATS,
];

/** These pay for their own work, or do none that grows with their arguments. */
const PREPAID = new Set(['==', '!=', 'in', 'size', '.size', 'dyn', 'type']);

function weigh(value: Value): number {
  if (typeof value === 'string' || value instanceof Uint8Array) return value.length / 5;
  return Array.isArray(value) ? value.length : 0;
}

/** The operator, function or `.method` of this name that takes so many values, if we have one. */
export function findFunction(name: string, arity: number): ((args: Value[]) => Value) | undefined {
  const overloads = LIBRARY.flatMap((group) =>
    group.filter((overload) => overload.name === name && overload.types.length === arity),
  );
  if (overloads.length === 0) return undefined;
  const isPrepaid = PREPAID.has(name);
  return (args) => {
    for (const arg of args) if (!isPrepaid || typeof arg === 'string') spend(weigh(arg));
    const result = dispatch(overloads, args);
    return result === undefined ? mismatch(name.replace(/^\.|_$/, ''), ...args) : result;
  };
}
