import { estimateSource } from '../cel/check/check.ts';
import { Estimator } from '../cel/check/estimator.ts';
import { type Declared, show, type Type, type } from '../cel/check/types.ts';
import { type Cursor, HERE } from '../rules/cursor.ts';

export const declared = (of: Type, size = Infinity): Declared => ({
  type: of,
  size,
  leastBytes: 1,
});

export function objectOf(fields: Record<string, Type | Declared>): Type {
  const entries = Object.entries(fields).map(
    ([name, field]) => [name, 'type' in field ? field : declared(field)] as const,
  );
  return { ...type('object'), fields: new Map(entries) };
}

/** Where a kind's CEL expressions run. */
export interface Environment {
  variables: Readonly<Record<string, Declared>>;
  /** The types that they may give, as `show` writes them. Without any, all will do. */
  results: readonly string[];
  /** Finds what the server has there, and we cannot check. */
  beyondUs: RegExp;
  mostCost?: number;
}

export function validateExpression(source: string, at: Cursor<string>, within: Environment): void {
  const doubt = (why: string) =>
    at.report('unchecked', 'RuleNotChecked', HERE, `This is not checked, because ${why}.`);
  const result = estimateSource(source, new Estimator(within.variables, at.gates, 'roughly'));
  if ('doubt' in result) return doubt(result.doubt);
  if ('fault' in result) {
    const unknown = within.beyondUs.exec(source)?.[0];
    return unknown ? doubt(`it uses ${unknown}`) : at.invalid(HERE, result.fault);
  }
  if (within.results.length > 0 && !within.results.includes(show(result.type)))
    at.invalid(HERE, `This gives ${show(result.type)}, where ${within.results[0]} is needed.`);
  else if (result.cost > (within.mostCost ?? Infinity)) doubt('it may cost too much');
}
