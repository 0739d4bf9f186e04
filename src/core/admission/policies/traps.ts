import { formatPath } from '../../base/path.ts';
import { listOf, nearest, quoted } from '../../base/wording.ts';
import type { Cursor, Rule } from '../../rules/cursor.ts';
import { builtInSchema } from '../../schema/built-in.ts';
import { type RuleContext, setting, toOwnRule } from './fixes.ts';
import {
  editsMetadata,
  fieldOf,
  knowsPodSpecOf,
  originFault,
  overwrites,
  wrongKind,
} from './origin.ts';
import { aKind, type Trap } from './run.ts';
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
      'This rule has no effect: as it is shipped, the webhook sees only CREATE and UPDATE.';
    yield { reason: 'PolicyNoEffect', path: ['targetOperations'], message };
  }
}

function* originTraps(origins: readonly Origin[], context: RuleContext): Generator<Trap> {
  const misfit = context.selectors.find(({ kind }) => kind && !knowsPodSpecOf(kind))?.kind;
  const edited = new Set<string>();
  for (const [index, origin] of origins.entries()) {
    const path = ['overriders', 'origin', index];
    const denies = (key: string, why: string, fixes?: Trap['fixes']) => ({
      reason: 'PolicyDenies',
      path: [...path, key],
      message: `${why} The webhook then denies the request.`,
      fixes,
    });
    const choosing = (operation: string) =>
      setting(context, [...path, 'operation'], operation, `Use ${operation}`);
    const fault = originFault(origin);
    if (fault) {
      yield denies(fault.key, fault.message, origin.type ? choosing('replace') : undefined);
    } else if (misfit && !editsMetadata(origin)) {
      yield denies('type', wrongKind(origin.type, misfit));
    } else if (!origin.operation && !origin.replace && !overwrites(origin)) {
      const outcome = origin.type === 'tolerations' ? 'removes every toleration' : 'has no effect';
      yield {
        reason: 'PolicyOperation',
        path: [...path, 'type'],
        message: `With no operation, this ${outcome}.`,
        fixes: choosing('add'),
      };
    }
    const field = formatPath(fieldOf(origin));
    if (origin.type && edited.has(field)) {
      const message = `A rule’s origin entries all start from the same object, so this undoes the earlier edit of ${field}.`;
      yield {
        reason: 'PolicyLastWins',
        path: [...path, 'type'],
        message,
        fixes: toOwnRule(context, path, { origin: [origin] }),
      };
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
    yield {
      reason: 'PolicyNoEffect',
      path,
      message,
      fixes: toOwnRule(context, path, { plaintext }),
    };
  }
  if (!template && !cue && !origin?.length && plaintext.length === 0) {
    yield {
      reason: 'PolicyNoEffect',
      path: ['overriders'],
      message: 'This rule has no effect: it has no template, origin, plaintext or cue.',
    };
  }
}

const adviseOnRule: Rule<OverrideRule, readonly ResourceSelector[]> = (rule, at, selectors) => {
  const context = { rule, path: at.pathTo(), selectors };
  for (const { reason, path, message, fixes } of ruleTraps(context)) {
    at.advise(reason, path, message, { fixes, onKey: typeof path.at(-1) === 'string' });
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

const adviseOnSpec: Rule<PolicySpec> = ({ resourceSelectors = [] }, at) => {
  at.each('resourceSelectors', adviseOnSelector);
  at.each('overrideRules', adviseOnRule, resourceSelectors);
};

/** The traps that show in the policy alone. The others are remarks from the objects that it meets. */
export function adviseOnPolicy(_policy: OverridePolicy, at: Cursor<OverridePolicy>): void {
  at.field('spec', adviseOnSpec);
}
