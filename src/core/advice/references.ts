import type { Finding } from '../base/finding.ts';
import { stringAt } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import type { Path } from '../base/path.ts';
import { nearest, quoted } from '../base/wording.ts';
import { dataKeysOf } from '../compose/names.ts';
import type { Reference } from '../schema/references.ts';
import { groupOf } from '../schema/table.ts';
import { advice, type Member, suggesting, titleOf } from './member.ts';
import type { Namespace, Namespaces } from './namespace.ts';

const keysHeld = memoByObject(
  ({ stored, written }: Member) => new Set(dataKeysOf(stored ?? written)),
);

/** Paths, from the reference's block, to the keys that it asks for. */
function keyPaths({ holder }: Reference): Path[] {
  return Array.isArray(holder.items) ? holder.items.map((_, i) => ['items', i, 'key']) : [['key']];
}

function missingKeys(reference: Reference, target: Member, found: Finding[]): void {
  const { kind, name, holder, path } = reference;
  if (holder.optional === true) return;
  for (const keyPath of keyPaths(reference)) {
    const key = stringAt(holder, keyPath);
    if (!key) continue;
    const keys = keysHeld(target);
    // An empty one is there for a controller or a deploy step to fill.
    if (keys.size === 0 || keys.has(key)) continue;
    const at = [...path, ...keyPath];
    const meant = nearest(key, keys);
    const message = `${kind} ${name} has no key ${quoted(key)}, so the pod will not start.`;
    found.push(advice('MissingKey', at, message, meant ? suggesting(at, meant) : {}));
  }
}

/** What is merely absent may exist in the cluster, so only a name that nearly matches is reported. */
export function brokenReferences(
  member: Member,
  home: Namespace,
  found: Finding[],
  namespaces: Namespaces,
): void {
  for (const reference of member.references) {
    const { kind, name } = reference;
    const elsewhere = kind === 'ClusterRole' ? '' : reference.namespace;
    const namespace = elsewhere === undefined ? home : namespaces(elsewhere);
    const [target, rival] = namespace.named(kind, name);
    const holdsKeys = kind === 'ConfigMap' || kind === 'Secret';
    if (target && !rival && holdsKeys) missingKeys(reference, target, found);

    const meant = target ? undefined : namespace.nearName(kind, name);
    if (!meant) continue;
    const path = [...reference.path, reference.nameKey];
    const message = `There is no ${kind} ${quoted(name)} here. Did you mean ${quoted(meant)}?`;
    found.push(advice('NearMiss', path, message, suggesting(path, meant)));
  }
}

export function duplicateObject(member: Member, namespace: Namespace, found: Finding[]): void {
  const namesakes = namespace.named(member.kind, member.name);
  if (namesakes[0] === member) return;
  const first = namesakes.find((other) => groupOf(other.apiVersion) === groupOf(member.apiVersion));
  if (first === member || member.name === '') return;
  const message = `${titleOf(member)} is defined more than once. Applied together, the last one wins.`;
  found.push(advice('DuplicateObject', ['metadata', 'name'], message));
}
