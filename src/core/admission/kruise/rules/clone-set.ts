import { repeats } from '../../../base/repeats.ts';
import { validateOwnSelector } from '../../../pod/workload-selector.ts';
import type { Cursor, Rule } from '../../../rules/cursor.ts';
import { scaledShare } from '../shares.ts';
import type { Kruise, CloneSetSpec } from '../types.ts';
import type { Context } from './context.ts';
import { requireRunning, validateTemplate } from './pods.ts';
import {
  freeze,
  POD_UPDATE_POLICIES,
  requireInPlaceChange,
  validatePriority,
  validateScatter,
} from './updates.ts';

const NO_DEADLINE = 2 ** 31 - 1;

const validateUpdateStrategy: Rule<Kruise<'CloneSetUpdateStrategy'>, number> = (
  strategy,
  at,
  replicas,
) => {
  const { type = '' } = strategy;
  if (!POD_UPDATE_POLICIES.includes(type)) {
    at.noChoice('FieldValueInvalid', 'type', type, POD_UPDATE_POLICIES);
  }
  const pods = (key: 'partition' | 'maxUnavailable' | 'maxSurge') => {
    const amount = scaledShare(strategy[key] ?? 0, replicas);
    if (amount === undefined) {
      at.invalid(key, 'Use a number without quotes, or a percentage such as 25%.');
    }
    return amount ?? 0;
  };
  const partition = pods('partition');
  const unavailable = pods('maxUnavailable');
  const surge = pods('maxSurge');
  if (partition < 0) at.invalid('partition', 'Use 0 or more.');
  if (type === 'InPlaceOnly' && surge > 0) {
    const message =
      'InPlaceOnly never starts extra pods. Remove maxSurge, or use InPlaceIfPossible.';
    at.invalid('maxSurge', message, { fixes: [at.fixRemoving('maxSurge', false)] });
  }
  if (replicas > 0 && unavailable < 1 && surge < 1) {
    at.invalid(
      'maxUnavailable',
      'No pod could ever be updated. Raise maxUnavailable or maxSurge to 1 or more.',
    );
  }
  at.field('priorityStrategy', validatePriority);
  at.field('scatterStrategy', validateScatter);
};

const validatePodsToDelete: Rule<string[], readonly string[]> = (names, at, before) => {
  const repeated = repeats(names, String);
  for (const index of repeated) at.as('').invalid(index, 'This pod is listed already. Remove one.');
  const known = new Set(before);
  const added = names.findIndex((name) => !known.has(name));
  if (added < 0 || repeated.length > 0) return;
  const message =
    'Kruise accepts only running pods of this CloneSet here, which takes a cluster to check.';
  at.report('unchecked', 'NeedsCluster', added, message);
};

const validateScaleStrategy: Rule<CloneSetSpec['scaleStrategy'], CloneSetSpec | undefined> = (
  _strategy,
  at,
  old,
) => at.field('podsToDelete', validatePodsToDelete, old?.scaleStrategy.podsToDelete ?? []);

function validateDeadline(
  { progressDeadlineSeconds: deadline, minReadySeconds = 0 }: CloneSetSpec,
  at: Cursor<CloneSetSpec>,
): void {
  if (deadline === undefined || deadline === NO_DEADLINE) return;
  if (deadline < 0) at.invalid('progressDeadlineSeconds', 'Use 0 or more.');
  else if (deadline <= minReadySeconds) {
    at.invalid(
      'progressDeadlineSeconds',
      `Use more than minReadySeconds, which is ${minReadySeconds}.`,
    );
  }
}

export const validateCloneSet: Rule<CloneSetSpec, Context<CloneSetSpec>> = (spec, at, { old }) => {
  at.range('replicas', 0);
  if (validateOwnSelector(spec, at)) validateTemplate(spec, at);
  requireRunning(spec, at);
  at.field('scaleStrategy', validateScaleStrategy, old);
  at.field('updateStrategy', validateUpdateStrategy, spec.replicas ?? 1);
  validateDeadline(spec, at);
  if (!old) return;
  freeze(['selector'], old, at);
  if (spec.updateStrategy.type === 'InPlaceOnly') requireInPlaceChange(['image'], spec, old, at);
};
