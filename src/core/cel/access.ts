import { quoted } from '../base/wording.ts';
import { Undecided } from '../base/go/budget.ts';
import { childSchema, isResourceField } from '../schema/openapi/schema.ts';
import { keyOf } from './compare.ts';
import { fail, isBox, mismatch, optional, readable, Struct, type Value } from './value.ts';

const ESCAPES: Record<string, string> = { underscores: '__', dot: '.', dash: '-', slash: '/' };

export const RESERVED =
  /^(?:as|break|const|continue|else|false|for|function|if|import|in|let|loop|namespace|null|package|return|true|var|void|while)$/;

/** How a rule spells a field. */
export function escapeField(name: string): string {
  if (RESERVED.test(name)) return `__${name}__`;
  const wordFor = (sign: string) => Object.keys(ESCAPES).find((word) => ESCAPES[word] === sign);
  return name.replace(/__|[./-]/g, (sign) => `__${wordFor(sign)}__`);
}

/** The field that a rule means by `a__dash__b` or `__namespace__`. */
export function unescapeField(name: string): string {
  const reserved = /^__(?!(?:underscores|dot|dash|slash)__)([a-z]+)__$/.exec(name)?.[1];
  return (
    reserved ??
    name.replace(/__(underscores|dot|dash|slash)__/g, (_, word: string) => ESCAPES[word] ?? '')
  );
}

/** Every resource has these, whether or not its schema says so. */
const isImplied = (field: string) =>
  isResourceField(field) || field === 'name' || field === 'generateName';

/** Gives undefined for what is not there. */
export type Lookup = (holder: Value) => Value | undefined;

export function fieldLookup(name: string): Lookup {
  const field = unescapeField(name);
  return (holder) => {
    if (!(holder instanceof Struct)) return itemOf(holder, name);
    const value = holder.get(field);
    if (value === undefined && !childSchema(holder.schema, field) && !isImplied(field))
      throw new Undecided(`it reads ${quoted(field)}, which the schema does not have`);
    return value;
  };
}

export function itemOf(holder: Value, index: Value): Value | undefined {
  const key = keyOf(index);
  if (holder instanceof Map) return holder.get(key);
  if (Array.isArray(holder) && typeof key === 'bigint') return holder[Number(key)];
  return mismatch('looking up', holder, index);
}

/** Asking whether null or a scalar has a part is no error. */
const partIfAny = (holder: Value | undefined, lookup: Lookup) =>
  holder instanceof Map || Array.isArray(holder) ? readable(lookup(holder)) : undefined;

/** One step of `a.b` or `a[b]`. From the first `?` on, a chain of steps gives an optional. */
export function step(holder: Value, lookup: Lookup, key: Value, isOptional: boolean): Value {
  if (isBox(holder, 'optional')) return optional(partIfAny(holder.content, lookup));
  if (isOptional) return optional(partIfAny(holder, lookup));
  const value = readable(lookup(holder));
  if (value !== undefined) return value;
  return fail(typeof key === 'string' ? `${quoted(key)} is not set` : 'an item is not there');
}

export function isPresent(holder: Value, lookup: Lookup): boolean {
  const inner = isBox(holder, 'optional') ? holder.content : holder;
  return partIfAny(inner, lookup) !== undefined;
}
