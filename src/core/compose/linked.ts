import { dnsLabel } from '../base/formats.ts';
import type { Intent } from '../base/intent.ts';
import {
  childOf,
  deepEqual,
  isObject,
  itemsAt,
  type JsonObject,
  stringAt,
  valueAt,
} from '../base/json.ts';
import { samePath, startsWith, type Path } from '../base/path.ts';
import { changeParameters } from '../generate/live.ts';
import { freeName } from './names.ts';
import { inTemplate, mountPaths, portUses, volumeNames, volumeUses } from './pod-places.ts';
import { selectorPath, workloadKindOf } from './workloads.ts';

/* Values that must agree. Each function gives the changes that accompany one edit. */

const NAME = ['metadata', 'name'];
const LABELS = ['metadata', 'labels'];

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
  // The workload that a UnitedDeployment holds has labels and a selector too.
  const held = kind?.holds ? kind.template.slice(0, -2) : undefined;
  const inner = held
    ? [
        [...held, ...LABELS],
        [...held, 'spec', 'selector', 'matchLabels'],
      ]
    : [];
  return [selector, LABELS, ...inner].flatMap((copy): Intent[] => {
    if (!copy || samePath(copy, source)) return [];
    const written = valueAt(object, copy);
    const isShared =
      childOf(written, key) !== undefined && childOf(written, key) === childOf(labels, key);
    const isSame = deepEqual(written, labels) && (written !== undefined || copy === selector);
    const isTaken = intent.op === 'rename' && childOf(written, intent.key) !== undefined;
    return (isShared || isSame) && !isTaken ? [{ ...intent, path: [...copy, key] }] : [];
  });
}

/** The names that `newObject` gives. */
const DRAFT_NAME = /^(app|task)(-\d+)?$/;

/** A workload that was just added is named in its `app` label and its container too. */
function renameDraft(object: JsonObject, value: string): Intent[] {
  const label: Intent = { op: 'set', path: inTemplate(object, ...LABELS, 'app'), value };
  const container = inTemplate(object, 'spec', 'containers', 0, 'name');
  return [label, ...followPodLabels(label, object), { op: 'set', path: container, value }];
}

/** As in the generators, the name is also the container's and the `run` label's, unless they differ. */
export function followName(intent: Intent, object: JsonObject): Intent[] {
  if (intent.op !== 'set' || typeof intent.value !== 'string') return [];
  // An object's name may have dots, and a container's may not.
  if (dnsLabel(intent.value) !== undefined) return [];
  const old = stringAt(object, NAME) ?? '';
  const isDraft = DRAFT_NAME.test(old) && stringAt(object, [...LABELS, 'app']) === old;
  const intents = isDraft
    ? renameDraft(object, intent.value)
    : (changeParameters(object, { name: intent.value }).intents ?? []);
  return intents.filter(({ path }) => stringAt(object, path) === old && !samePath(path, NAME));
}

/** Gives the value that an edit sets to each of the places that hold the one it replaces. */
function repeated(intent: Intent, object: JsonObject, places: Path[]): Intent[] {
  const old = stringAt(object, intent.path);
  if (intent.op !== 'set' || old === undefined) return [];
  return places
    .filter((path) => valueAt(object, path) === old)
    .map((path) => ({ ...intent, path }));
}

/** Mounts take their volume's new name, and go when it goes. Claim templates count as volumes. */
export function followVolume(intent: Intent, object: JsonObject): Intent[] {
  const depth = intent.path.findIndex((key) => typeof key === 'number') + 1;
  const item = intent.path.slice(0, depth);
  const namePath = item.at(-2) === 'volumes' ? [...item, 'name'] : [...item, ...NAME];
  const name = stringAt(object, namePath);
  // Where two volumes have the name, the mounts stay with the other.
  if (name === undefined || volumeNames(object).filter((one) => one === name).length > 1) return [];
  if (samePath(intent.path, namePath)) return repeated(intent, object, volumeUses(object));
  if (intent.op !== 'remove' || !samePath(intent.path, item)) return [];
  return [...mountPaths(object, name), ...mountPaths(object, name, 'volumeDevices')]
    .toReversed()
    .map((path) => ({ op: 'remove', path, keep: path.length - 2 }));
}

/** A container's probes and hooks take its port's new name. */
export function followPortName(intent: Intent, object: JsonObject): Intent[] {
  if (intent.path.at(-1) !== 'name' || intent.path.at(-3) !== 'ports') return [];
  return repeated(intent, object, portUses(object, intent.path.slice(0, -3)));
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
