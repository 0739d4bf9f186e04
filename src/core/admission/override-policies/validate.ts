import { childOf, type Json, mapOf } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import { parseQuantity } from '../../base/quantity.ts';
import { quoted } from '../../base/wording.ts';
import { validateToleration } from '../../pod/scheduling/tolerations.ts';
import { type Cursor, HERE, type Rule } from '../../rules/cursor.ts';
import { inField } from '../../rules/within.ts';
import type { Shape } from '../../schema/shape.ts';
import { fixesFor } from './remedies.ts';
import { policySchema } from './schema.ts';
import { cueFaults } from './template/compile.ts';
import {
  type Origin,
  type Overriders,
  type OverrideRule,
  type PolicySpec,
  SIDES,
} from './types.ts';

/** The definition lists the choices of these fields only. The others take any text. */
const ENUMERATED = new Set(['type', 'operation', 'op', 'from', 'method']);

function checkAmounts(amounts: Json | undefined, path: Path, at: Cursor<unknown>): void {
  for (const side of SIDES) {
    for (const [name, amount] of Object.entries(mapOf(childOf(amounts, side)))) {
      const text = typeof amount === 'object' ? '' : String(amount);
      if (parseQuantity(text)) continue;
      at.invalid(
        [...path, side, name],
        `${quoted(text)} is not an amount. Write one as in 500m or 1Gi.`,
      );
    }
  }
}

/** What the definition's schema enforces, in the pod's types too. */
function checkSchema(value: Json | undefined, shape: Shape, path: Path, at: Cursor<unknown>): void {
  if (shape.type === 'list' && Array.isArray(value)) {
    value.forEach((item, index) => checkSchema(item, shape.item, [...path, index], at));
  }
  if (shape.type !== 'struct') return;
  if (shape === policySchema.shape('OverrideAmounts')) checkAmounts(value, path, at);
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

const validateOrigin: Rule<Origin, ReadonlySet<number>> = (origin, at, overwritten) => {
  at.each('tolerations', validateToleration);
  if (origin.type === 'resourceOversell' && overwritten.has(origin.containerCount ?? 0)) {
    at.invalid(
      'type',
      'One rule cannot both set and oversell a container’s resources. Move this to a rule of its own.',
    );
  }
};

const validateOrigins: Rule<Overriders> = ({ origin = [] }, at) => {
  const setting = origin.filter(({ type }) => type === 'resourceRequirements');
  at.each(
    'origin',
    validateOrigin,
    new Set(setting.map(({ containerCount = 0 }) => containerCount)),
  );
};

/** Matches patchOverridePolicy and validateOverridePolicy. */
const validateRule: Rule<OverrideRule, PolicySpec> = (rule, at, spec) => {
  const { template, cue } = rule.overriders ?? {};
  const doubt = (path: Path, what: string) =>
    at.report(
      'unchecked',
      'PolicyCue',
      path,
      `${what} The cluster refuses the policy if this does not compile.`,
      { onKey: true },
    );
  at.field('overriders', validateOrigins);
  if (cue) doubt(['overriders', 'cue'], 'CUE is not run here.');
  for (const fault of template ? cueFaults(template) : []) {
    if (fault.compiles) doubt(fault.path, 'The webhook takes this for CUE, which is not run here.');
    else {
      const message = `The webhook turns this into CUE that does not compile. ${fault.message}`;
      const fixes = fixesFor(fault, { rule, path: at.pathTo(), spec });
      at.invalid(fault.path, message, { fixes, onKey: fault.reason === 'PolicyOneEach' });
    }
  }
};

const validateSpec: Rule<PolicySpec, boolean> = (spec, at, isSeen) => {
  checkSchema(spec, policySchema.shape('OverridePolicySpec'), HERE, at);
  if (isSeen) at.each('overrideRules', validateRule, spec);
};

/** The definition's schema, and what the webhook adds for a policy that it sees. */
export const validatePolicy = inField('spec', validateSpec);
