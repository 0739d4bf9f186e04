import { sum } from '../../base/collections.ts';
import { type Finding, findingAt } from '../../base/finding.ts';
import { goJson } from '../../base/go/json.ts';
import {
  isObject,
  type Json,
  type JsonObject,
  mapOf,
  stringAt,
  stringOf,
  valueAt,
} from '../../base/json.ts';
import { byteLength } from '../../base/text.ts';
import type { Kind } from '../../rules/plugin.ts';
import { namespaceIn } from '../../schema/identity.ts';
import type { Applier } from '../applier.ts';
import { type Applied, placing } from '../apply.ts';
import { isLive, LAST_APPLIED, lastAppliedOf, MOST_ANNOTATION_BYTES } from '../last-applied.ts';
import { without } from '../without.ts';
import type { ItemIds } from '../written-path.ts';
import { explainConflict, overwritten } from './conflicts.ts';
import { fieldsAt, fieldsOf, union } from './field-set.ts';
import { itemId, type Layout, layoutOf } from './layout.ts';
import { listFaults } from './list-faults.ts';
import { HABITS, type Habits, type Manager, managersOf } from './managers.ts';
import { merge, prune } from './merge.ts';

export interface Application {
  written: JsonObject;
  kind: Kind;
  applier: Applier;
  /** On an update: the baseline, and what the cluster holds for it. */
  baseline?: JsonObject;
  old?: JsonObject;
  /** Whether the server would store an object in place of the baseline. */
  accepts: (object: JsonObject) => boolean;
}

const ANNOTATIONS = ['metadata', 'annotations'];
const MANAGED_FIELDS = ['metadata', 'managedFields'];
const LAST_APPLIED_IDS = [...ANNOTATIONS, LAST_APPLIED].map((key) => `f:${key}`);

const withMetadata = (object: JsonObject, more: JsonObject): JsonObject => ({
  ...object,
  metadata: { ...mapOf(object.metadata), ...more },
});

function metadataFaults({ metadata }: JsonObject, isNew: boolean): Finding[] {
  const { name, generateName, uid, managedFields } = mapOf(metadata);
  const refuse = (key: string, message: string) => {
    const path = ['metadata', key];
    const intents = [{ op: 'remove', path } as const];
    const fixes =
      key === 'generateName' ? undefined : [{ title: 'Remove it', safe: true, intents }];
    return findingAt('error', 'CannotApply', path, message, { onKey: true, fixes });
  };
  return [
    !name &&
      generateName &&
      refuse('generateName', 'Server-side apply needs a name. Give one, or use kubectl create.'),
    isNew &&
      uid &&
      refuse(
        'uid',
        'With a uid, server-side apply only updates the object that has it. Remove it, or give that object as the baseline.',
      ),
    managedFields &&
      refuse(
        'managedFields',
        'Server-side apply refuses a manifest with managedFields. Remove them.',
      ),
  ].flatMap((finding) => finding || []);
}

/** The manifest as its applier sends it, with the labels and annotations that it added last time too. */
function asSent(written: JsonObject, live: JsonObject, kind: Kind, { stamps }: Habits) {
  if (!isObject(written.metadata)) return written;
  const namespace = namespaceIn(live);
  const added: JsonObject = kind.namespaced ? { namespace } : {};
  for (const key of ['labels', 'annotations']) {
    const held = Object.entries(mapOf(valueAt(live, ['metadata', key])));
    const stamped = held.filter(([name]) => stamps?.test(name));
    const own = written.metadata[key] ?? {};
    if (stamped.length > 0 && isObject(own))
      added[key] = { ...Object.fromEntries(stamped), ...own };
  }
  return withMetadata(written, added);
}

/** The server keeps kubectl's copy of the manifest current, where there is one and it fits. */
function withCurrentCopy(merged: JsonObject, sent: JsonObject): JsonObject {
  const path = [...ANNOTATIONS, LAST_APPLIED];
  if (!stringAt(merged, path)) return merged;
  const copy = `${goJson(without(sent, [path]))}\n`;
  const annotations = { ...mapOf(valueAt(merged, ANNOTATIONS)), [LAST_APPLIED]: copy };
  const bytes = sum(Object.entries(annotations), ([key, text]) => byteLength(key + stringOf(text)));
  return bytes > MOST_ANNOTATION_BYTES
    ? without(merged, [path])
    : withMetadata(merged, { annotations });
}

/** kubectl may take what it applied from the client side, as long as nobody has changed it since. */
function keptFromClientSide(live: JsonObject, layout: Layout): (field: string) => boolean {
  const last = lastAppliedOf(live);
  if (!last || last.apiVersion !== live.apiVersion) return () => false;
  const fields = fieldsOf(last, layout);
  const [all, changed] = [{}, live].map(
    (other) => new Set(overwritten(other, last, layout, fields).map(({ field }) => field)),
  );
  return (field) => all?.has(field) === true && !changed?.has(field);
}

function byListKeys(layout: Layout): ItemIds {
  const { keys } = layout;
  return {
    idOf: keys && ((item) => itemId(item, keys)),
    child: (key) => byListKeys(layout.child(key)),
  };
}

const UNKNOWN_MANAGERS = findingAt(
  'unchecked',
  'BaselineManagers',
  ['metadata', 'name'],
  'The baseline does not say who owns its fields, so this change may conflict. Get it again with kubectl get --show-managed-fields.',
);

const TAKEOVER_REFUSED = findingAt(
  'advice',
  'TakeoverRefused',
  ['metadata', 'name'],
  'The fields that client-side apply set and this manifest leaves out stay, as the server refuses to remove them. Write them out, or the next apply will fail.',
);

/** The fields of the applier, and the other managers. Without `managedFields`, the last applied manifest stands for the former. */
function ownersOf(baseline: JsonObject, written: JsonObject, layout: Layout, habits: Habits) {
  const managers = managersOf(baseline);
  const sharing = stringAt(written, [...ANNOTATIONS, 'kustomize.toolkit.fluxcd.io/ssa']);
  const adopts = sharing?.toLowerCase() === 'merge' ? undefined : habits.adopts;
  const isOurs = ({ name, hasApplied, subresource }: Manager) =>
    !subresource && ((hasApplied && name === habits.manager) || adopts?.test(name));
  const last = managers.length === 0 ? lastAppliedOf(baseline) : undefined;
  return {
    ours: last ? fieldsOf(last, layout) : union(managers.filter(isOurs).map((one) => one.fields)),
    others: managers.filter((one) => !isOurs(one)),
    areKnown: managers.length > 0 || !isLive(baseline),
  };
}

const isClientSide = ({ hasApplied, subresource, fields }: Manager) =>
  !hasApplied && !subresource && fieldsAt(fields, LAST_APPLIED_IDS) !== undefined;

function update(application: Application, baseline: JsonObject, old: JsonObject, layout: Layout) {
  const { written, kind, applier, accepts } = application;
  const habits = HABITS[applier];
  const isKubectl = applier === 'kubectl';
  const live = without(isLive(baseline) ? baseline : old, [MANAGED_FIELDS]);
  const sent = asSent(written, live, kind, habits);
  const { ours, others, areKnown } = ownersOf(baseline, written, layout, habits);
  const fields = fieldsOf(sent, layout);
  const ownedWith = (managers: Manager[]) => union([fields, ...managers.map((one) => one.fields)]);
  const finished = (object: Json) =>
    isKubectl ? withCurrentCopy(mapOf(object), sent) : mapOf(object);
  const next = prune(merge(live, sent, layout), layout, ours, ownedWith(others));

  const mayTake = isKubectl && others.length > 0 ? keptFromClientSide(live, layout) : undefined;
  const findings = others.flatMap((manager) =>
    overwritten(live, next, layout, manager.fields)
      // An apply to the object itself never reaches a status that has a subresource.
      .filter(({ path }) => path[0] !== 'status' || manager.subresource !== 'status')
      .filter(({ field }) => !mayTake?.(field))
      .map((place) => explainConflict(place, manager, habits)),
  );
  if (!areKnown && !habits.forces && overwritten(live, next, layout, fieldsOf(live, layout)).length)
    findings.push(UNKNOWN_MANAGERS);

  const merged = finished(next);
  const clientSide = isKubectl ? others.filter(isClientSide) : [];
  if (clientSide.length === 0 || findings.length > 0 || !accepts(merged))
    return { merged, findings };
  // kubectl then makes the fields of client-side apply its own, and applies once more.
  const copy = fieldsOf({ metadata: { annotations: { [LAST_APPLIED]: '' } } }, layout);
  const adopted = ownedWith(clientSide);
  const owned = union([copy, ownedWith(others.filter((one) => !isClientSide(one)))]);
  const again = finished(prune(merge(next, sent, layout), layout, adopted, owned));
  return accepts(again) ? { merged: again, findings } : { merged, findings: [TAKEOVER_REFUSED] };
}

/** Server-side apply of a manifest, over a baseline or as a new object. */
export function serverSideApply(application: Application): Applied {
  const { written, kind, applier, baseline, old } = application;
  const layout = layoutOf(kind);
  const faults = [...metadataFaults(written, !baseline), ...listFaults(written, layout)];
  if (!baseline || !old) {
    const sent = applier === 'kubectl' && asSent(written, written, kind, HABITS.kubectl);
    const merged = sent ? withCurrentCopy(written, sent) : written;
    return { merged, explain: (findings) => [...faults, ...findings] };
  }
  const { merged, findings: own } = update(application, baseline, old, layout);
  const place = placing({ merged, written, ids: byListKeys(layout), by: 'server-side apply' });
  return { merged, explain: (findings) => [...faults, ...[...own, ...findings].map(place)] };
}
