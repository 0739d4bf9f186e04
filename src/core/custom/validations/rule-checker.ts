import type { Gates } from '../../base/gates.ts';
import type { ValidationRule } from '../../schema/generated/types.ts';
import type { Schema } from '../../schema/openapi/schema.ts';
import { estimateSource, type Objection } from '../../cel/check/check.ts';
import { declarer, mostInRequest } from '../../cel/check/declarations.ts';
import { Estimator } from '../../cel/check/estimator.ts';
import { type Declared, show, type } from '../../cel/check/types.ts';

const RESULTS = {
  rule: { name: 'bool', advice: 'A rule must give true or false. Compare it with something.' },
  messageExpression: { name: 'string', advice: 'A message must be text. Build it with format().' },
};

export type ExpressionKey = keyof typeof RESULTS;

export interface Costed {
  cost: number;
  /** It works on a value whose size the server cannot tell. */
  isBoundless: boolean;
  usesOldSelf: boolean;
}

export type Checked = Costed | Objection;

/** No limits in a schema make one run cost this much. */
const BOUNDLESS_COST = 1e18;

/** Does to the rules of one schema what the server does before it takes them. Matches compileRule. */
export class RuleChecker {
  readonly declare: (schema: Schema) => Declared | null;
  private readonly gates: Gates;

  constructor(root: Schema, gates: Gates) {
    this.declare = declarer(root, gates);
    this.gates = gates;
  }

  /** `times` is how often an object can have the value, if its lists and maps have limits. */
  check(item: ValidationRule, key: ExpressionKey, self: Declared, times: number): Checked {
    const oldSelf = item.optionalOldSelf ? type('optional', self.type) : self.type;
    const estimator = new Estimator({ self, oldSelf: { ...self, type: oldSelf } }, this.gates);
    const result = estimateSource(item[key] ?? '', estimator);
    if (!('type' in result)) return result;
    if (result.type.name !== RESULTS[key].name)
      return { fault: `This gives ${show(result.type)}. ${RESULTS[key].advice}` };
    const isBoundless = result.cost >= BOUNDLESS_COST;
    if (isBoundless && this.gates.CELBeyondComparison)
      return { doubt: 'its cost depends on a size that Kubernetes 1.34 cannot tell' };
    const runs = times < Infinity ? times : mostInRequest(self);
    return {
      cost: result.cost * (key === 'rule' ? runs : 1),
      isBoundless,
      usesOldSelf: estimator.uses.has('oldSelf'),
    };
  }
}
