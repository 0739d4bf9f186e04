import type { Estimate } from './costs.ts';
import { BOOL, fits, FREE, refuse, show, type Type, type } from './types.ts';

/** The server turns each loop into plain CEL around its body, and prices that. */
interface Loop {
  /** What it costs to start and to finish. */
  fixed: number;
  /** What each turn costs, besides the loop's own expressions. */
  turn: number;
  gives: (body: Estimate, first: Estimate) => Pick<Estimate, 'type' | 'entrySize'>;
}

export function requireCondition({ type: given }: Estimate): void {
  if (!fits(given, BOOL)) refuse(`A loop’s condition gives ${show(given)}. Make it true or false.`);
}

const listOf = ({ type: item, size }: Estimate) => ({ type: type('list', item), entrySize: size });

function truth(body: Estimate) {
  requireCondition(body);
  return { type: BOOL };
}

function kept(body: Estimate, item: Estimate) {
  requireCondition(body);
  return listOf(item);
}

function merged({ type: given }: Estimate): { type: Type } {
  const anyMap = type('map', FREE, FREE);
  if (!fits(given, anyMap)) refuse(`transformMapEntry() gives ${show(given)}. Make that a map.`);
  return { type: given.name === 'map' ? given : anyMap };
}

const ONE: Loop = { fixed: 2, turn: 2, gives: truth };
const LIST: Loop = { fixed: 11, turn: 12, gives: listOf };

export const LOOPS: Readonly<Record<string, Loop>> = {
  all: { fixed: 1, turn: 3, gives: truth },
  exists: { fixed: 1, turn: 4, gives: truth },
  exists_one: ONE,
  existsOne: ONE,
  filter: { fixed: 11, turn: 13, gives: kept },
  map: LIST,
  transformList: LIST,
  transformMap: {
    fixed: 31,
    turn: 3,
    gives: (body, key) => ({ type: type('map', key.type, body.type) }),
  },
  transformMapEntry: { fixed: 31, turn: 2, gives: merged },
};
