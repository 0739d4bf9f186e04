import type { Key } from '../../base/path.ts';
import { checkLength, spend, spendOnText } from '../go/budget.ts';
import { bytesOf } from '../go/bytes.ts';
import { fail } from '../go/failure.ts';
import { show } from '../go/format.ts';
import {
  Bytes,
  describe,
  Dict,
  Integer,
  integerOf,
  isTrue,
  Struct,
  type Value,
} from '../go/value.ts';
import { compileBinding, compilePipeline } from './expression.ts';
import { type Frame, located, Scope, store } from './frame.ts';
import {
  type Control,
  type Definition,
  type Site,
  type Statement,
  TemplateError,
} from './syntax.ts';

/** What Go prints for a missing value, and Helm then takes out. */
export const NO_VALUE = '<no value>';

type Step = (frame: Frame) => 'break' | 'continue' | void;

function write({ run }: Frame, text: string): void {
  spendOnText(text.length);
  checkLength(run.output.length + text.length);
  run.output += text;
}

/** Compiled when it first runs, as most branches of a chart never do. */
function compileBlock(statements: readonly Statement[], outer: Scope): Step {
  if (statements.length === 0) return () => {};
  const scope = outer.inner();
  let steps: Step[] | undefined;
  return (frame) => {
    steps ??= statements.map((statement) => compileStatement(statement, scope));
    let index = 0;
    try {
      for (; index < steps.length; index++) {
        spend(1);
        const jump = steps[index]?.(frame);
        if (jump) return jump;
      }
    } catch (error) {
      const statement = statements[index];
      const isPlaced = error instanceof TemplateError && statement?.kind !== 'template';
      throw isPlaced || !statement ? error : located(error, scope.site(statement));
    }
  };
}

function compileCondition(control: Control, scope: Scope): Step {
  const site = scope.site(control);
  const test = compilePipeline(control.pipeline, scope);
  const otherwise = compileBlock(control.otherwise, scope);
  const dot = control.kind === 'with' ? scope.declare('.') : undefined;
  const body = compileBlock(control.body, scope);
  return (frame) => {
    const value = test(frame);
    frame.run.tracer?.tested(site, frame.run.output.length);
    if (!isTrue(value)) return otherwise(frame);
    if (dot !== undefined) store(frame, dot, value);
    return body(frame);
  };
}

function* membersOf(value: Value, variables: number): Iterable<readonly [Key, Value]> {
  const times = integerOf(value);
  if (value instanceof Dict) yield* value.pairs();
  else if (Array.isArray(value)) yield* value.entries();
  else if (value instanceof Bytes) {
    for (const [index, byte] of bytesOf(value.read()).entries()) {
      yield [index, new Integer(BigInt(byte), 'uint8')];
    }
  } else if (times !== undefined && variables < 2) {
    for (let turn = 0n; turn < times; turn++) {
      yield [Number(turn), value instanceof Integer ? new Integer(turn, value.kind) : turn];
    }
  } else if (value !== undefined)
    fail(`range needs a list or a map, and this is ${describe(value)}.`);
}

function compileRange(control: Control, scope: Scope): Step {
  const site = scope.site(control);
  const [evaluate, variables] = compileBinding(control.pipeline, scope);
  const [itemAt, keyAt] = variables.toReversed();
  const otherwise = compileBlock(control.otherwise, scope);
  const dot = scope.declare('.');
  const body = compileBlock(control.body, scope);
  return (frame) => {
    const { tracer } = frame.run;
    const value = evaluate(frame);
    const origin = tracer?.origin;
    tracer?.tested(site, frame.run.output.length);
    let isEmpty = true;
    for (const [key, item] of membersOf(value, variables.length)) {
      isEmpty = false;
      spend(2);
      tracer?.visit(value, origin, key);
      store(frame, dot, item);
      if (itemAt !== undefined) store(frame, itemAt, item);
      tracer?.nameVisited();
      if (keyAt !== undefined) store(frame, keyAt, typeof key === 'number' ? BigInt(key) : key);
      if (body(frame) === 'break') break;
    }
    return isEmpty ? otherwise(frame) : undefined;
  };
}

function compileText(site: Site): Step {
  const text = site.within.text.slice(site.start, site.end);
  return (frame) => {
    frame.run.tracer?.copied(site, frame.run.output.length);
    write(frame, text);
  };
}

function compileStatement(statement: Statement, scope: Scope): Step {
  const site = scope.site(statement);
  switch (statement.kind) {
    case 'text':
      return compileText(site);
    case 'if':
    case 'with':
      return compileCondition(statement, scope.inner());
    case 'range':
      return compileRange(statement, scope.inner());
    case 'action': {
      const evaluate = compilePipeline(statement.pipeline, scope);
      if (statement.pipeline.variables.length > 0) return (frame) => void evaluate(frame);
      return (frame) => {
        const value = evaluate(frame);
        const text =
          value === undefined ? NO_VALUE : show(value instanceof Struct ? value.printed() : value);
        frame.run.tracer?.printed(site, frame.run.output.length, text);
        write(frame, text);
      };
    }
    case 'template': {
      const evaluate = statement.pipeline && compilePipeline(statement.pipeline, scope);
      return (frame) => {
        const { run } = frame;
        const definition = run.definition(statement.name);
        const start = run.output.length;
        run.enter(definition, evaluate?.(frame), evaluate && run.tracer?.origin);
        run.tracer?.covered(site, start, run.output.length);
      };
    }
    default: {
      const jump = statement.kind;
      return () => jump;
    }
  }
}

/** The frame starts with `$` and `.`. */
export function compileDefinition({ within, statements }: Definition): Step {
  const scope = new Scope(within);
  scope.declare('$');
  scope.declare('.');
  return compileBlock(statements, scope);
}
