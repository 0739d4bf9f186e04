import type { Fix } from '../../base/finding.ts';
import type { Intent } from '../../base/intent.ts';
import type { Json } from '../../base/json.ts';
import { type Path, pointerOf } from '../../base/path.ts';
import { WEBHOOK_LABEL } from '../../base/well-known.ts';
import { podTemplatePath } from '../../schema/pod-template.ts';
import { TEMPLATE } from './run.ts';
import { resourcesPath } from './template/resources.ts';
import type { OverrideRule, PolicySpec } from './types.ts';

/** A rule in its policy. */
export interface RuleContext {
  rule: OverrideRule;
  /** From the policy's root. */
  path: Path;
  spec: PolicySpec;
}

/** Where a kind keeps its pod, as far as its name tells. */
export const templatePathOf = (kind = '') => podTemplatePath({ kind });

/** Each changes what the policy does, so none is applied unseen. */
export const fix = (title: string, ...intents: Intent[]): Fix[] => [
  { title, safe: false, intents },
];

export const ONLY_LABELLED = `As it is shipped, the policies’ webhook sees only objects with the label ${WEBHOOK_LABEL.key}: ${WEBHOOK_LABEL.value}.`;

export const ADD_LABEL = fix('Add the label', {
  op: 'set',
  path: ['metadata', 'labels', WEBHOOK_LABEL.key],
  value: WEBHOOK_LABEL.value,
});

export const setting = ({ path }: RuleContext, where: Path, value: Json, title: string) =>
  fix(title, { op: 'set', path: [...path, ...where], value });

export const renaming = ({ path }: RuleContext, where: Path, key: string) =>
  fix(`Change to ${key}`, { op: 'rename', path: [...path, ...where], key });

/** Inserts a rule for the same operations, `offset` places after this one. */
export const inserting = (
  { rule, path }: RuleContext,
  offset: number,
  overriders: Json,
): Intent => ({
  op: 'insert',
  path: path.with(-1, Number(path.at(-1)) + offset),
  value: { targetOperations: rule.targetOperations, overriders },
});

/** Moves something from the rule's overriders to a new rule after it. */
export const toOwnRule = (context: RuleContext, where: Path, overriders: Json) =>
  fix('Move it to a rule of its own', inserting(context, 1, overriders), {
    op: 'remove',
    path: [...context.path, ...where],
  });

/** Puts patches before the rule's own, with further `changes` to the rule. */
export function asPatches(
  { rule, path }: RuleContext,
  title: string,
  edits: Json[],
  ...changes: Intent[]
): Fix[] {
  // Beside origin, patches are ignored.
  if (rule.overriders?.origin || edits.length === 0) return [];
  const inserts = edits.map((value, index): Intent => ({
    op: 'insert',
    path: [...path, 'overriders', 'plaintext', index],
    value,
  }));
  return fix(
    title,
    ...inserts,
    ...changes.map((change) => ({ ...change, path: [...path, ...change.path] })),
  );
}

/** The one pointer that is right for every selected kind, if there is one. */
export function commonPointer(
  { resourceSelectors = [] }: PolicySpec,
  pathIn: (kind?: string) => Path | undefined,
) {
  const pointers = new Set(
    resourceSelectors.map(({ kind }) => pathIn(kind)).map((path) => path && pointerOf(path)),
  );
  return pointers.size === 1 ? [...pointers][0] : undefined;
}

/** The template stays, as it creates the maps that the patch writes into. */
export function amountAsPatch(context: RuleContext, side: string, name: string, value: Json) {
  const path = commonPointer(context.spec, (kind) => [...resourcesPath(kind), side, name]);
  const edits = path ? [{ op: 'add', path, value }] : [];
  return asPatches(context, 'Set it with a patch', edits, {
    op: 'remove',
    path: [...TEMPLATE, 'resources', side, name],
  });
}
