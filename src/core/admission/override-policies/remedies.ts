// For each trap, the rewrite of the rule that has the intended effect in every release of the webhook.
import { lastOfEach } from '../../base/collections.ts';
import type { Fix } from '../../base/finding.ts';
import type { Intent } from '../../base/intent.ts';
import { itemsAt, type Json, type JsonObject, valueAt } from '../../base/json.ts';
import { type Path, pointerOf } from '../../base/path.ts';
import {
  asPatches,
  commonPointer,
  fix,
  inserting,
  type RuleContext,
  setting,
  templatePathOf,
} from './fixes.ts';
import { TEMPLATE, type Trap } from './run.ts';
import { isGiven, LISTS, SECTIONS, termsPath } from './template/affinity.ts';
import { escaped, spellPath } from './template/cue.ts';
import { editsMetadata } from './origin.ts';
import type { OverrideRule, Template } from './types.ts';

/** `where` is the trap's place, from the rule. */
type Remedy = (context: RuleContext, template: Template, where: Path) => Fix[];

/** The last template takes the place of the rule's own, and the others go in rules before it. */
function inTurn(context: RuleContext, title: string, templates: Json[]): Fix[] {
  const own: Intent = {
    op: 'set',
    path: [...context.path, ...TEMPLATE],
    value: templates.at(-1) ?? null,
  };
  const earlier = templates
    .slice(0, -1)
    .map((template, index) => inserting(context, index, { template }));
  return fix(title, own, ...earlier);
}

const nested = (path: Path, value: Json | undefined) =>
  path.reduceRight<Json | undefined>((inner, key) => ({ [key]: inner }), value);

/** The smallest templates that together do the same. */
function partsOf({ type, operation, tolerations = [], affinity }: Template): JsonObject[] {
  if (type === 'tolerations')
    return tolerations.map((one) => ({ type, operation, tolerations: [one] }));
  const takesLists = operation === 'replace' || operation === 'remove';
  const affinities = (section: string, list: string) => {
    const [whole, terms] = [valueAt(affinity, [section, list]), termsPath(section, list)];
    if (takesLists) return isGiven(whole) ? [nested([section, list], whole)] : [];
    return itemsAt(affinity, terms).map((term) => nested(terms, [term]));
  };
  return SECTIONS.flatMap((section) => LISTS.flatMap((list) => affinities(section, list))).map(
    (one) => ({ type, operation, affinity: one }),
  );
}

const oneRuleEach: Remedy = (context, template) => {
  const parts = partsOf(template);
  // Each is added at the front.
  return inTurn(
    context,
    'Use one rule for each',
    template.operation === 'add' ? parts.reverse() : parts,
  );
};

/** Replacing sets a list where there is none, and otherwise touches only what is removed next. */
const removeOneByOne: Remedy = (context, template) =>
  inTurn(
    context,
    'Replace each, then remove it',
    partsOf(template).flatMap((part) => [{ ...part, operation: 'replace' }, part]),
  );

const byKeyAlone: Remedy = (context, { operation, tolerations = [] }, where) => {
  const { key } = tolerations[Number(where.at(-1))] ?? {};
  return operation === 'remove'
    ? setting(context, where, { key, operator: 'Exists' }, 'Remove it whatever its value')
    : [];
};

const leaveOut: Remedy = ({ path }, _template, where) =>
  fix('Leave this factor out', { op: 'remove', path: [...path, ...where] });

/** A template without a value creates the map, and a key that was just added can always be removed. */
function removingKeys(
  context: RuleContext,
  { type = '' }: Template,
  keys: readonly string[],
): Fix[] {
  const edits = keys
    .map((key) => pointerOf(['metadata', type, key]))
    .flatMap((path) => [
      { op: 'add', path, value: '' },
      { op: 'remove', path },
    ]);
  return asPatches(context, 'Remove it with patches', edits, {
    op: 'set',
    path: TEMPLATE,
    value: { type, operation: 'add' },
  });
}

const keepSlash: Remedy = (context, template, where) => {
  const { operation, path = '' } = template;
  return operation === 'remove'
    ? removingKeys(context, template, [path.replaceAll('~1', '/')])
    : setting(context, where, path.replaceAll('/', '~1'), 'Write the slash as ~1');
};

function editsPod({
  overriders: { template, origin = [], plaintext, cue } = {},
}: OverrideRule): boolean {
  return (
    !plaintext && !cue && !editsMetadata({ type: template?.type }) && !origin.some(editsMetadata)
  );
}

/** Only where every rule means the same for a Pod, and no selector depends on the workload's name or fields. */
export function selectingPods({
  spec: { resourceSelectors: selectors = [], overrideRules = [] },
}: RuleContext): Fix[] {
  if (selectors.length === 0 || !overrideRules.every(editsPod)) return [];
  if (
    selectors.some(
      ({ kind, name, fieldSelector }) => !templatePathOf(kind) || name || fieldSelector,
    )
  )
    return [];
  const pods = selectors.map((selector) => ({ ...selector, apiVersion: 'v1', kind: 'Pod' }));
  const value = lastOfEach(pods, (pod) => JSON.stringify(pod));
  return fix('Select Pods instead', { op: 'set', path: ['spec', 'resourceSelectors'], value });
}

const reachPods: Remedy = (context, template, where) => {
  const { type, operation } = template;
  const root = commonPointer(context.spec, templatePathOf);
  const value =
    where[1] === 'template' && (type === 'affinity' || type === 'tolerations') && template[type];
  const edits =
    value && root !== undefined && operation !== 'remove'
      ? [{ op: 'add', path: `${root}/spec/${type}`, value }]
      : [];
  const title = `Use a patch, which overwrites the ${type}`;
  return [
    ...selectingPods(context),
    ...asPatches(context, title, edits, { op: 'remove', path: TEMPLATE }),
  ];
};

const escape: Remedy = (context, _template, where) => {
  const text = valueAt(context.rule, where);
  return typeof text === 'string' && escaped(text) !== text
    ? setting(context, where, escaped(text), 'Escape it')
    : [];
};

const quoteKeys: Remedy = (context, { valueRef: { path = '' } = {} }, where) => {
  const steps = path
    .replace(/[{}"\]\s]/g, '')
    .split(path.includes('/') && !/^[^/]*\./.test(path) ? '/' : /[.[]/);
  const keys = steps.filter(Boolean).map((key) => key.replaceAll('~1', '/'));
  const spelled = spellPath(keys.length > 0 ? keys : ['metadata', 'name']);
  return setting(context, where, spelled, `Change to ${spelled}`);
};

const REMEDIES: Record<string, Remedy> = {
  PolicyOneEach: oneRuleEach,
  PolicyRemoval: removeOneByOne,
  PolicySlash: keepSlash,
  PolicyWrongKind: reachPods,
  PolicyUnescaped: escape,
  PolicyReferencePath: quoteKeys,
  PolicyNoKey: (context, template) =>
    removingKeys(context, template, Object.keys(template.value?.stringMap ?? {})),
  PolicyNoSource: (context, _template, where) =>
    setting(context, [...where, 'from'], 'current', 'Read the object itself'),
  PolicyNoOperation: (context, _template, where) => setting(context, where, 'add', 'Use add'),
  PolicyNoOperator: (context, _template, where) =>
    setting(context, [...where, 'operator'], 'Equal', 'Set the operator to Equal'),
  PolicyWrongList: (context) =>
    setting(
      context,
      [...TEMPLATE, 'operation'],
      'replace',
      'Use replace, which overwrites the list',
    ),
  PolicyTolerationValue: byKeyAlone,
  PolicyFactor: leaveOut,
  PolicyOversellNoLimit: leaveOut,
};

export function fixesFor({ reason, path, fixes }: Trap, context: RuleContext): Fix[] | undefined {
  const found = fixes ?? REMEDIES[reason]?.(context, context.rule.overriders?.template ?? {}, path);
  return found?.length ? found : undefined;
}
