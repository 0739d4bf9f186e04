import type { Value } from '../value.ts';
import { type Declared, isSame, type Type } from './types.ts';

/** The size of a value that the server can tell nothing about. */
export const BOUNDLESS = 2 ** 64;

/** What the server works out about an expression, at worst. */
export interface Estimate {
  type: Type;
  cost: number;
  /** Items, keys or bytes. */
  size: number;
  /** The size of the items or values, in a list or map that the expression builds itself. */
  entrySize?: number;
  /** The part of the schema that it reads; null where the way there is lost. */
  place?: Declared | null;
  literal?: Value;
  /** A literal, or a conversion of one, which the server works out in advance. */
  constant?: Value;
}

/** A call's own cost, and what it knows of its result's size. */
export type Price = Partial<Pick<Estimate, 'size' | 'entrySize'>> & { cost: number };

/** Takes a call's arguments, the receiver first. These match functionCost and EstimateCallCost. */
export type Pricing = (first: Estimate, second: Estimate, third: Estimate) => Price;

const A_BYTE = 0.1;
const A_PATTERN_BYTE = 0.25;
const FORMAT_PATTERN_BYTES = 128;
const FORMAT_BYTES = 64;

const pass = (bytes: number) => Math.ceil(bytes * A_BYTE);
const twoPasses = (bytes: number) => Math.ceil(bytes * (2 * A_BYTE));

const itemSize = ({ place }: Estimate) => place?.items?.size ?? BOUNDLESS;

const largerEntry = ({ entrySize: a }: Estimate, { entrySize: b }: Estimate) =>
  a === undefined || b === undefined ? undefined : Math.max(a, b);

export const scan: Pricing = ({ size }) => ({ cost: pass(size) });
export const scanTwice: Pricing = ({ size }) => ({ cost: twoPasses(size) });
export const scanSecond: Pricing = (_first, { size }) => ({ cost: pass(size) });

/** One pass that makes a text of at most this many bytes for each, and some more. */
export const rewrite =
  (growth = 1, extra = 0): Pricing =>
  ({ size }) => ({ cost: pass(size), size: size * growth + extra });

export const compare: Pricing = (a, b) => ({ cost: pass(Math.min(a.size, b.size)) });

export const equal: Pricing = (a, b, third) => {
  const name = isSame(a.type, b.type) ? a.type.name : '';
  if (['cidr', 'ip', 'quantity', 'semver'].includes(name)) return { cost: 1 };
  if (name === 'url') return { cost: b.size < BOUNDLESS ? pass(b.size) : 1 };
  return name === 'format' ? { cost: pass(FORMAT_BYTES) } : compare(a, b, third);
};

export const choose: Pricing = (_condition, a, b) => ({
  // Only the dearer branch counts.
  cost: -Math.min(a.cost, b.cost),
  size: Math.max(a.size, b.size),
  entrySize: largerEntry(a, b),
});

export const addTexts: Pricing = (a, b) => ({ cost: pass(a.size + b.size), size: a.size + b.size });

export const addLists: Pricing = (a, b) => ({
  cost: 1,
  size: a.size + b.size,
  entrySize: largerEntry(a, b),
});

export const search: Pricing = (text, part) => ({ cost: pass(text.size) * pass(part.size) });

export const match: Pricing = (text, pattern) => ({
  cost: pass(text.size + 1) * Math.ceil(pattern.size * A_PATTERN_BYTE),
});

export const find: Pricing = (text, ...rest) => ({ ...match(text, ...rest), size: text.size });

export const validate: Pricing = (_format, { size }) => ({
  cost: pass(size) * FORMAT_PATTERN_BYTES * A_PATTERN_BYTE,
});

export const replace: Pricing = ({ size }, old, by) => {
  const shortest = old.literal === undefined ? 0 : old.size;
  const grown = shortest === 0 ? size + (size + 1) * by.size : Math.ceil(size / shortest) * by.size;
  return { cost: twoPasses(size), size: shortest > 0 && by.size <= shortest ? size : grown };
};

export const split: Pricing = ({ size }, _separator, { literal: limit }) => ({
  cost: twoPasses(size),
  size: typeof limit === 'bigint' ? Number(BigInt.asUintN(64, limit)) : size,
});

export const join: Pricing = (list, separator) => {
  const texts = list.type.name === 'list' ? list.size * itemSize(list) : 0;
  const size = texts + Math.max(list.size - 1, 0) * separator.size;
  return { cost: pass(size), size };
};

export const walk: Pricing = (list) => {
  const [item] = list.type.parts;
  if (!item) return { cost: pass(list.size) };
  const isText = item.name === 'string' || item.name === 'bytes';
  return { cost: list.size * (1 + (isText ? pass(itemSize(list)) : 0)) };
};

export const pairs =
  (rounds: number): Pricing =>
  (a, b) => ({ cost: a.size * b.size * rounds + 1 });

export const flat =
  (cost: number): Pricing =>
  () => ({ cost });

export const flatAndScan =
  (fixed: number): Pricing =>
  (_first, { size }) => ({ cost: fixed + pass(size) });
