import type { Intent } from '../base/intent.ts';
import {
  childOf,
  deepEqual,
  itemPathsAt,
  type JsonObject,
  stringAt,
  valueAt,
} from '../base/json.ts';
import { samePath, startsWith, type Path } from '../base/path.ts';
import { podTemplatePath } from '../schema/pod-template.ts';
import { selectorPath, workloadKindOf } from './workloads.ts';

/* Values that must agree. Each function gives the changes that accompany one edit. */

const PROBES = ['startupProbe', 'readinessProbe', 'livenessProbe'];
const LABELS = ['metadata', 'labels'];

export function containerPaths(object: JsonObject): Path[] {
  const spec = [...(podTemplatePath(object) ?? []), 'spec'];
  return ['containers', 'initContainers'].flatMap((key) => itemPathsAt(object, [...spec, key]));
}

/** Where containers mount or attach the volume of this name. */
export function mountPaths(object: JsonObject, volume: string | undefined): Path[] {
  return containerPaths(object)
    .flatMap((container) =>
      ['volumeMounts', 'volumeDevices'].flatMap((key) => itemPathsAt(object, [...container, key])),
    )
    .filter((path) => volume !== undefined && stringAt(object, [...path, 'name']) === volume);
}

/**
 * The selector and the object's own labels follow the pod's: entirely if they are the same, and
 * otherwise in the entries that they share.
 */
export function followPodLabels(intent: Intent, object: JsonObject): Intent[] {
  const source = [...(podTemplatePath(object) ?? []), ...LABELS];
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

/** Mounts take their volume's new name, and go when it goes. Claim templates count as volumes. */
export function followVolume(intent: Intent, object: JsonObject): Intent[] {
  const depth = intent.path.findIndex((key) => typeof key === 'number') + 1;
  const item = intent.path.slice(0, depth);
  const name = item.at(-2) === 'volumes' ? [...item, 'name'] : [...item, 'metadata', 'name'];
  const mounts = mountPaths(object, stringAt(object, name));
  if (intent.op === 'set' && samePath(intent.path, name)) {
    return mounts.map((mount) => ({ ...intent, path: [...mount, 'name'] }));
  }
  if (intent.op !== 'remove' || !samePath(intent.path, item)) return [];
  return mounts.toReversed().map((path) => ({ op: 'remove', path, keep: path.length - 2 }));
}

/** A container's probes take its port's new name. */
export function followPortName(intent: Intent, object: JsonObject): Intent[] {
  const name = stringAt(object, intent.path);
  const isPortName = intent.path.at(-1) === 'name' && intent.path.at(-3) === 'ports';
  if (intent.op !== 'set' || !isPortName || name === undefined) return [];
  const container = intent.path.slice(0, -3);
  return PROBES.flatMap((probe) =>
    ['httpGet', 'tcpSocket'].map((how) => [...container, probe, how, 'port']),
  )
    .filter((path) => valueAt(object, path) === name)
    .map((path) => ({ ...intent, path }));
}
