import { isEmpty } from '../../base/json.ts';
import { milliValue, wholeValue } from '../../base/quantity.ts';
import { quoted } from '../../base/wording.ts';
import { builtInSchema } from '../../schema/built-in.ts';
import { amountAsPatch, renaming, type RuleContext, setting, templatePathOf } from './fixes.ts';
import { NO_OPERATION } from './patch.ts';
import { selectingPods } from './remedies.ts';
import { besideTemplate } from './result.ts';
import { aKind, TEMPLATE, templateTrap as trap, type Trap } from './run.ts';
import { dotted } from './template/cue.ts';
import { constantOf, NO_VALUE, slashInKey } from './template/metadata.ts';
import { FACTORS, isFraction } from './template/oversell.ts';
import { noContainers, slashInName } from './template/resources.ts';
import { NO_OPERATOR } from './template/tolerations.ts';
import { whySkipped } from './template/validity.ts';
import { type ResourceSelector, SIDES, type Template } from './types.ts';

const DENIED = 'Every object that this matches is denied.';

const noEffect = (why: string) =>
  trap('PolicyNoEffect', [], `This template has no effect: ${why}.`);

/** Another kind may well have a spec like a Pod's, so it is left to what its objects show. */
const isKnown = ({ apiVersion = '', kind = '' }: ResourceSelector) =>
  templatePathOf(kind) !== undefined || builtInSchema.kind(apiVersion, kind) !== undefined;

function* keyTraps({ operation, path = '' }: Template): Generator<Trap> {
  if (path.includes('/')) {
    // With a dash too, the policy is refused.
    if (path.includes('-')) return;
    const message = `The webhook turns slashes into dots, so the key becomes ${quoted(dotted(path))}.`;
    yield trap('PolicySlash', ['path'], message);
  } else if (operation === 'remove' && path.includes('~1')) {
    const message = 'This removes nothing: ~1 stands for a slash only when a key is set.';
    yield trap('PolicySlash', ['path'], message);
  }
}

function* metadataTraps(template: Template, context: RuleContext): Generator<Trap> {
  const { operation, value, valueRef } = template;
  const constant = value && constantOf(value);
  if (operation === 'remove') return yield* keyTraps(template);
  if (!value && !valueRef) {
    // It still creates the map, for patches to write into.
    if (!context.rule.overriders?.plaintext) yield noEffect('it has no value to set');
    return;
  }
  if (!operation) yield trap('PolicyNoOperation', ['operation'], `${NO_OPERATION} ${DENIED}`);
  if (constant === NO_VALUE) {
    const message = `This is empty, so the webhook writes ${quoted(NO_VALUE)}.`;
    yield trap('PolicyNoValue', ['value'], message);
  }
  if (typeof constant !== 'object') return yield* keyTraps(template);
  for (const key of Object.keys(constant).filter((one) => one.includes('/'))) {
    const where = ['value', 'stringMap', key];
    const fixes = renaming(context, [...TEMPLATE, ...where], key.replaceAll('/', '~1'));
    yield trap('PolicyDenies', where, `${slashInKey(key)} ${DENIED}`, fixes);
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
        yield trap('PolicyDenies', where, `${slashInName(name)} ${DENIED}`, fixes);
      } else if (whole * 1000n !== milliValue(String(amount))) {
        const message = `The webhook rounds amounts up to whole numbers, so ${amount} becomes ${whole}.`;
        yield trap('PolicyRoundsUp', where, message, fixes);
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

function* tolerationTraps({ operation, tolerations = [] }: Template): Generator<Trap> {
  if (tolerations.length === 0) yield noEffect('it lists no tolerations');
  for (const [index, { operator }] of operation === 'add' ? [] : tolerations.entries()) {
    if (operator === 'Equal' || operator === 'Exists') continue;
    const message = `${NO_OPERATOR} Every object that has tolerations is denied.`;
    yield trap('PolicyNoOperator', ['tolerations', index], message);
  }
}

function* schedulingTraps(
  template: Template,
  type: 'affinity' | 'tolerations',
  context: RuleContext,
): Generator<Trap> {
  const { resourceSelectors: selectors = [] } = context.spec;
  const others = selectors.filter((selector) => selector.kind !== 'Pod' && isKnown(selector));
  const { apiVersion = '', kind } = others[0] ?? {};
  if (kind) {
    const lacksSpec = builtInSchema.kind(apiVersion, kind)?.shape.fields.has('spec') === false;
    const isDenied = template.operation === 'remove' ? type === 'tolerations' : lacksSpec;
    const denial = `Template ${type} go to spec.${type}, where only a Pod has them, so ${aKind(kind)} is denied.`;
    // Where the objects' own remarks would go, so that it is said once.
    const reason = template.operation === 'remove' ? 'PolicyRemoval' : 'PolicyDenies';
    yield isDenied
      ? trap(reason, [type], denial, selectingPods(context))
      : trap('PolicyWrongKind', ['type'], besideTemplate(type, kind));
    if (others.length === selectors.length) return;
  }
  if (type === 'tolerations') yield* tolerationTraps(template);
  const { targetOperations: only = [] } = context.rule;
  if (template.operation === 'add' && (only.length === 0 || only.includes('UPDATE'))) {
    const consequence =
      type === 'affinity'
        ? 'A pod’s affinity cannot change, so its updates are refused.'
        : 'The pod gains a duplicate each time.';
    const fixes = setting(context, ['targetOperations'], ['CREATE'], 'Run it only on CREATE');
    const message = `This adds again on every update. ${consequence}`;
    yield trap('PolicyRepeats', ['operation'], message, fixes);
  }
}

/** What a template runs into whatever the object. */
export function* templateTraps(template: Template, context: RuleContext): Generator<Trap> {
  const { type } = template;
  if (type === 'resources' || type === 'resourcesOversell') {
    const misfit = context.spec.resourceSelectors?.find(
      (selector) =>
        isKnown(selector) &&
        selector.kind !== 'Pod' &&
        templatePathOf(selector.kind)?.join() !== 'spec,template',
    );
    if (misfit?.kind) {
      const message = `${noContainers(misfit.kind)} Each one that this matches is denied.`;
      yield trap('PolicyWrongKind', ['type'], message);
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
