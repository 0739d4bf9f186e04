import type { Rule } from '../../rules/cursor.ts';
import { startObject } from '../../base/go/budget.ts';
import type { RuleEngine } from '../validations/engine.ts';
import { hasUnknownFields } from '../decode.ts';
import { checkEmbedded } from '../embedded.ts';
import { joinFields, NO_FIELD, type Site } from '../site.ts';
import type { Schema } from '../../schema/openapi/schema.ts';
import { checkValues } from '../values.ts';
import { eachPart } from './walk.ts';

/** A default must be a value that its own schema takes. Matches ValidateDefaults. */
export const validateDefaults: Rule<Schema, RuleEngine | undefined> = (schema, at, engine) => {
  // The server does not look at defaults under additionalProperties.
  eachPart(schema, at, validateDefaults, engine);
  const value = schema.default;
  if (value === undefined) return;
  if (hasUnknownFields(value, schema))
    at.invalid('default', 'This has fields that the schema lacks.');
  const root: Site = { value, schema };
  startObject();
  const faults = [...checkEmbedded(root, at.gates), ...checkValues(root, at.gates, true)];
  const all = faults.length > 0 ? faults : (engine?.checkRules(root) ?? []);
  for (const { source, reason, field, path, message } of all) {
    const inner = field === NO_FIELD ? '' : field;
    // The schema check puts a dot even before an index.
    const isRuleOnItem = all !== faults && inner.startsWith('[');
    const spelling = isRuleOnItem ? `default${inner}` : joinFields('default', inner);
    at.as(spelling).report(source, reason, ['default', ...path], message);
  }
};
