import type { Cursor, Rule } from './cursor.ts';

// Rules that only step down, to run another on a part of their value. Make each one once.

export const inField =
  <K extends string, V, C = void>(key: K, rule: Rule<V, C>): Rule<{ [P in K]?: V }, C> =>
  (_value, at: Cursor<{ [key: string]: V | undefined }>, context) =>
    at.field(key, rule, context);

export const inEach =
  <K extends string, V, C = void>(key: K, rule: Rule<V, C>): Rule<{ [P in K]?: V[] }, C> =>
  (_value, at: Cursor<{ [key: string]: V[] | undefined }>, context) =>
    at.each(key, rule, context);

export const inEntries =
  <V>(rule: Rule<V>): Rule<Record<string, V>> =>
  (_map, at) =>
    at.entries(rule);
