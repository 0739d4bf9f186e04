// Annotations that mean something on a pod.
import type { Format } from '../base/formats.ts';
import { isObject, type JsonObject, parseJson } from '../base/json.ts';
import { MIRROR_ANNOTATION } from '../base/well-known.ts';
import { quoted } from '../base/wording.ts';
import { Cursor, type Rule } from '../rules/cursor.ts';
import type { Toleration } from '../schema/generated/types.ts';
import { allContainers, type PodContext } from './context.ts';
import {
  appArmorAnnotation,
  CONTAINER_APP_ARMOR,
  isSeccompKey,
  seccompAnnotation,
} from './security/profile-annotations.ts';
import { validateToleration } from './scheduling/tolerations.ts';

type Annotations = Record<string, string>;

export const DELETION_COST = 'controller.kubernetes.io/pod-deletion-cost';
const TOLERATIONS = 'scheduler.alpha.kubernetes.io/tolerations';

export const deletionCost: Format = (text) =>
  /^(?:0|[1-9]\d*|-\d+)$/.test(text) && (Number(text) | 0) === Number(text)
    ? undefined
    : 'Use a whole number that fits in 32 bits, with no plus sign or leading zeros.';

/** Go reads JSON keys whatever their case. */
function readToleration(item: JsonObject): Toleration | undefined {
  const toleration: Toleration = {};
  for (const [written, value] of Object.entries(item)) {
    const key = written.toLowerCase();
    if (value === null) continue;
    if (key === 'key' || key === 'operator' || key === 'value' || key === 'effect') {
      if (typeof value !== 'string') return undefined;
      toleration[key] = value || undefined;
    } else if (key === 'tolerationseconds') {
      if (!Number.isInteger(value)) return undefined;
      toleration.tolerationSeconds = Number(value);
    }
  }
  return toleration;
}

function readTolerations(text: string): Toleration[] | undefined {
  const list = parseJson(text);
  if (list === null) return [];
  if (!Array.isArray(list)) return undefined;
  const read = list.map((item) =>
    item === null ? {} : isObject(item) ? readToleration(item) : undefined,
  );
  return read.every((toleration) => toleration !== undefined) ? read : undefined;
}

// Matches ValidateTolerationsInPodAnnotations.
function validateTolerationsText(text: string, at: Cursor<Annotations>): void {
  const tolerations = readTolerations(text);
  if (!tolerations) {
    return at
      .as('')
      .invalid(TOLERATIONS, 'This is not a JSON list of tolerations. Use the tolerations field.');
  }
  const inner = new Cursor({ [TOLERATIONS]: tolerations }, undefined, at.gates);
  inner.each(TOLERATIONS, validateToleration);
  for (const { field, reason, message } of inner.findings) {
    at.as(field).report('error', reason, TOLERATIONS, message);
  }
}

/** Matches ValidatePodSpecificAnnotations. */
export const validatePodAnnotations: Rule<Annotations, PodContext> = (
  annotations,
  at,
  { spec, allow },
) => {
  let names: Set<string> | undefined;
  for (const key in annotations) {
    const value = annotations[key] ?? '';
    if (key === MIRROR_ANNOTATION && !spec.nodeName) {
      at.as(`[${key}]`).invalid(
        key,
        'This marks the mirror of a static pod, which needs nodeName.',
      );
    } else if (key === TOLERATIONS && value) {
      validateTolerationsText(value, at);
    } else if (key === DELETION_COST && at.gates.PodDeletionCost && !allow.deletionCost) {
      at.as(`[${key}]`).format(key, deletionCost);
    } else if (isSeccompKey(key)) {
      at.format(key, seccompAnnotation);
    } else if (key.startsWith(CONTAINER_APP_ARMOR)) {
      const name = key.slice(CONTAINER_APP_ARMOR.length);
      names ??= new Set(allContainers(spec).map((container) => container.name));
      if (!names.has(name)) {
        at.as(`[${key}]`).invalid(key, `The pod has no container named ${quoted(name)}.`, {
          onKey: true,
        });
      }
      at.as(`[${key}]`).format(key, appArmorAnnotation);
    }
  }
};
