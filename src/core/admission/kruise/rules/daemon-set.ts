import { validateOwnSelector } from '../../../pod/workload-selector.ts';
import type { Rule } from '../../../rules/cursor.ts';
import { amountOf, validateShare } from '../../../rules/int-or-percent.ts';
import type { DaemonSetRollingUpdate, DaemonSetSpec as Spec } from '../types.ts';
import type { Context } from './context.ts';
import { requireRunning, validateTemplate } from './pods.ts';
import { freeze } from './updates.ts';

const ROLLING_TYPES = ['Standard', 'InPlaceIfPossible'];

const validateRollingUpdate: Rule<DaemonSetRollingUpdate> = (rolling, at) => {
  const { rollingUpdateType: type = 'Standard' } = rolling;
  const hasUnavailable = amountOf(rolling.maxUnavailable) !== 0;
  const hasSurge = amountOf(rolling.maxSurge) !== 0;
  if (hasUnavailable) at.field('maxUnavailable', validateShare);
  if (hasSurge) at.field('maxSurge', validateShare);
  if (hasUnavailable && hasSurge) {
    at.invalid('maxSurge', 'Use either maxSurge or maxUnavailable, and set the other to 0.');
  } else if (!hasUnavailable && !hasSurge) {
    at.required(
      'maxUnavailable',
      'No pod could ever be updated. Set maxUnavailable or maxSurge to a number or a percentage above 0.',
    );
  }
  if (type === 'InPlaceIfPossible' && hasSurge) {
    at.required('maxSurge', 'An update in place starts no extra pods. Use maxUnavailable instead.');
  }
  // Kruise repeats rollingUpdate in these two paths.
  if (!ROLLING_TYPES.includes(type)) {
    at.as('rollingUpdate.type').unsupported('rollingUpdateType', type, ROLLING_TYPES);
  }
  at.as('rollingUpdate.partition').field('partition', validateShare);
};

const validateUpdateStrategy: Rule<Spec['updateStrategy']> = ({ type = '' }, at) => {
  if (type === 'RollingUpdate') at.field('rollingUpdate', validateRollingUpdate);
  else if (type !== 'OnDelete') at.as('').unsupported('type', type, ['RollingUpdate', 'OnDelete']);
};

const validateLifecycle: Rule<NonNullable<Spec['lifecycle']>> = (_lifecycle, at) =>
  at.absent('inPlaceUpdate', 'An Advanced DaemonSet has no hook for updates in place. Remove it.');

export const validateDaemonSet: Rule<Spec, Context<Spec>> = (spec, at, { old }) => {
  validateOwnSelector(spec, at);
  validateTemplate(spec, at);
  requireRunning(spec, at);
  at.range('minReadySeconds', 0);
  at.range('revisionHistoryLimit', 0);
  at.field('updateStrategy', validateUpdateStrategy);
  at.field('lifecycle', validateLifecycle);
  if (old) freeze(['selector'], old, at);
};
