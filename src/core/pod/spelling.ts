// Where the server's name for a field is not its path in the YAML.
import type { Rule } from '../rules/cursor.ts';

/** The server leaves the index out of some paths: `at.as(inList('.subPath'))`, from an item. */
export const inList = (rest: string) => (item: string) => item.replace(/\[\d+\]$/, rest);

export const THE_LIST = inList('');

/** The server reports on something higher up than the place of the mistake: `at.as(upTo('.projected'))`. */
export const upTo =
  (step: string, rest = '') =>
  (field: string) =>
    field.slice(0, field.lastIndexOf(step) + step.length) + rest;

/** A rule for a list whose items the server does not number. */
export const eachUnnumbered =
  <T>(rule: Rule<T>): Rule<T[]> =>
  (items, at) => {
    for (let index = 0; index < items.length; index++) at.as('').field(index, rule);
  };
