import type { Intent } from '../base/intent.ts';
import { type JsonObject, keysOf, stringOf } from '../base/json.ts';
import { asWritten } from '../references/member.ts';
import { indexOf } from '../references/reference-index.ts';
import { metadataBeside, stableLabels } from './companions.ts';
import { labelsEqualTo, relabel } from './linked.ts';
import { nameOf } from './names.ts';

/** Enough of its pods' labels for neither its own selector nor a Service to match a copy too. */
function distinguishingLabels(object: JsonObject, existing: readonly JsonObject[]): string[] {
  const member = asWritten(object);
  if (!member.pod) return [];
  const ofServices = indexOf(existing)
    .usesOf(member, 'Service')
    .map(({ reference }) =>
      Object.keys((reference.to === 'pods' && reference.selector.matchLabels) || {}),
    );
  const keys = labelsEqualTo(object, member.name);
  for (const asked of [...ofServices, keysOf(stableLabels(object))])
    if (asked[0] !== undefined && !asked.some((key) => keys.includes(key))) keys.push(asked[0]);
  return keys;
}

/** What makes a copy of an object one of its own. */
export function copyOf(object: JsonObject, existing: readonly JsonObject[]): Intent[] {
  const { name } = metadataBeside(object, stringOf(object.kind), nameOf(object), existing);
  const label = name.slice(-63).replace(/^[-.]+/, '');
  return [
    { op: 'set', path: ['metadata', 'name'], value: name },
    ...relabel(object, distinguishingLabels(object, existing), label),
  ];
}
