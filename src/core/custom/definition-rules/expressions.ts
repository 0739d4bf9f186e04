import { startsWith } from '../../base/path.ts';
import type { Rule } from '../../rules/cursor.ts';
import type { ValidationRule } from '../../schema/generated/types.ts';
import { followFieldPath } from '../field-path.ts';
import { hasRules, type Schema } from '../schema.ts';
import type { RuleEngine } from '../strategy.ts';
import { eachChild } from './walk.ts';

const REASONS = [
  'FieldValueDuplicate',
  'FieldValueForbidden',
  'FieldValueInvalid',
  'FieldValueRequired',
];

interface Surroundings {
  /** Absent where the schema is too broken for the server to compile its rules. */
  engine: RuleEngine | undefined;
  /** Inside a list whose items have no keys, a value has no stored counterpart. */
  hasNoPast?: boolean;
}

const isBlank = (text: string | undefined) => text?.trim() === '';
const hasLines = (text: string | undefined) => /[\r\n]/.test(text?.trim() ?? '');

const validateRuleText: Rule<ValidationRule, Schema> = (item, at, schema) => {
  const { rule, message, messageExpression, fieldPath } = item;
  if (isBlank(rule)) at.required('rule', 'Write a CEL expression, such as self.min <= self.max.');
  else if (isBlank(message) || hasLines(message)) at.invalid('message', 'Write one line of text.');
  else if (hasLines(rule) && !message)
    at.required('message', 'A rule of several lines needs a message.');
  if (isBlank(messageExpression))
    at.required('messageExpression', 'Write an expression, or remove this.');
  at.oneOf('reason', REASONS);
  if (fieldPath && !followFieldPath(fieldPath, schema))
    at.invalid(
      'fieldPath',
      'Name a field of this schema, as in .limits.cpu. It cannot enter a list.',
    );
};

const compileRule: Rule<ValidationRule, Surroundings & { schema: Schema }> = (item, at, around) => {
  const { engine, schema, hasNoPast } = around;
  for (const key of ['rule', 'messageExpression'] as const) {
    const source = item[key];
    const fault = source && engine?.expressionFault(source, schema);
    if (fault) return at.invalid(key, fault);
  }
  const usesOldSelf = engine?.usesOldSelf(item.rule);
  if (usesOldSelf && hasNoPast)
    at.invalid('rule', 'Inside a list, oldSelf needs “x-kubernetes-list-type: map” on that list.');
  if (usesOldSelf === false && item.optionalOldSelf !== undefined)
    at.invalid('optionalOldSelf', 'The rule does not use oldSelf. Remove this.');
};

export const validateRules: Rule<Schema, Surroundings> = (schema, at, around) => {
  if (!hasRules(schema)) return;
  at.each('x-kubernetes-validations', validateRuleText, schema);
  // The server compiles no rule on a schema that has a fault anywhere inside.
  const here = at.pathTo();
  if (!at.findings.some(({ path }) => startsWith(path, here)))
    at.each('x-kubernetes-validations', compileRule, { ...around, schema });
  const isKeyless = schema.type === 'array' && schema['x-kubernetes-list-type'] !== 'map';
  eachChild(schema, at, validateRules, isKeyless ? { ...around, hasNoPast: true } : around);
};
