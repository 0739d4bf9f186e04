import { Undecided } from '../../base/go/budget.ts';
import { parse } from '../parse.ts';
import { Unparsable } from '../tokens.ts';
import type { Estimate } from './costs.ts';
import type { Estimator } from './estimator.ts';
import { IllTyped } from './types.ts';

/** The server refuses an expression with a `fault`. Of one with a `doubt` we cannot tell. */
export type Objection = { fault: string } | { doubt: string };

/** Reads an expression, and works out its type and cost. */
export function estimateSource(source: string, estimator: Estimator): Estimate | Objection {
  const parsed = parse(source);
  if (parsed instanceof Unparsable) {
    const fault = 'This is not a CEL expression. Check its brackets, quotes and operators.';
    return parsed.isCertain ? { fault } : { doubt: 'it could not be read' };
  }
  try {
    return estimator.estimate(parsed);
  } catch (error) {
    if (error instanceof IllTyped) return { fault: error.message };
    if (error instanceof Undecided) return { doubt: error.message };
    if (error instanceof RangeError) return { doubt: 'it is nested too deeply' };
    throw error;
  }
}
