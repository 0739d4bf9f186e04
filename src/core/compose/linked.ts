import { dnsLabel } from '../base/formats.ts';
import type { Intent } from '../base/intent.ts';
import {
  childOf,
  deepEqual,
  isObject,
  itemsAt,
  type JsonObject,
  keysOf,
  stringAt,
  valueAt,
} from '../base/json.ts';
import { samePath, startsWith } from '../base/path.ts';
import { changeParameters } from '../generate/live.ts';
import { ownUpdates } from '../references/updates.ts';
import { applyIntents } from '../yaml/edit.ts';
import { freeName } from './names.ts';
import { inTemplate, mountPaths, volumeNames } from './pod-places.ts';
import { selectorPath, workloadKindOf } from '../schema/kinds.ts';

/* Values that must agree. Each function gives the changes that accompany one edit. */

const NAME = ['metadata', 'name'];
const LABELS = ['metadata', 'labels'];

/** Probes, mounts, variables and selectors follow what they name in their own object. */
export const followOwnNames = (intent: Intent, object: JsonObject) => ownUpdates(object, [intent]);

const withOwnNames = (intent: Intent, object: JsonObject, others: Intent[]) => [
  ...others,
  ...ownUpdates(object, [intent, ...others]),
];

/**
 * The selector and the object's own labels follow the pod's: entirely if they are the same, and
 * otherwise in the entries that they share.
 */
export function followPodLabels(intent: Intent, object: JsonObject): Intent[] {
  const source = inTemplate(object, ...LABELS);
  const key = intent.path[source.length];
  if (!startsWith(intent.path, source) || key === undefined) return [];
  const kind = workloadKindOf(object);
  const selector = kind && selectorPath(kind);
  const labels = valueAt(object, source);
  // The workload that runs in each subset has labels and a selector too.
  const held = kind?.subsets ? kind.template.slice(0, -2) : undefined;
  const inner = held
    ? [
        [...held, ...LABELS],
        [...held, 'spec', 'selector', 'matchLabels'],
      ]
    : [];
  const copied = [selector, LABELS, ...inner].flatMap((copy): Intent[] => {
    if (!copy || samePath(copy, source)) return [];
    const written = valueAt(object, copy);
    const isShared =
      childOf(written, key) !== undefined && childOf(written, key) === childOf(labels, key);
    const isSame = deepEqual(written, labels) && (written !== undefined || copy === selector);
    const isTaken = intent.op === 'rename' && childOf(written, intent.key) !== undefined;
    return (isShared || isSame) && !isTaken ? [{ ...intent, path: [...copy, key] }] : [];
  });
  return withOwnNames(intent, object, copied);
}

/** The names that `newObject` and `copyOf` give. */
const DRAFT_NAME = /^(app|task)$|-\d+$/;

/** Gives some of the pod's labels a value, and their copies with them. */
export function relabel(object: JsonObject, keys: readonly string[], value: string): Intent[] {
  return keys.reduce<Intent[]>((earlier, key) => {
    const label: Intent = { op: 'set', path: inTemplate(object, ...LABELS, key), value };
    return [...earlier, label, ...followPodLabels(label, applyIntents(object, earlier))];
  }, []);
}

export function labelsEqualTo(object: JsonObject, value: string): string[] {
  const labels = valueAt(object, inTemplate(object, ...LABELS));
  return keysOf(labels).filter((key) => childOf(labels, key) === value);
}

/** As in the generators, the name is also the container's and the `run` label's, unless they differ. */
export function followName(intent: Intent, object: JsonObject): Intent[] {
  if (intent.op !== 'set' || typeof intent.value !== 'string') return [];
  // An object's name may have dots, and a container's may not.
  if (dnsLabel(intent.value) !== undefined) return [];
  const old = stringAt(object, NAME) ?? '';
  // A workload that was just added or copied is named in its labels too.
  const keys = DRAFT_NAME.test(old) ? labelsEqualTo(object, old) : [];
  const container = inTemplate(object, 'spec', 'containers', 0, 'name');
  const intents: Intent[] =
    keys.length > 0
      ? [...relabel(object, keys, intent.value), { ...intent, path: container }]
      : (changeParameters(object, { name: intent.value }).intents ?? []);
  const isCopy = ({ path }: Intent) => stringAt(object, path) === old && !samePath(path, NAME);
  return withOwnNames(intent, object, intents.filter(isCopy));
}

/** Mounts take their volume's new name, and go when it goes. Claim templates count as volumes. */
export function followVolume(intent: Intent, object: JsonObject): Intent[] {
  const depth = intent.path.findIndex((key) => typeof key === 'number') + 1;
  const item = intent.path.slice(0, depth);
  const namePath = item.at(-2) === 'volumes' ? [...item, 'name'] : [...item, ...NAME];
  const name = stringAt(object, namePath);
  if (intent.op !== 'remove' || !samePath(intent.path, item)) return followOwnNames(intent, object);
  // Where two volumes have the name, the mounts stay with the other.
  if (name === undefined || volumeNames(applyIntents(object, [intent])).includes(name)) return [];
  return [...mountPaths(object, name), ...mountPaths(object, name, 'volumeDevices')]
    .toReversed()
    .map((path) => ({ op: 'remove', path, keep: path.length - 2 }));
}

/** A Service with several ports must name each, so a second port gives the first a name. */
export function followNewServicePort(intent: Intent, object: JsonObject): Intent[] {
  const ports = itemsAt(object, ['spec', 'ports']);
  const [only] = ports;
  if (intent.op !== 'insert' || ports.length !== 1 || !isObject(only) || only.name) return [];
  const wanted = typeof only.port === 'number' ? `port-${only.port}` : 'port';
  const value = freeName(wanted, [childOf(intent.value, 'name')]);
  return [{ op: 'set', path: ['spec', 'ports', 0, 'name'], value }];
}
