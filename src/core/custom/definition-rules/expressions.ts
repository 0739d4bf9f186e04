import { sum } from '../../base/collections.ts';
import { startsWith } from '../../base/path.ts';
import { grouped } from '../../base/wording.ts';
import { type Cursor, HERE, type Rule } from '../../rules/cursor.ts';
import type { ValidationRule } from '../../schema/generated/types.ts';
import type { Checked, Costed, ExpressionKey } from '../validations/rule-checker.ts';
import type { RuleEngine } from '../validations/engine.ts';
import { followFieldPath } from '../field-path.ts';
import { hasRules, type Schema } from '../../schema/openapi/schema.ts';
import { eachChild } from './walk.ts';

const REASONS = [
  'FieldValueDuplicate',
  'FieldValueForbidden',
  'FieldValueInvalid',
  'FieldValueRequired',
];

const MAX_COST = 10_000_000;
const MAX_TOTAL_COST = 100_000_000;
const MOST_BLAMED = 4;

const ADD_LIMITS =
  'Add maxItems, maxProperties or maxLength to what it reads, and to the lists and maps around it.';

/** Where in a schema a rule stands. */
interface Site {
  schema: Schema;
  /** How often an object can have this value. Infinite inside a list or map with no limit. */
  times: number;
  /** Inside a list whose items have no keys, a value has no stored counterpart. */
  hasNoPast: boolean;
}

function siteInside({ schema, times, hasNoPast }: Site): Omit<Site, 'schema'> {
  const isList = schema.type === 'array';
  const isMap = schema.type === 'object' && schema.additionalProperties !== undefined;
  const limit = isList ? schema.maxItems : isMap ? schema.maxProperties : 1;
  const isBounded = limit !== undefined && times < Infinity;
  return {
    times: isBounded ? times * Math.max(Number(limit), 0) : Infinity,
    hasNoPast: hasNoPast || (isList && schema['x-kubernetes-list-type'] !== 'map'),
  };
}

function eachRule(root: Schema, atRoot: Cursor<Schema>, rule: Rule<ValidationRule, Site>): void {
  const visit: Rule<Schema, Omit<Site, 'schema'>> = (schema, at, around) => {
    if (!hasRules(schema)) return;
    const site = { ...around, schema };
    at.each('x-kubernetes-validations', rule, site);
    eachChild(schema, at, visit, siteInside(site));
  };
  visit(root, atRoot, { times: 1, hasNoPast: false });
}

const isBlank = (text: string | undefined) => text?.trim() === '';
const hasLines = (text: string | undefined) => /[\r\n]/.test(text?.trim() ?? '');

const validateRuleText: Rule<ValidationRule, Site> = (item, at, { schema }) => {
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

export const validateRuleTexts: Rule<Schema> = (root, at) => eachRule(root, at, validateRuleText);

interface Expense {
  item: ValidationRule;
  key: ExpressionKey;
  cost: number;
}

function explainCost({ cost, isBoundless }: Costed): string {
  if (isBoundless)
    return 'The server cannot tell how large a value in this expression may get, and so finds it too costly. Use fields that have limits directly, and format() in place of string().';
  const share = grouped(Math.ceil((100 * cost) / MAX_COST));
  return `At worst this costs ${share}% of what the server allows an expression. ${ADD_LIMITS}`;
}

function compileRule(
  item: ValidationRule,
  at: Cursor<ValidationRule>,
  { hasNoPast }: Site,
  check: (key: ExpressionKey) => Checked,
): Expense[] {
  const expenses: Expense[] = [];
  let usesOldSelf: boolean | undefined = false;
  for (const key of ['rule', 'messageExpression'] as const) {
    if (!item[key]) continue;
    const checked = check(key);
    if ('fault' in checked) {
      at.invalid(key, checked.fault);
      break;
    }
    if (key === 'rule') usesOldSelf = 'doubt' in checked ? undefined : checked.usesOldSelf;
    if ('doubt' in checked) {
      at.report(
        'unchecked',
        'RuleNotChecked',
        key,
        `This is not checked, because ${checked.doubt}.`,
      );
    } else {
      expenses.push({ item, key, cost: checked.cost });
      if (checked.cost > MAX_COST) at.forbidden(key, explainCost(checked));
    }
  }
  if (usesOldSelf && hasNoPast)
    at.invalid('rule', 'Inside a list, oldSelf needs “x-kubernetes-list-type: map” on that list.');
  if (usesOldSelf === false && item.optionalOldSelf !== undefined) {
    const echoOf = expenses.length === 0 ? at.pathTo('rule') : undefined;
    at.invalid('optionalOldSelf', 'The rule does not use oldSelf. Remove this.', { echoOf });
  }
  return expenses;
}

function validateTotalCost(root: Schema, at: Cursor<Schema>, expenses: Expense[]): void {
  if (sum(expenses, ({ cost }) => cost) <= MAX_TOTAL_COST) return;
  const blamed = expenses
    .filter(({ cost }) => cost >= MAX_TOTAL_COST / 100)
    .sort((a, b) => b.cost - a.cost)
    .slice(0, MOST_BLAMED);
  const message = 'Together, the rules of this schema cost more than the server allows.';
  const start = at.findings.length;
  eachRule(root, at, (item, inRule) => {
    for (const { key, cost } of blamed.filter((expense) => expense.item === item)) {
      const echoOf = cost > MAX_COST ? inRule.pathTo(key) : undefined;
      inRule.forbidden(key, `${message} This is one of the dearest. ${ADD_LIMITS}`, { echoOf });
    }
  });
  at.forbidden(HERE, message, { onKey: true, echoOf: at.findings[start]?.path });
}

/** Checks the types and the cost of each rule. */
export const compileRules: Rule<Schema, RuleEngine> = (root, at, engine) => {
  const checker = engine.checkerFor(root, at.gates);
  const faults = at.findings.map(({ path }) => path);
  const expenses: Expense[] = [];
  eachRule(root, at, (item, inRule, site) => {
    // The server compiles no rule on a schema that has a fault anywhere inside.
    const holder = inRule.pathTo().slice(0, -2);
    if (faults.some((path) => startsWith(path, holder))) return;
    const self = checker.declare(site.schema);
    if (self) {
      const check = (key: ExpressionKey) => checker.check(item, key, self, site.times);
      expenses.push(...compileRule(item, inRule, site, check));
    } else {
      const message =
        'A rule needs a value of a known type. Give this schema, and its items, a type.';
      inRule
        .as((field) => field.replace(/\[\d+]$/, ''))
        .report('error', 'InternalError', 'rule', message);
    }
  });
  validateTotalCost(root, at, expenses);
};
