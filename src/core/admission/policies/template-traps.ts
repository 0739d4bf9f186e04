import { isEmpty, itemsOf, valueAt } from '../../base/json.ts';
import { milliValue, wholeValue } from '../../base/quantity.ts';
import { quoted } from '../../base/wording.ts';
import { builtInSchema } from '../../schema/built-in.ts';
import { besideTemplate } from './apply.ts';
import {
  amountAsPatch,
  keyAsOrigin,
  reachingPods,
  renaming,
  type RuleContext,
  setting,
  templatePathOf,
} from './fixes.ts';
import { aKind, MAY_REFUSE, TEMPLATE, type Trap } from './run.ts';
import { LISTS, SECTIONS, termsPath } from './template/affinity.ts';
import { constantOf, escapeKey, keyFor, slashInKey } from './template/metadata.ts';
import { FACTORS, isFraction } from './template/oversell.ts';
import { noContainers, slashInName } from './template/resources.ts';
import { whySkipped } from './template/validity.ts';
import { type ResourceSelector, SIDES, type Template } from './types.ts';

/** What ends or changes a string in CUE. */
const UNESCAPED = /["\\\n]/;

const trap = (
  reason: string,
  path: Trap['path'],
  message: string,
  fixes?: Trap['fixes'],
): Trap => ({
  reason,
  path: [...TEMPLATE, ...path],
  message,
  fixes,
});

const noEffect = (why: string) =>
  trap('PolicyNoEffect', [], `This template has no effect: ${why}.`);

/** Another kind may well have a spec like a Pod's, so it is left to what its objects show. */
const isKnown = ({ apiVersion = '', kind = '' }: ResourceSelector) =>
  templatePathOf(kind) !== undefined || builtInSchema.kind(apiVersion, kind) !== undefined;

function slashFault(path: string, isRemoval: boolean): string | undefined {
  if (!path.includes('/')) {
    return isRemoval
      ? 'This removes nothing: ~1 stands for a slash only when a key is set.'
      : undefined;
  }
  return path.includes('-')
    ? `The webhook garbles a key that has a slash and a dash. ${MAY_REFUSE} the policy.`
    : `The webhook turns slashes into dots, so the key becomes ${quoted(keyFor(path))}.`;
}

function* keyTraps({ operation, path = '' }: Template, context: RuleContext): Generator<Trap> {
  const key = path.replaceAll('~1', '/');
  if (!key.includes('/')) return;
  const isRemoval = operation === 'remove';
  const fixes = isRemoval
    ? keyAsOrigin(context, key, '')
    : setting(context, [...TEMPLATE, 'path'], escapeKey(path), 'Write the slash as ~1');
  const message = slashFault(path, isRemoval);
  if (message) yield trap('PolicySlash', ['path'], message, fixes);
}

function* metadataTraps(template: Template, context: RuleContext): Generator<Trap> {
  const { operation, path, value, valueRef } = template;
  const constant = value && constantOf(value);
  if (operation === 'remove') {
    if (!path) yield noEffect('remove takes its key from path, which is empty');
    return yield* keyTraps(template, context);
  }
  if (constant === undefined && (value || !valueRef?.from)) {
    return yield noEffect('it has no value to set');
  }
  const texts = typeof constant === 'object' ? Object.values(constant) : [constant ?? ''];
  if (texts.some((text) => UNESCAPED.test(text))) {
    const fixes =
      path && typeof constant === 'string'
        ? keyAsOrigin(context, path.replaceAll('~1', '/'), constant)
        : undefined;
    const message = `The webhook does not escape quotes, backslashes or line breaks in a value. ${MAY_REFUSE} the policy.`;
    yield trap('PolicyUnescaped', ['value'], message, fixes);
  }
  if (typeof constant !== 'object') return yield* keyTraps(template, context);
  for (const key of Object.keys(constant).filter((one) => one.includes('/'))) {
    const where = ['value', 'stringMap', key];
    const fixes = renaming(context, [...TEMPLATE, ...where], escapeKey(key));
    yield trap(
      'PolicyDenies',
      where,
      `${slashInKey(key)} Until then, every object that this matches is denied.`,
      fixes,
    );
  }
}

function* amountTraps({ operation, resources }: Template, context: RuleContext): Generator<Trap> {
  if (SIDES.every((side) => isEmpty(resources?.[side]))) {
    yield noEffect('it lists no requests or limits');
  }
  if (operation === 'remove') return;
  for (const side of SIDES) {
    for (const [name, amount] of Object.entries(resources?.[side] ?? {})) {
      const where = ['resources', side, name];
      const whole = wholeValue(String(amount));
      const fixes = amountAsPatch(context, side, name, amount);
      if (name.includes('/')) {
        yield trap(
          'PolicyDenies',
          where,
          `${slashInName(name)} Every object that this matches is denied.`,
          fixes,
        );
      } else if (whole * 1000n !== milliValue(String(amount))) {
        yield trap(
          'PolicyRoundsUp',
          where,
          `The webhook rounds amounts up to whole numbers, so ${amount} becomes ${whole}.`,
          fixes,
        );
      }
    }
  }
}

function* factorTraps({ operation, resourcesOversell: factors }: Template): Generator<Trap> {
  for (const { factor } of operation === 'remove' ? [] : FACTORS) {
    if (!factors?.[factor] || isFraction(factors[factor])) continue;
    const message =
      'This factor is not between 0 and 1, but it is used because another one is. The server refuses a request above its limit.';
    yield trap('PolicyFactorRange', ['resourcesOversell', factor], message);
  }
}

function* tolerationTraps(
  { operation, tolerations = [] }: Template,
  context: RuleContext,
): Generator<Trap> {
  if (tolerations.length === 0) yield noEffect('it lists no tolerations');
  if (operation === 'add' && tolerations.length > 1) {
    const message = `The webhook generates faulty CUE for adding more than one toleration. ${MAY_REFUSE} the policy.`;
    yield trap('PolicyFaultyCue', ['tolerations'], message, reachingPods(context, 'tolerations'));
  }
  for (const [index, { operator }] of tolerations.entries()) {
    if (operator || operation === 'add') continue;
    const message = `The webhook finds what to change by the operator, and this names none. ${MAY_REFUSE} the objects.`;
    const fixes = setting(
      context,
      [...TEMPLATE, 'tolerations', index, 'operator'],
      'Equal',
      'Set the operator to Equal',
    );
    yield trap('PolicyTolerationCompare', ['tolerations', index], message, fixes);
  }
}

function* affinityTraps({ operation, affinity }: Template, context: RuleContext): Generator<Trap> {
  const adds = operation !== 'replace' && operation !== 'remove';
  for (const section of SECTIONS) {
    const sizes = LISTS.map((list) => valueAt(affinity, termsPath(section, list))).map(
      (terms) => itemsOf(terms).length,
    );
    const isFaulty = adds
      ? section === 'nodeAffinity' && sizes.some((size) => size > 1)
      : sizes.every((size) => size > 0);
    if (!isFaulty) continue;
    const what = adds
      ? 'adding more than one node term'
      : 'changing both the required and the preferred list';
    const message = `The webhook generates faulty CUE for ${what}. ${MAY_REFUSE} the policy. Use one rule for each.`;
    yield trap(
      'PolicyFaultyCue',
      ['affinity', section],
      message,
      reachingPods(context, 'affinity'),
    );
  }
}

function* schedulingTraps(
  template: Template,
  type: 'affinity' | 'tolerations',
  context: RuleContext,
): Generator<Trap> {
  const { rule, selectors } = context;
  const others = selectors.filter((selector) => selector.kind !== 'Pod' && isKnown(selector));
  const { apiVersion = '', kind } = others[0] ?? {};
  if (kind) {
    const lacksSpec = builtInSchema.kind(apiVersion, kind)?.shape.fields.has('spec') === false;
    const denial = `Template ${type} go to spec.${type}, and ${aKind(kind)} has no spec, so it is denied.`;
    yield lacksSpec
      ? trap('PolicyDenies', [type], denial)
      : trap('PolicyNoEffect', ['type'], besideTemplate(type, kind), reachingPods(context, type));
    if (others.length === selectors.length) return;
  }
  yield* type === 'affinity'
    ? affinityTraps(template, context)
    : tolerationTraps(template, context);
  const { targetOperations: only = [] } = rule;
  if (template.operation === 'add' && (only.length === 0 || only.includes('UPDATE'))) {
    const consequence =
      type === 'affinity'
        ? 'A pod’s affinity cannot change, so its updates are refused.'
        : 'The pod gains a duplicate each time.';
    const fixes = setting(context, ['targetOperations'], ['CREATE'], 'Run it only on CREATE');
    yield trap(
      'PolicyRepeats',
      ['operation'],
      `This adds again on every update. ${consequence}`,
      fixes,
    );
  }
}

/** What a template runs into whatever the object. */
export function* templateTraps(template: Template, context: RuleContext): Generator<Trap> {
  const { type } = template;
  if (type === 'resources' || type === 'resourcesOversell') {
    const misfit = context.selectors.find(
      (selector) =>
        isKnown(selector) &&
        selector.kind !== 'Pod' &&
        templatePathOf(selector.kind)?.join() !== 'spec,template',
    );
    if (misfit?.kind) {
      yield trap(
        'PolicyDenies',
        ['type'],
        `${noContainers(misfit.kind)} Each one that this matches is denied.`,
      );
    }
  }
  const skipped = whySkipped(template);
  if (skipped) {
    yield trap('PolicySkipped', [], `The webhook skips this template without a word: ${skipped}.`);
  } else if (type === 'affinity' || type === 'tolerations') {
    yield* schedulingTraps(template, type, context);
  } else if (type === 'resources') yield* amountTraps(template, context);
  else if (type === 'resourcesOversell') yield* factorTraps(template);
  else yield* metadataTraps(template, context);
}
