import { dnsSubdomain } from '../../base/formats.ts';
import type { Gates } from '../../base/gates.ts';
import { defaultPodTemplate } from '../../pod/defaults.ts';
import {
  refuseEmptySelector,
  requireSelectedLabels,
  validateSelector,
} from '../../pod/workload-selector.ts';
import {
  prepareWorkload,
  validateLongRunningTemplate,
  warnAboutTemplate,
} from '../../pod/workload.ts';
import type { Cursor, Rule } from '../../rules/cursor.ts';
import { amountOf, validateShare } from '../../rules/int-or-percent.ts';
import { annotationPath, leniencyFor } from '../../rules/labels.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type * as api from '../../schema/generated/types.ts';

/** Where the server counts the changes to the template. */
const TEMPLATE_GENERATION = 'deprecated.daemonset.template.generation';

function defaultDaemonSet({ spec }: api.DaemonSet, gates: Gates): void {
  spec.revisionHistoryLimit ??= 10;
  spec.updateStrategy.type ??= 'RollingUpdate';
  if (spec.updateStrategy.type === 'RollingUpdate') {
    (spec.updateStrategy.rollingUpdate ??= {}).maxUnavailable ??= 1;
  }
  const { rollingUpdate } = spec.updateStrategy;
  if (rollingUpdate) {
    rollingUpdate.maxUnavailable ??= 0;
    rollingUpdate.maxSurge ??= 0;
  }
  defaultPodTemplate(spec.template, gates);
}

const generationText = ({ metadata }: api.DaemonSet) => metadata.annotations?.[TEMPLATE_GENERATION];

function templateGeneration(set: api.DaemonSet): bigint | undefined {
  const text = generationText(set);
  if (text === undefined) return 0n;
  if (!/^[+-]?\d{1,100}$/.test(text)) return undefined;
  const generation = BigInt(text);
  return BigInt.asIntN(64, generation) === generation ? generation : undefined;
}

function countTemplateGeneration(
  next: api.DaemonSet,
  old: api.DaemonSet | undefined,
  at: Cursor<api.DaemonSet>,
): void {
  let generation = templateGeneration(next);
  if (generation === undefined) {
    const where = annotationPath(TEMPLATE_GENERATION);
    const message = 'The server keeps a whole number here. Remove this annotation.';
    return at.report('error', 'WrongType', where, message, {
      fixes: [at.fixRemoving(where, true)],
    });
  }
  if (old) {
    generation = templateGeneration(old) ?? 0n;
    if (at.changed(['spec', 'template'], old.spec.template)) generation++;
  } else if (generation < 1n) {
    generation = 1n;
  }
  (next.metadata.annotations ??= {})[TEMPLATE_GENERATION] = String(generation);
}

const validateRollingUpdate: Rule<api.RollingUpdateDaemonSet> = (
  { maxSurge, maxUnavailable },
  at,
) => {
  at.field('maxUnavailable', validateShare);
  at.field('maxSurge', validateShare);
  const surges = amountOf(maxSurge) !== 0;
  const waits = amountOf(maxUnavailable) !== 0;
  if (surges && waits) {
    const fixes = [{ ...at.fixTo('maxUnavailable', 0, false), title: 'Set maxUnavailable to 0' }];
    at.invalid('maxSurge', 'A DaemonSet can surge only if maxUnavailable is 0.', { fixes });
  } else if (!surges && !waits) {
    at.required(
      'maxUnavailable',
      'With maxSurge and maxUnavailable both 0, no pod could be replaced. Raise one.',
    );
  }
};

const validateStrategy: Rule<api.DaemonSetUpdateStrategy> = ({ type = '' }, at) => {
  if (type === 'RollingUpdate') at.field('rollingUpdate', validateRollingUpdate);
  else if (type !== 'OnDelete') at.as('').unsupported('type', type, ['RollingUpdate', 'OnDelete']);
};

// Matches ValidateDaemonSetSpec.
const validateSpec: Rule<api.DaemonSetSpec, api.DaemonSetSpec | undefined> = (spec, at, old) => {
  if (validateSelector(spec, at, leniencyFor(old?.selector))) requireSelectedLabels(spec, at);
  refuseEmptySelector(spec, at);
  validateLongRunningTemplate(spec.template, at, old);
  at.range('minReadySeconds', 0);
  at.range('revisionHistoryLimit', 0);
  at.field('updateStrategy', validateStrategy);
  if (old) at.immutable('selector', old.selector);
};

export const daemonSet: Strategy<api.DaemonSet> = {
  apiVersion: 'apps/v1',
  kind: 'DaemonSet',
  nameFormat: dnsSubdomain,
  freePrefixOnUpdate: true,
  generationFollows: [['spec']],
  defaults: defaultDaemonSet,
  prepare(next, old, gates, at) {
    prepareWorkload(next, old, gates, at);
    countTemplateGeneration(next, old, at);
  },
  validate: (_next, at, old) => at.field('spec', validateSpec, old?.spec),
  warnings(next, at, old) {
    // Unlike the other workloads, it stays quiet when only the rest of its spec changes.
    if (!old || generationText(next) !== generationText(old)) at.field('spec', warnAboutTemplate);
  },
};
