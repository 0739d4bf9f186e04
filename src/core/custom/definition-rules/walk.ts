import type { Cursor, Rule } from '../../rules/cursor.ts';
import { type Schema, valueSchema } from '../../schema/openapi/schema.ts';

/** Runs a rule on the schemas of a node's fields, items and values. */
export function eachChild<C>(
  schema: Schema,
  at: Cursor<Schema>,
  rule: Rule<Schema, C>,
  context: C,
) {
  at.field('items', rule, context);
  at.field('properties', (_, inner) => inner.entries(rule, context));
  const values = valueSchema(schema);
  // The cursor is already on the value; only its type is narrowed here.
  if (values) at.field('additionalProperties', () => rule(values, at, context));
}

export function eachBranch<C>(at: Cursor<Schema>, rule: Rule<Schema, C>, context: C): void {
  at.each('allOf', rule, context);
  at.each('anyOf', rule, context);
  at.each('oneOf', rule, context);
  at.field('not', rule, context);
}

export function inProperty(at: Cursor<Schema>, key: string, rule: Rule<Schema>): void {
  at.field('properties', (_, inner) => inner.as(`[${key}]`).field(key, rule));
}
