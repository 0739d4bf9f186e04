import { startCheck, startObject, Undecided } from '../../base/go/budget.ts';
import { remembered } from '../../base/memo.ts';
import type { Path } from '../../base/path.ts';
import { compilerFor } from '../../cel/compile.ts';
import { RuleError, Unknown, type Value } from '../../cel/value.ts';
import type { Variable } from '../../schema/generated/types.ts';
import { type Inputs, type Reads, storedValue, WHO_ASKS } from './inputs.ts';
import type { Invocation } from './invocations.ts';

const compile = compilerFor(
  'object',
  'oldObject',
  'request',
  'params',
  'namespaceObject',
  'variables',
);

/** What an expression gave, or why it failed, or why we cannot tell; and the field that settled it. */
export type Outcome = ({ value: Value } | { error: string } | { doubt: string }) & { read?: Path };

/** Works out each variable when it is first read. */
class Variables extends Map<Value, Value> {
  find: (name: Value) => Value | undefined = () => undefined;

  override get(name: Value): Value | undefined {
    return this.find(name);
  }
}

/** Runs the expressions of one invocation on one state of the object. */
export class Evaluator {
  private readonly inputs: Inputs;
  private readonly invocation: Invocation;
  private readonly known = new Map<Variable, { value: Value } & Reads>();

  constructor(invocation: Invocation, inputs: Inputs) {
    this.inputs = inputs;
    this.invocation = invocation;
    startObject();
  }

  /** The server gives a match condition no Namespace. */
  evaluate(source: string, isCondition = false): Outcome {
    const { reads } = this.inputs;
    reads.last = reads.missing = undefined;
    startCheck();
    try {
      const value = this.run(source, this.invocation.policy.spec.variables ?? [], isCondition);
      return { value, read: reads.last };
    } catch (error) {
      if (error instanceof RuleError)
        return { error: error.message, read: reads.missing ?? reads.last };
      if (error instanceof Undecided) return { doubt: error.message };
      throw error;
    }
  }

  /** Whether the match conditions hold, or else the one that keeps that open. One that is false outweighs all. */
  conditions(): boolean | (Outcome & { path: Path }) {
    const outcomes = (this.invocation.policy.spec.matchConditions ?? []).map(
      ({ expression }, i) => ({
        ...this.evaluate(expression, true),
        path: ['matchConditions', i, 'expression'],
      }),
    );
    if (outcomes.some((one) => 'value' in one && one.value === false)) return false;
    return outcomes.find((one) => 'doubt' in one) ?? outcomes.find((one) => 'error' in one) ?? true;
  }

  private run(source: string, visible: readonly Variable[], isCondition = false): Value {
    const program = compile(source);
    if (program instanceof Undecided)
      throw new Unknown(/\bauthorizer\b/.test(source) ? WHO_ASKS : program.message);
    const { value, oldObject, request, namespace } = this.inputs;
    const { policy, params } = this.invocation;
    const variables = program.uses.has('variables') ? new Variables() : null;
    if (variables) variables.find = (name) => this.variable(name, visible);
    return program.run(
      value,
      oldObject,
      request,
      params ? storedValue(params) : null,
      !isCondition && program.uses.has('namespaceObject') ? namespace(policy) : null,
      variables,
    );
  }

  private variable(name: Value, visible: readonly Variable[]): Value | undefined {
    const index = visible.findLastIndex((one) => one.name === name);
    const [variable, { reads }] = [visible[index], this.inputs];
    if (!variable) return undefined;
    const before = reads.last;
    const { value, last } = remembered(this.known, variable, ({ expression }) => {
      reads.last = undefined;
      return { value: this.run(expression, visible.slice(0, index)), last: reads.last };
    });
    reads.last = last ?? before;
    return value;
  }
}
