import { formatPath } from '../../base/path.ts';
import { listOf, nearest, quoted } from '../../base/wording.ts';
import type { Rule } from '../../rules/cursor.ts';
import { builtInSchema } from '../../schema/built-in.ts';
import { ADD_LABEL, ONLY_LABELLED, type RuleContext, setting, toOwnRule } from './fixes.ts';
import {
  editsMetadata,
  fieldOf,
  knowsPodSpecOf,
  originFault,
  overwrites,
  wrongKind,
} from './origin.ts';
import { fixesFor } from './remedies.ts';
import { aKind, type Trap, trapAt } from './run.ts';
import { isUsable, SELECTOR_OPERATORS } from './select.ts';
import { templateTraps } from './template-traps.ts';
import {
  type Origin,
  type OverridePolicy,
  type OverrideRule,
  type PolicySpec,
  type ResourceSelector,
  TARGET_OPERATIONS,
} from './types.ts';

const SEEN_OPERATIONS = ['CREATE', 'UPDATE'];

function* operationTraps(context: RuleContext): Generator<Trap> {
  const { targetOperations: listed = [] } = context.rule;
  for (const [index, operation] of listed.entries()) {
    if (TARGET_OPERATIONS.includes(operation)) continue;
    const path = ['targetOperations', index];
    const near = nearest(operation, TARGET_OPERATIONS);
    const fixes = near
      ? setting(context, path, near, `Change to ${near}`)
      : setting(context, ['targetOperations'], SEEN_OPERATIONS, 'Run it on CREATE and UPDATE');
    const message = `${quoted(operation)} never matches. Name ${listOf(TARGET_OPERATIONS)}, or leave the list out for all.`;
    yield { reason: 'PolicyOperation', path, message, fixes };
  }
  if (listed.length > 0 && listed.every((one) => one === 'DELETE' || one === 'CONNECT')) {
    const message =
      'This rule has no effect: the webhook changes objects only on CREATE and UPDATE.';
    yield { reason: 'PolicyNoEffect', path: ['targetOperations'], message };
  }
}

function* originTraps(origins: readonly Origin[], context: RuleContext): Generator<Trap> {
  const misfit = context.spec.resourceSelectors?.find(
    ({ kind }) => kind && !knowsPodSpecOf(kind),
  )?.kind;
  const edited = new Set<string>();
  yield trapAt(
    'PolicyUnreleased',
    ['overriders', 'origin'],
    'No release of kinitiras has origin, so this works only with a webhook built from the newest source. Templates and patches work in every release.',
  );
  for (const [index, origin] of origins.entries()) {
    const path = ['overriders', 'origin', index];
    const denies = (key: string, why: string, fixes?: Trap['fixes']) =>
      trapAt('PolicyDenies', [...path, key], `${why} The webhook then denies the request.`, fixes);
    const choosing = (operation: string) =>
      setting(context, [...path, 'operation'], operation, `Use ${operation}`);
    const fault = originFault(origin);
    if (fault) {
      yield denies(fault.key, fault.message, origin.type ? choosing('replace') : undefined);
    } else if (misfit && !editsMetadata(origin)) {
      yield { ...denies('type', wrongKind(origin.type, misfit)), reason: 'PolicyWrongKind' };
    } else if (!origin.operation && !origin.replace && !overwrites(origin)) {
      const outcome = origin.type === 'tolerations' ? 'removes every toleration' : 'has no effect';
      const message = `With no operation, this ${outcome}.`;
      yield trapAt('PolicyOperation', [...path, 'type'], message, choosing('add'));
    }
    const field = formatPath(fieldOf(origin));
    if (origin.type && edited.has(field)) {
      const message = `A rule’s origin entries all start from the same object, so this undoes the earlier edit of ${field}.`;
      yield trapAt(
        'PolicyLastWins',
        [...path, 'type'],
        message,
        toOwnRule(context, path, { origin: [origin] }),
      );
    }
    edited.add(field);
  }
}

function* ruleTraps(context: RuleContext): Generator<Trap> {
  yield* operationTraps(context);
  const { overriders } = context.rule;
  if (!overriders) return;
  const { template, cue, origin, plaintext = [] } = overriders;
  if (template) yield* templateTraps(template, context);
  if (origin) yield* originTraps(origin, context);
  if (origin && plaintext.length > 0) {
    const path = ['overriders', 'plaintext'];
    const message = 'These patches have no effect: a rule that has origin ignores plaintext.';
    yield trapAt('PolicyNoEffect', path, message, toOwnRule(context, path, { plaintext }));
  }
  if (!template && !cue && !origin?.length && plaintext.length === 0) {
    const message = 'This rule has no effect: it has no template, origin, plaintext or cue.';
    yield trapAt('PolicyNoEffect', ['overriders'], message);
  }
}

const adviseOnRule: Rule<OverrideRule, PolicySpec> = (rule, at, spec) => {
  const context = { rule, path: at.pathTo(), spec };
  for (const trap of ruleTraps(context)) {
    const details = { fixes: fixesFor(trap, context), onKey: typeof trap.path.at(-1) === 'string' };
    at.advise(trap.reason, trap.path, trap.message, details);
  }
};

const adviseOnSelector: Rule<ResourceSelector> = (selector, at) => {
  const { apiVersion = '', kind = '', name, labelSelector, fieldSelector } = selector;
  const never = (where: keyof ResourceSelector, why: string, fixes?: Trap['fixes']) =>
    at.advise('PolicySelector', where, why, { onKey: true, fixes });
  const served = builtInSchema
    .kinds()
    .filter((id) => id.kind === kind)
    .map((id) => id.apiVersion);
  const [usual] = served;
  if (usual && !served.includes(apiVersion) && !apiVersion.includes('.')) {
    never('apiVersion', `This matches nothing: ${aKind(kind)} is in ${listOf(served)}.`, [
      at.fixTo('apiVersion', usual, false),
    ]);
  }
  if (name && (labelSelector || fieldSelector)) {
    never(
      labelSelector ? 'labelSelector' : 'fieldSelector',
      'This is ignored: where there is a name, it alone decides.',
    );
  } else if (labelSelector && !isUsable(labelSelector)) {
    never('labelSelector', 'This matches nothing, because one of its expressions is not valid.');
  } else if (
    fieldSelector?.matchExpressions?.some(
      ({ operator }) => operator && !SELECTOR_OPERATORS.includes(operator),
    )
  ) {
    never(
      'fieldSelector',
      `This matches nothing. Use the operators ${listOf(SELECTOR_OPERATORS)}.`,
    );
  }
};

const adviseOnSpec: Rule<PolicySpec> = (spec, at) => {
  at.each('resourceSelectors', adviseOnSelector);
  at.each('overrideRules', adviseOnRule, spec);
};

/** The traps that show in the policy alone. The others are remarks from the objects that it meets. */
export const adviseOnPolicy: Rule<OverridePolicy, boolean> = ({ spec }, at, isSeen) => {
  at.field('spec', adviseOnSpec);
  const awaitsWebhook = ({ overriders }: OverrideRule) =>
    overriders?.template && !overriders.renderedCue;
  if (isSeen || !spec?.overrideRules?.some(awaitsWebhook)) return;
  const message = `This policy’s templates never run, because the webhook has to prepare them when the policy is created. ${ONLY_LABELLED}`;
  at.advise('PolicyUnlabelled', ['metadata', 'labels'], message, { onKey: true, fixes: ADD_LABEL });
};
