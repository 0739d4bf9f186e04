import type { Cursor, Rule } from '../../rules/cursor.ts';
import { type Schema, valueSchema } from '../../schema/openapi/schema.ts';

/** Runs a rule on the schemas of a node's fields and items. Most nodes have neither. */
export function eachPart<C>(schema: Schema, at: Cursor<Schema>, rule: Rule<Schema, C>, context: C) {
  if (schema.items) at.field('items', rule, context);
  if (schema.properties) at.field('properties', (_, inner) => inner.entries(rule, context));
}

/** The same, and on that of a map's values. */
export function eachChild<C>(
  schema: Schema,
  at: Cursor<Schema>,
  rule: Rule<Schema, C>,
  context: C,
) {
  eachPart(schema, at, rule, context);
  const values = valueSchema(schema);
  // The cursor is already on the value; only its type is narrowed here.
  if (values) at.field('additionalProperties', () => rule(values, at, context));
}

export const hasBranches = ({ allOf, anyOf, oneOf, not }: Schema) =>
  (allOf ?? anyOf ?? oneOf ?? not) !== undefined;

export function eachBranch<C>(
  schema: Schema,
  at: Cursor<Schema>,
  rule: Rule<Schema, C>,
  context: C,
): void {
  if (!hasBranches(schema)) return;
  at.each('allOf', rule, context);
  at.each('anyOf', rule, context);
  at.each('oneOf', rule, context);
  at.field('not', rule, context);
}

export function inProperty(at: Cursor<Schema>, key: string, rule: Rule<Schema>): void {
  at.field('properties', (_, inner) => inner.as(`[${key}]`).field(key, rule));
}
