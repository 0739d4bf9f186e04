import { childOf, type Json } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import { parseQuantity } from '../../base/quantity.ts';
import { quoted } from '../../base/wording.ts';
import { validateToleration } from '../../pod/tolerations.ts';
import { type Cursor, HERE, type Rule } from '../../rules/cursor.ts';
import type { Shape } from '../../schema/shape.ts';
import { policySchema } from './schema.ts';
import { FACTORS, parseFactor } from './template/oversell.ts';
import { whySkipped } from './template/validity.ts';
import {
  type Amounts,
  type Origin,
  type OverridePolicy,
  type Overriders,
  type OverrideRule,
  type PolicySpec,
  SIDES,
  type Template,
} from './types.ts';

/** The definition lists the choices of these fields only. The others take any text. */
const ENUMERATED = new Set(['type', 'operation', 'op', 'from', 'method']);

/** What the definition's schema enforces, in the pod's types too. */
function checkSchema(value: Json | undefined, shape: Shape, path: Path, at: Cursor<unknown>): void {
  if (shape.type === 'list' && Array.isArray(value)) {
    value.forEach((item, index) => checkSchema(item, shape.item, [...path, index], at));
  }
  if (shape.type !== 'struct') return;
  for (const { name, shape: inner, required } of shape.fields.values()) {
    const child = childOf(value, name);
    const choices = inner.type === 'string' && ENUMERATED.has(name) ? inner.choices : undefined;
    if (child === undefined) {
      if (required) at.required([...path, name], `Add ${name}.`);
    } else if (choices && typeof child === 'string' && !choices.includes(child)) {
      at.unsupported([...path, name], child, choices);
    } else checkSchema(child, inner, [...path, name], at);
  }
}

const validateAmounts: Rule<Amounts> = (amounts, at) => {
  for (const side of SIDES) {
    for (const [name, amount] of Object.entries(amounts[side] ?? {})) {
      if (parseQuantity(String(amount))) continue;
      at.invalid(
        [side, name],
        `${quoted(String(amount))} is not an amount. Write one as in 500m or 1Gi.`,
      );
    }
  }
};

const validateTemplate: Rule<Template> = (template, at) => {
  at.field('resources', validateAmounts);
  if (template.type !== 'resourcesOversell' || whySkipped(template)) return;
  // Factors are pasted into the generated CUE, which does not compile with a word among them.
  for (const { factor } of FACTORS) {
    const text = template.resourcesOversell?.[factor];
    if (text && !parseFactor(text)) {
      at.invalid(['resourcesOversell', factor], 'Use a number, as in "0.5".');
    }
  }
};

const validateOrigin: Rule<Origin, ReadonlySet<number>> = (origin, at, overwritten) => {
  at.each('tolerations', validateToleration);
  at.field('resourceRequirements', validateAmounts);
  if (origin.type === 'resourceOversell' && overwritten.has(origin.containerCount ?? 0)) {
    at.invalid(
      'type',
      'One rule cannot both set and oversell a container’s resources. Move this to a rule of its own.',
    );
  }
};

const validateOverriders: Rule<Overriders> = ({ origin = [], cue }, at) => {
  const setting = origin.filter(({ type }) => type === 'resourceRequirements');
  at.field('template', validateTemplate);
  at.each(
    'origin',
    validateOrigin,
    new Set(setting.map(({ containerCount = 0 }) => containerCount)),
  );
  if (cue) {
    const message = 'CUE is not run here. The cluster refuses the policy if this does not compile.';
    at.report('unchecked', 'PolicyCue', 'cue', message, { onKey: true });
  }
};

const validateRule: Rule<OverrideRule> = (_rule, at) => at.field('overriders', validateOverriders);

const validateSpec: Rule<PolicySpec> = (spec, at) => {
  checkSchema(spec, policySchema.shape('OverridePolicySpec'), HERE, at);
  at.each('overrideRules', validateRule);
};

/** The definition's schema, and what the webhook adds. Matches validateOverridePolicy. */
export const validatePolicy: Rule<OverridePolicy> = (_policy, at) => at.field('spec', validateSpec);
