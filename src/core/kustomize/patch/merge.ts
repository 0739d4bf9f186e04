import { childOf, isObject, type Json, keysOf, own } from '../../base/json.ts';
import { fail } from '../build/fault.ts';
import { replacing, textOf } from '../trace/spelling.ts';
import { child, isAbsent, made, type Traced, withFields } from '../trace/traced.ts';
import { DIRECTIVE, directiveOf } from './directive.ts';
import { type ListRules, type RulesByKind, rulesFor } from './list-rules.ts';
import { isTidyList, mergeItems } from './merge-items.ts';

const formOf = (value: Json | undefined) =>
  Array.isArray(value) ? 'a list' : isObject(value) ? 'a map' : 'a single value';

/**
 * The strategic merge of kustomize, which is not the server's: it tidies even what the patch does
 * not mention, and puts the items that it does mention first. Matches `merge2.Merge`.
 */
export class Merger {
  private readonly byKind: RulesByKind;
  readonly spend: (steps: number) => void;

  constructor(byKind: RulesByKind, spend: (steps: number) => void = () => {}) {
    this.byKind = byKind;
    this.spend = spend;
  }

  /** Either may be absent, and so may the result. */
  merge(old: Traced, patch: Traced, known?: ListRules): Traced {
    const rules = known ?? rulesFor(this.byKind, old.value) ?? rulesFor(this.byKind, patch.value);
    if (patch.value === undefined && this.isTidy(old.value, rules)) return old;
    // A null that is spelled out stays, but a key with nothing after it goes.
    if (old.value === null && patch.value === undefined)
      return textOf(old) ? old : made(undefined, old.by);
    if (patch.value === null) return made(undefined, patch.by, old === patch ? undefined : old);
    const { value } = isAbsent(old) ? patch : old;
    if (!isAbsent(old) && patch.value !== undefined && formOf(value) !== formOf(patch.value))
      fail(
        patch.by,
        `The object has ${formOf(value)} here, and this patch has ${formOf(patch.value)}.`,
      );
    if (isObject(value)) return this.maps(old, patch, rules);
    if (Array.isArray(value) && rules?.keys) return mergeItems(this, old, patch, rules);
    return patch.value === undefined || old === patch ? old : replacing(old, patch);
  }

  private maps(old: Traced, patch: Traced, rules: ListRules | undefined): Traced {
    const directive = directiveOf(patch);
    if (directive === 'delete') return made(undefined, patch.by, old);
    const hasDirective = childOf(patch.value, DIRECTIVE) !== undefined;
    const wanted = hasDirective
      ? withFields(patch, [[DIRECTIVE, made(undefined, patch.by)]])
      : patch;
    const isNew = isAbsent(old) || directive === 'replace' || old === patch;
    const start = isNew ? wanted : old;
    const changed: [string, Traced][] = [];
    for (const key of new Set([...keysOf(start.value), ...keysOf(wanted.value)])) {
      this.spend(1);
      const [field, inner] = [child(start, key), rules?.of(key)];
      const next = this.merge(field, isNew ? field : child(wanted, key), inner);
      if (next !== field) changed.push([key, next]);
    }
    const merged = changed.length > 0 ? withFields(start, changed) : start;
    if (patch.value === undefined || old === patch) return merged;
    return isNew
      ? replacing(old, merged)
      : { ...merged, patchedBy: [patch.by, ...(old.patchedBy ?? [])] };
  }

  /** Whether merging nothing into a value leaves it as it is. */
  isTidy(value: Json | undefined, known: ListRules | undefined): boolean {
    if (typeof value !== 'object') return true;
    if (value === null) return false;
    this.spend(1);
    if (Array.isArray(value)) {
      const inner = known?.keys && known.of('[]');
      return (
        !known?.keys ||
        (isTidyList(value, known.keys) && value.every((item) => this.isTidy(item, inner)))
      );
    }
    const rules = known ?? rulesFor(this.byKind, value);
    for (const key in value) {
      const field = own(value, key);
      if (typeof field === 'object' && !this.isTidy(field, rules?.of(key))) return false;
    }
    return true;
  }
}
