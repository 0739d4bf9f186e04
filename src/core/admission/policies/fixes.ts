import type { Fix } from '../../base/finding.ts';
import type { Intent } from '../../base/intent.ts';
import type { Json } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import { podTemplatePath } from '../../schema/pod-template.ts';
import { knowsPodSpecOf } from './origin.ts';
import { pointerTo } from './patch.ts';
import { TEMPLATE } from './run.ts';
import { resourcesPath } from './template/resources.ts';
import type { OverrideRule, ResourceSelector } from './types.ts';

/** A rule in its policy. */
export interface RuleContext {
  rule: OverrideRule;
  /** From the policy's root. */
  path: Path;
  selectors: readonly ResourceSelector[];
}

/** Where a kind keeps its pod, as far as its name tells. */
export const templatePathOf = (kind = '') => podTemplatePath({ kind });

/** Each changes what the policy does, so none is applied unseen. */
const fix = (title: string, ...intents: Intent[]): Fix[] => [{ title, safe: false, intents }];

export const setting = ({ path }: RuleContext, where: Path, value: Json, title: string) =>
  fix(title, { op: 'set', path: [...path, ...where], value });

export const renaming = ({ path }: RuleContext, where: Path, key: string) =>
  fix(`Change to ${key}`, { op: 'rename', path: [...path, ...where], key });

/** Moves something from the rule's overriders to a new rule after it. */
export function toOwnRule({ rule, path }: RuleContext, where: Path, overriders: Json): Fix[] {
  const next = path.with(-1, Number(path.at(-1)) + 1);
  const value = { targetOperations: rule.targetOperations, overriders };
  return fix(
    'Move it to a rule of its own',
    { op: 'insert', path: next, value },
    { op: 'remove', path: [...path, ...where] },
  );
}

/** Appends to one of the rule's lists of overriders, in place of what is at `replaced`. */
function rewriting(
  { rule, path }: RuleContext,
  list: 'origin' | 'plaintext',
  value: Json,
  replaced: Path,
  title: string,
) {
  const { origin, plaintext } = rule.overriders ?? {};
  // The two lists do not work side by side.
  if (list === 'origin' ? plaintext : origin) return undefined;
  const end = [...path, 'overriders', list, (origin ?? plaintext)?.length ?? 0];
  return fix(
    title,
    { op: 'insert', path: end, value },
    { op: 'remove', path: [...path, ...replaced] },
  );
}

/** The one pointer that is right for every selected kind, if there is one. */
function commonPointer({ selectors }: RuleContext, pathIn: (kind?: string) => Path | undefined) {
  const pointers = new Set(
    selectors.map(({ kind }) => pathIn(kind)).map((path) => path && pointerTo(path)),
  );
  return pointers.size === 1 ? [...pointers][0] : undefined;
}

/** Template affinity or tolerations, in a form that reaches the pods of the selected kinds. */
export function reachingPods(
  context: RuleContext,
  type: 'affinity' | 'tolerations',
): Fix[] | undefined {
  const { rule, selectors } = context;
  const { operation = 'add', [type]: value } = rule.overriders?.template ?? {};
  const canMerge = type === 'tolerations';
  if (!value || selectors.length === 0 || (operation === 'remove' && !canMerge)) return undefined;
  const overwriting = `, which overwrites the ${type}`;
  if (selectors.every(({ kind }) => knowsPodSpecOf(kind))) {
    const origin = { type, operation: canMerge ? operation : 'replace', [type]: value };
    return rewriting(
      context,
      'origin',
      origin,
      TEMPLATE,
      `Use the origin form${canMerge ? '' : overwriting}`,
    );
  }
  const template = commonPointer(context, templatePathOf);
  if (template === undefined || operation === 'remove') return undefined;
  const edit = { op: 'add', path: `${template}/spec/${type}`, value };
  return rewriting(context, 'plaintext', edit, TEMPLATE, `Use a patch${overwriting}`);
}

/** The template stays, as it creates the maps that the patch writes into. */
export function amountAsPatch(context: RuleContext, side: string, name: string, value: Json) {
  const path = commonPointer(context, (kind) => [...resourcesPath(kind), side, name]);
  if (!path) return undefined;
  return rewriting(
    context,
    'plaintext',
    { op: 'add', path, value },
    [...TEMPLATE, 'resources', side, name],
    'Set it with a patch',
  );
}

/** Origin labels and annotations take any key as it is. */
export function keyAsOrigin(context: RuleContext, key: string, value: string) {
  const { type = '', operation } = context.rule.overriders?.template ?? {};
  return rewriting(
    context,
    'origin',
    { type, operation, [type]: { [key]: value } },
    TEMPLATE,
    'Use the origin form',
  );
}
