import { type Finding, findingAt } from '../../base/finding.ts';
import { isEmpty, isObject, type Json, type JsonObject } from '../../base/json.ts';
import type { Key } from '../../base/path.ts';
import { listOf } from '../../base/wording.ts';
import { itemId, keyValues, type Layout, UNTYPED } from './layout.ts';

/** The items that server-side apply cannot tell apart. It refuses them in a new object too. */
export function listFaults(manifest: JsonObject, root: Layout): Finding[] {
  const findings: Finding[] = [];
  const path: Key[] = [];

  function checkItems(items: Json[], keys: JsonObject): void {
    const names = Object.keys(keys);
    const seen = new Set<string>();
    for (const [index, item] of items.entries()) {
      const at = [...path, index];
      const id = itemId(item, keys);
      const fixes = [
        { title: 'Remove this item', safe: false, intents: [{ op: 'remove', path: at } as const] },
      ];
      if (item === null) {
        const message = 'Server-side apply refuses an empty item here. Fill it in or remove it.';
        findings.push(findingAt('error', 'MissingListKey', at, message, { fixes }));
      } else if (names.length === 0 && typeof item === 'object') {
        const message = 'This list is a set, in which server-side apply takes no maps or lists.';
        findings.push(findingAt('error', 'CannotApply', at, message));
      } else if (isObject(item) && names.length > 0 && isEmpty(keyValues(item, keys))) {
        const message = `Server-side apply tells these items apart by ${listOf(names, 'and')}. Give this one a value for that.`;
        findings.push(findingAt('error', 'MissingListKey', at, message));
      } else if (seen.has(id)) {
        const same = names.length > 0 ? `has the same ${listOf(names, 'and')}` : 'is the same';
        const message = `An earlier item ${same}, which server-side apply refuses. Change or remove one of them.`;
        const key = names.filter((name) => isObject(item) && name in item).slice(0, 1);
        findings.push(findingAt('error', 'RepeatedListKey', [...at, ...key], message, { fixes }));
      }
      seen.add(id);
    }
  }

  function visit(value: Json[] | JsonObject, layout: Layout): void {
    if (layout === UNTYPED) return;
    if (Array.isArray(value) && layout.keys) checkItems(value, layout.keys);
    for (const [key, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      if (typeof child !== 'object' || child === null) continue;
      path.push(key);
      visit(child, layout.child(key));
      path.pop();
    }
  }

  visit(manifest, root);
  return findings;
}
