// The edits that bring a reference back to the object that it meant.
import type { Intent } from '../base/intent.ts';
import { type Json, type JsonObject, own } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { type Labels, satisfies } from '../base/selectors.ts';
import { applyIntents } from '../yaml/edit.ts';
import { findStranded, formerNames, type Stranded } from './former-names.ts';
import { asWritten, type Member, partNamed, podLabels } from './member.ts';
import { ReferenceIndex } from './reference-index.ts';
import {
  labelPath,
  type ObjectReference,
  type PartName,
  type PartReference,
  type PodsReference,
  respelled,
} from './reference.ts';

const set = (path: Path, value: Json): Intent => ({ op: 'set', path, value });

/** A block that states a kind or a namespace can follow an object to another. */
function toObject(reference: ObjectReference, meant: Member) {
  const { path, holder, kind, group, name, namespace } = reference;
  const beside = (key: 'apiVersion' | 'kind' | 'namespace') =>
    holder[key] === meant[key] ? [] : [set(path.with(-1, key), meant[key])];
  const isOtherKind = kind !== meant.kind || group !== meant.group;
  const isElsewhere = namespace !== meant.namespace;
  if (!meant.name || (isOtherKind && !holder.apiVersion) || (isElsewhere && !holder.namespace))
    return [];
  return [
    ...(isOtherKind ? [...beside('apiVersion'), ...beside('kind')] : []),
    ...(isElsewhere ? beside('namespace') : []),
    ...(name === meant.name ? [] : [set(path, respelled(reference, meant.name))]),
  ];
}

/** Each label takes its new value or its new key. One that is gone goes, unless that selects all. */
function toPods(reference: PodsReference, had: Labels, has: Labels): Intent[] {
  const { matchLabels = {}, matchExpressions = [] } = reference.selector;
  const newKeyOf = (key: string) =>
    Object.keys(has).find((other) => own(had, other) === undefined && has[other] === own(had, key));
  const inLabels = Object.entries(matchLabels).flatMap(([key, wanted]): Intent[] => {
    const [at, value] = [labelPath(reference, key), own(has, key)];
    if (value !== undefined) return value === wanted ? [] : [set(at, value)];
    const newKey = newKeyOf(key);
    return [newKey ? { op: 'rename', path: at, key: newKey } : { op: 'remove', path: at }];
  });
  const removals = inLabels.filter(({ op }) => op === 'remove').length;
  if (removals > 0 && removals === Object.keys(matchLabels).length) return [];
  const inExpressions = matchExpressions.flatMap((rule, index): Intent[] => {
    const [at, value] = [[...reference.path, 'matchExpressions', index], own(has, rule.key)];
    if (satisfies(value, rule)) return [];
    const newKey = value === undefined && newKeyOf(rule.key);
    if (newKey) return [set([...at, 'key'], newKey)];
    const position = rule.values?.indexOf(own(had, rule.key) ?? '') ?? -1;
    return value === undefined || position < 0 ? [] : [set([...at, 'values', position], value)];
  });
  return [...inLabels, ...inExpressions];
}

/** Where other pods keep the old port, a policy can list both, and a Service go by their number. */
function toPart(reference: PartReference, stranded: Stranded, meant: Member): Intent[] {
  const { path, holder, name } = reference;
  const { former, others } = stranded;
  const { now = '' } = former;
  if (!partNamed(meant, reference, now)) return [];
  if (others.length === 0) return [set(path, now)];
  if (path.at(-1) === 'port') {
    const next = [...path.slice(0, -2), Number(path.at(-2)) + 1];
    return [{ op: 'insert', path: next, value: { ...holder, port: now } }];
  }
  const numberIn = (member: Member, port: PartName) =>
    partNamed(member, reference, port)?.holder.containerPort;
  const number = numberIn(meant, now);
  return number && others.every((one) => numberIn(one, name) === number) ? [set(path, number)] : [];
}

/** Empty where no edit to the reference would do. */
export function updateFor(stranded: Stranded): Intent[] {
  const { reference, former, meant } = stranded;
  if (!meant) return [];
  if (reference.to === 'object') return toObject(reference, meant);
  if (reference.to !== 'pods') return toPart(reference, stranded, meant);
  if (former.was !== meant.namespace) return [];
  return toPods(reference, former.labels ?? {}, podLabels(meant));
}

/** What must accompany an edit, for the object's references to itself to hold. */
export function ownUpdates(object: JsonObject, intents: readonly Intent[]): Intent[] {
  const after = asWritten(applyIntents(object, intents));
  const formers = formerNames(asWritten(object), after);
  return findStranded(new ReferenceIndex([after]), formers)(after).flatMap(updateFor);
}
