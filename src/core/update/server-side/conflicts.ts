import { groupBy, sortedByText } from '../../base/collections.ts';
import { type Finding, findingAt, type Fix } from '../../base/finding.ts';
import { deepEqual, fingerprint, isEmpty, type Json, type JsonObject } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import { quoted } from '../../base/wording.ts';
import type { FieldSet } from './field-set.ts';
import { keyValues, type Layout, type Part, partsOf } from './layout.ts';
import type { Habits, Manager } from './managers.ts';

/** A place that gets a new value. */
export interface Overwritten {
  path: Path;
  /** The server's name for it. */
  field: string;
  before: Json | undefined;
}

function stepOf({ key, value }: Part, { keys }: Layout): string {
  if (!keys) return `.${key}`;
  if (isEmpty(keys)) return `[=${fingerprint(value)}]`;
  const pairs = sortedByText(Object.entries(keyValues(value, keys)), ([name]) => name);
  return `[${pairs.map(([name, one]) => `${name}=${fingerprint(one)}`).join(',')}]`;
}

/** The places of a set that an update adds or changes. Removing one is no conflict. */
export function overwritten(live: JsonObject, next: Json, root: Layout, owned: FieldSet) {
  const found: Overwritten[] = [];
  function visit(place: Overwritten, after: Json, layout: Layout, set: FieldSet): void {
    const { before, path, field } = place;
    const [old, parts] = [partsOf(before, layout), partsOf(after, layout)];
    const isBlock = parts ? parts.length + (old?.length ?? 0) > 0 : after === null && old?.length;
    const isChanged = before === undefined || (!isBlock && !deepEqual(before, after));
    if (isChanged && set.isMember) found.push(place);
    const byId = groupBy(old ?? [], ({ id }) => id);
    for (const [id, [part, isStillRepeated]] of groupBy(parts ?? [], (one) => one.id)) {
      const inner = set.children.get(id);
      if (!part || !inner || isStillRepeated) continue;
      const [namesake, repeat] = byId.get(id) ?? [];
      const child = {
        path: [...path, part.key],
        field: field + stepOf(part, layout),
        before: repeat ? undefined : namesake?.value,
      };
      visit(child, part.value, part.layout, inner);
    }
  }
  visit({ path: [], field: '', before: live }, next, root, owned);
  return found;
}

/** The value is left out of the message, as it may be a secret. */
export function explainConflict(
  { path, field, before }: Overwritten,
  { name, subresource }: Manager,
  { title, forces }: Habits,
): Finding {
  const owner = `${quoted(name)}${subresource && `, through ${subresource},`}`;
  const fixes: Fix[] = [
    { title: 'Leave it to its owner', safe: false, intents: [{ op: 'remove', path }] },
  ];
  if (before !== undefined) {
    const intents = [{ op: 'set', path, value: before } as const];
    fixes.push({ title: 'Use the cluster’s value', safe: false, intents });
  }
  if (forces) {
    const message = `${owner} has set this to something else, and ${title} will overwrite it. If that manager should decide, remove the field.`;
    return findingAt('advice', 'FieldTakenOver', path, message, { fixes: fixes.slice(0, 1) });
  }
  const message = `${owner} owns this field and has set it to something else. Remove it here, use the cluster’s value, or take it over with --force-conflicts.`;
  return { ...findingAt('error', 'FieldManagerConflict', path, message, { fixes }), field };
}
