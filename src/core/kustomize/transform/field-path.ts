import { childOf, isCollection, isObject, type Json } from '../../base/json.ts';
import { stringify } from '../../yaml/write.ts';
import { fail } from '../build/fault.ts';
import { patternsBetween, refusePattern } from '../build/patterns.ts';
import { splitPath } from '../fields/field-spec.ts';
import { spellingOf, textOf, unquoted } from '../trace/spelling.ts';
import type { Spot } from '../trace/spot.ts';
import {
  child,
  isAbsent,
  items,
  made,
  mapChildren,
  mapMadeOf,
  type Traced,
} from '../trace/traced.ts';
import { withChild, withItems } from '../trace/traced.ts';

// Paths such as `spec.containers.[name=web].args.0`, as replacements and vars write them.

/** Matches `SmarterPathSplitter`: dots between square brackets do not split. */
export function splitFieldPath(path: string): string[] {
  const steps: string[] = [];
  const parts = splitPath(path, '.');
  for (let at = 0; at < parts.length; at++) {
    let step = parts[at] ?? '';
    if (step.startsWith('[') && !step.endsWith(']')) {
      while (at < parts.length - 1 && !step.endsWith(']')) step += `.${parts[++at]}`;
      if (!step.includes('=')) step = step.replace(/^[[\]]+|[[\]]+$/g, '');
    }
    steps.push(step);
  }
  return steps;
}

const isIndex = (step: string) => /^\+?\d+$/.test(step);
const isFilter = (step: string) => step.startsWith('[') && step.endsWith(']');

function filterOf(step: string): { key: string; wanted: string } | undefined {
  const equals = step.indexOf('=');
  return equals < 0
    ? undefined
    : { key: step.slice(1, equals), wanted: step.slice(equals + 1, -1) };
}

/** One step of `PathGetter`, which compares exactly and has no wildcard. */
function stepInto(node: Traced, step: string): Traced | undefined {
  if (!Array.isArray(node.value))
    return isIndex(step) || isFilter(step) || childOf(node.value, step) === undefined
      ? undefined
      : child(node, step);
  if (isIndex(step) || step === '-') return items(node).at(step === '-' ? -1 : Number(step));
  const filter = isFilter(step) ? filterOf(step) : undefined;
  return (
    filter &&
    items(node).find((item) => {
      const field = filter.key ? child(item, filter.key) : item;
      return field.value !== undefined && textOf(field) === filter.wanted;
    })
  );
}

export function lookUp(root: Traced, steps: readonly string[]): Traced | undefined {
  let node: Traced | undefined = root;
  for (const step of steps) if (step.trim()) node = node && stepInto(node, step.trim());
  return node;
}

/** A value as YAML, with its quotes, which is what a filter's pattern is looked for in. */
function writtenText(field: Traced): string {
  if (isCollection(field.value)) return stringify(field.value ?? null).trim();
  const { text, quoted } = spellingOf(field);
  return quoted ? `"${text}"` : text;
}

export interface PathChange {
  /** The path as the user wrote it. */
  by: Spot;
  creates: boolean;
  /** A field that was just created has no value. */
  change(field: Traced): Traced;
  /** For a path that goes on inside a scalar. */
  changeInside(field: Traced, steps: readonly string[]): Traced;
}

const searchPattern = patternsBetween('', '');

function blankFor(next: string | undefined, by: Spot): Traced {
  const blank: Json | undefined = !next ? undefined : isIndex(next) || isFilter(next) ? [] : {};
  return made(blank, by);
}

function changeItems(list: Traced, step: string, rest: readonly string[], how: PathChange): Traced {
  const all = items(list);
  const inside = (item: Traced) => changeMatches(item, rest, how);
  const appended = (item: Traced) =>
    list.value === null ? list : withItems(list, [...all, inside(item)]);
  if (step === '*') return mapChildren(list, inside);
  if (isIndex(step)) {
    const index = Number(step);
    if (index < all.length) return withChild(list, index, inside(child(list, index)));
    if (index === all.length && how.creates) return appended(blankFor(rest[0], how.by));
    return fail(how.by, `The list in this path has no item ${index}.`);
  }
  const { key, wanted } = filterOf(step) ?? fail(how.by, `Write ${step} as [name=value].`);
  const pattern = searchPattern(wanted) ?? refusePattern(how.by, wanted);
  const isWanted = (item: Traced) => {
    const field = key ? child(item, key) : item;
    return field.value !== undefined && pattern.test(writtenText(field));
  };
  if (all.some(isWanted) || !how.creates)
    return mapChildren(list, (item) =>
      !isWanted(item) ? item : key ? inside(item) : how.change(item),
    );
  return appended(
    key ? mapMadeOf(how.by, [[key, unquoted(wanted, how.by)]]) : unquoted(wanted, how.by),
  );
}

/** Changes every field that a path matches. Matches `PathMatcher`. */
export function changeMatches(
  node: Traced,
  [step, ...rest]: readonly string[],
  how: PathChange,
): Traced {
  if (step === undefined) return how.change(node);
  const needsList = step === '*' || isIndex(step) || isFilter(step);
  if (!isAbsent(node) && (needsList ? !Array.isArray(node.value) : !isObject(node.value)))
    fail(
      how.by,
      `This path needs a ${needsList ? 'list' : 'map'} for ${step}, and the object has none there.`,
    );
  if (needsList) return changeItems(node, step, rest, how);
  const field = child(node, step);
  if (field.value === undefined && !how.creates) return node;
  const isInside = rest.length > 0 && field.value !== undefined && !isCollection(field.value);
  const start = field.value === undefined ? blankFor(rest[0], how.by) : field;
  const next = isInside ? how.changeInside(field, rest) : changeMatches(start, rest, how);
  return next === field || node.value === null ? node : withChild(node, step, next);
}
