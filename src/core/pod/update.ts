// What may change in a Pod that exists. Matches ValidatePodUpdate.
import { deepEqual, isEmpty, own } from '../base/json.ts';
import { formatPath } from '../base/path.ts';
import { MIRROR_ANNOTATION, REQUIRED, REQUIRED_NODE_TERMS } from '../base/well-known.ts';
import { type Cursor, HERE, type Rule } from '../rules/cursor.ts';
import type * as api from '../schema/generated/types.ts';
import { CONTAINER_APP_ARMOR } from './security/profile-annotations.ts';
import { qualityOfService, resizedLike } from './resources/resizing.ts';

type At = Cursor<api.PodSpec>;

const RECREATE = 'Restore it, or delete and recreate the pod.';

/** The stored affinity, with the node affinity of the new one. */
export function withNodeAffinityOf(
  next: api.Affinity | undefined,
  old: api.Affinity | undefined,
): api.Affinity | undefined {
  const affinity = { ...old, nodeAffinity: next?.nodeAffinity };
  return !next && isEmpty(affinity) ? undefined : affinity;
}

const keepAnnotations: Rule<api.ObjectMeta, api.ObjectMeta> = (next, at, old) => {
  for (const key in { ...old.annotations, ...next.annotations }) {
    const isFrozen = key === MIRROR_ANNOTATION || key.startsWith(CONTAINER_APP_ARMOR);
    if (!isFrozen || own(next.annotations, key) === own(old.annotations, key)) continue;
    const message = `The annotation ${key} cannot be added, changed or removed. ${RECREATE}`;
    at.as(`annotations[${key}]`).forbidden(['annotations', key], message);
  }
};

/** Says whether the server goes on to the other fields. */
function keepContainerCount(next: api.PodSpec, old: api.PodSpec, at: At): boolean {
  for (const list of ['containers', 'initContainers'] as const) {
    if ((next[list]?.length ?? 0) === (old[list]?.length ?? 0)) continue;
    at.forbidden(list, 'A pod cannot gain or lose containers. Delete and recreate it.', {
      onKey: true,
    });
    return false;
  }
  return true;
}

/** Says whether the server goes on to the other fields. */
function shortenDeadline(next: api.PodSpec, old: api.PodSpec, at: At): boolean {
  const [seconds, before] = [next.activeDeadlineSeconds, old.activeDeadlineSeconds];
  const isLonger = before !== undefined && (seconds ?? Infinity) > before;
  if (isLonger) {
    at.invalid('activeDeadlineSeconds', `A deadline can only be shortened. Use ${before} or less.`);
  }
  return seconds === undefined || (!isLonger && seconds >= 0 && seconds < 2 ** 31);
}

const identityOf = ({ key, operator, value, effect }: api.Toleration) =>
  JSON.stringify([key, operator, value, effect]);

function keepTolerations(next: api.PodSpec, old: api.PodSpec, at: At): void {
  const kept = new Set(next.tolerations?.map(identityOf));
  const lost = old.tolerations?.find((toleration) => !kept.has(identityOf(toleration)));
  if (!lost) return;
  const message = `Tolerations can only be added, or change their tolerationSeconds. Restore the one for ${lost.key ?? 'all taints'}.`;
  at.forbidden('tolerations', message, { onKey: true });
}

function refuseNewGates(next: api.PodSpec, old: api.PodSpec, at: At): void {
  const added = new Map(next.schedulingGates?.map(({ name }, index) => [name, index]));
  for (const { name } of old.schedulingGates ?? []) added.delete(name);
  for (const index of added.values()) {
    const fixes = [at.fixRemoving(['schedulingGates', index], false)];
    at.forbidden(
      ['schedulingGates', index, 'name'],
      'Gates can only be removed once the pod exists.',
      { fixes },
    );
  }
}

const comparable = ({ key, operator, values = [] }: api.NodeSelectorRequirement) => [
  key,
  operator,
  values,
];

function onlyNarrows(next: api.NodeSelectorTerm, old: api.NodeSelectorTerm): boolean {
  const lists = (['matchExpressions', 'matchFields'] as const).map((list) => ({
    after: (next[list] ?? []).map(comparable),
    before: (old[list] ?? []).map(comparable),
  }));
  // An empty term matches no node, so adding to it would widen it.
  if (lists.every(({ before }) => before.length === 0)) {
    return lists.every(({ after }) => after.length === 0);
  }
  return lists.every(({ after, before }) => deepEqual(after.slice(0, before.length), before));
}

/** A pod that still waits for its gates may narrow down its nodes. */
function validateNarrowing(next: api.PodSpec, old: api.PodSpec, at: At): void {
  const { nodeSelector = {} } = old;
  const changed = Object.keys(nodeSelector).find(
    (key) => own(next.nodeSelector, key) !== nodeSelector[key],
  );
  if (changed !== undefined) {
    at.as('nodeSelector').invalid(
      ['nodeSelector', changed],
      `Labels can only be added here. Restore ${changed}.`,
    );
  }

  const termsOf = (spec: api.PodSpec) =>
    spec.affinity?.nodeAffinity?.[REQUIRED]?.nodeSelectorTerms ?? [];
  const [after, before] = [termsOf(next), termsOf(old)];
  if (before.length > 0 && after.length !== before.length) {
    return at.invalid(REQUIRED_NODE_TERMS, `Terms cannot be added or removed. ${RECREATE}`, {
      onKey: true,
    });
  }
  before.forEach((term, index) => {
    if (onlyNarrows(after[index] ?? {}, term)) return;
    at.invalid(
      [...REQUIRED_NODE_TERMS, index],
      `A term can only gain requirements at its end. ${RECREATE}`,
    );
  });
}

function keepQualityOfService(next: api.PodSpec, old: api.PodSpec, at: At): void {
  const [after, before] = [qualityOfService(next), qualityOfService(old)];
  if (after === before) return;
  const message = `These resources would make a ${before} pod ${after}. Keep its class, or recreate it.`;
  at.as(() => 'metadata').invalid('containers', message, { onKey: true });
}

const withImagesOf = (next: api.Container[] = [], old: api.Container[] = []) =>
  old.map((container, index) => ({ ...container, image: next[index]?.image }));

const validateSpecUpdate: Rule<api.PodSpec, api.PodSpec> = (next, at, old) => {
  if (!keepContainerCount(next, old, at) || !shortenDeadline(next, old, at)) return;
  keepTolerations(next, old, at);
  refuseNewGates(next, old, at);
  if (!at.gates.ResizeBySubresourceOnly) keepQualityOfService(next, old, at);

  const allowed: api.PodSpec = {
    ...old,
    containers: withImagesOf(next.containers, old.containers),
    initContainers: withImagesOf(next.initContainers, old.initContainers),
    activeDeadlineSeconds: next.activeDeadlineSeconds,
    schedulingGates: next.schedulingGates,
    tolerations: next.tolerations,
    // It mirrors serviceAccountName, which is the one to mark.
    serviceAccount: next.serviceAccount,
  };
  if (at.gates.InPlacePodVerticalScaling && !at.gates.ResizeBySubresourceOnly) {
    allowed.containers = allowed.containers?.map((one, index) =>
      resizedLike(next.containers?.[index], one),
    );
  }
  if (old.schedulingGates?.length) {
    validateNarrowing(next, old, at);
    allowed.nodeSelector = next.nodeSelector;
    if (at.changed(['affinity', 'nodeAffinity'], old.affinity?.nodeAffinity)) {
      allowed.affinity = withNodeAffinityOf(next.affinity, old.affinity);
    }
  }
  for (const frozen of at.changes(HERE, allowed)) {
    at.as('').forbidden(
      frozen,
      `${formatPath(frozen)} cannot change once the pod exists. ${RECREATE}`,
    );
  }
};

export const validatePodChanges: Rule<api.PodTemplateSpec, api.PodTemplateSpec> = (
  _next,
  at,
  old,
) => {
  at.field('metadata', keepAnnotations, old.metadata);
  at.field('spec', validateSpecUpdate, old.spec);
};
