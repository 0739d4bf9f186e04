import { count } from '../../base/wording.ts';
import { spend, spendOnText } from '../go/budget.ts';
import { describe, Dict, isTrue, Struct, typeOf, type Value } from '../go/value.ts';
import type { Origin } from '../trace/origin.ts';
import { type Frame, located, type Scope, store } from './frame.ts';
import { receive, type TemplateFunction } from './signature.ts';
import { type Command, type Pipeline, type Site, TemplateError, type Term } from './syntax.ts';

/** While tracing, it also leaves the origin of its value with the tracer. */
export type Expression = (frame: Frame) => Value;

interface Argument {
  evaluate: Expression;
  site: Site;
  /** A number as written, which takes the type of its parameter. */
  isNumeral: boolean;
  /** The stage before a `|`, which runs before the other arguments. */
  isPiped?: boolean;
}

function failing(message: string, site: Site): () => never {
  return () => {
    throw new TemplateError(message, site);
  };
}

const sourceOf = ({ within, start, end }: Site) => within.text.slice(start, end);

const isWhole = (value: Value) => Number.isInteger(value) && Math.abs(Number(value)) < 2 ** 63;

function argumentOf(term: Term, scope: Scope): Argument {
  const isNumeral = term.kind === 'constant' && /^(?:number|bigint)$/.test(typeof term.value);
  return { evaluate: compileTerm(term, [], scope), site: scope.site(term), isNumeral };
}

function invoke(
  name: string,
  callee: TemplateFunction,
  args: readonly Argument[],
  frame: Frame,
  site: Site,
): Value {
  const { run } = frame;
  const { tracer } = run;
  const { parameters, rest } = callee;
  const total = args.length;
  if (rest ? total < parameters.length : total !== parameters.length) {
    const wanted = `${rest ? 'at least ' : ''}${count(parameters.length, 'argument')}`;
    throw new TemplateError(`${name} takes ${wanted}, and has ${total}.`, site);
  }
  const values = args.map((): Value => undefined);
  const origins: (Origin | undefined)[] | undefined = tracer && [];
  const first = args[total - 1]?.isPiped ? total - 1 : 0;
  for (let turn = 0; turn < total; turn++) {
    const index = (first + turn) % total;
    values[index] = args[index]?.evaluate(frame);
    if (origins) origins[index] = tracer?.origin;
  }

  let blamed = site;
  try {
    const received: unknown[] = callee.takesRun ? [run] : [];
    let characters = 0;
    for (let index = 0; index < total; index++) {
      const type = parameters[index] ?? rest ?? 'any';
      let value = values[index];
      if (typeof value === 'string') characters += value.length;
      else if (args[index]?.isNumeral && type === 'float') value = Number(value);
      else if (args[index]?.isNumeral && type === 'int' && isWhole(value)) {
        value = BigInt(Number(value));
      }
      blamed = args[index]?.site ?? site;
      received.push(receive(value, type, name));
    }
    blamed = run.site = site;
    spend(2 + total + characters / 64);
    if (tracer && origins) tracer.given = origins;
    const result = callee.call(...received);
    if (typeof result === 'string') spendOnText(result.length);
    if (tracer && origins) tracer.called({ name, values, origins, result });
    return result;
  } catch (error) {
    throw located(error, blamed);
  }
}

/** `and` and `or` stop at the first argument that decides. */
function compileLogic(stopsAt: boolean, args: readonly Argument[]): Expression {
  const piped = args.find(({ isPiped }) => isPiped);
  return (frame) => {
    const { tracer } = frame.run;
    const pipedValue = piped?.evaluate(frame);
    const pipedOrigin = tracer?.origin;
    const passed: (Origin | undefined)[] | undefined = tracer && [];
    let value: Value;
    for (const argument of args) {
      value = argument === piped ? pipedValue : argument.evaluate(frame);
      passed?.push(argument === piped ? pipedOrigin : tracer?.origin);
      if (isTrue(value) === stopsAt) break;
    }
    if (passed) tracer?.chose(passed.pop(), passed);
    return value;
  };
}

function compileCall(name: string, args: readonly Argument[], site: Site): Expression {
  if ((name === 'and' || name === 'or') && args.length > 0)
    return compileLogic(name === 'or', args);
  let callee: TemplateFunction | undefined;
  return (frame) => {
    callee ??= frame.run.library.functions.get(name);
    return callee && invoke(name, callee, args, frame, site);
  };
}

function compileField(term: Term & { kind: 'field' }, args: Argument[], scope: Scope): Expression {
  const { name } = term;
  const site = scope.site(term);
  const owner = argumentOf(term.of, scope);
  const { evaluate } = owner;
  // Every method's name begins with a capital.
  const mayBeMethod = name < 'a';
  return (frame) => {
    const { run } = frame;
    const receiver = evaluate(frame);
    const method = mayBeMethod && run.library.methods.get(name)?.get(typeOf(receiver));
    if (method) {
      const self = { ...owner, evaluate: () => receiver };
      return invoke(name, method, [self, ...args], frame, site);
    }
    run.tracer?.descend(receiver, name);
    if (receiver === undefined) return undefined;
    if (args.length > 0) throw new TemplateError(`${sourceOf(site)} is not a function.`, site);
    if (receiver instanceof Dict) return receiver.entries.get(name) ?? receiver.zero;
    if (receiver instanceof Struct && receiver.fields.has(name)) return receiver.fields.get(name);
    const subject = sourceOf(owner.site) || 'The value of “.”';
    throw new TemplateError(`${subject} is ${describe(receiver)}, so it has no ${name}.`, site);
  };
}

function compileVariable(name: string, site: Site, scope: Scope): Expression {
  const index = scope.find(name);
  if (index === undefined) return failing(`${name} is not declared here.`, site);
  return (frame) => {
    const { tracer } = frame.run;
    if (tracer) tracer.origin = frame.origins[index];
    return frame.values[index];
  };
}

function compileTerm(
  term: Term,
  args: Argument[],
  scope: Scope,
  whole: Site = scope.site(term),
): Expression {
  if (term.kind === 'function') return compileCall(term.name, args, whole);
  if (term.kind === 'field') return compileField(term, args, scope);
  if (args.length > 0) return failing(`${sourceOf(scope.site(term))} is not a function.`, whole);
  if (term.kind === 'group') return compilePipeline(term.pipeline, scope);
  if (term.kind !== 'constant') {
    return compileVariable(term.kind === 'dot' ? '.' : term.name, whole, scope);
  }
  const { value } = term;
  if (typeof value === 'bigint' && value !== BigInt.asIntN(64, value)) {
    return failing('This number is too large.', whole);
  }
  return ({ run }) => {
    if (run.tracer) run.tracer.origin = undefined;
    return value;
  };
}

function compileCommand(command: Command, piped: Argument | undefined, scope: Scope): Expression {
  const { head, operands } = command;
  const site = scope.site(command);
  if (head.kind === 'constant' && head.value === undefined) {
    return failing('nil can only be an argument.', site);
  }
  const args = operands.map((operand) => argumentOf(operand, scope));
  const evaluate = compileTerm(head, piped ? [...args, piped] : args, scope, site);
  return (frame) => evaluate(frame) ?? undefined;
}

/** Also gives the indexes of the variables that it sets. */
export function compileBinding(pipeline: Pipeline, scope: Scope): [Expression, number[]] {
  let stage: Argument | undefined;
  for (const command of pipeline.commands) {
    const evaluate = compileCommand(command, stage, scope);
    stage = { evaluate, site: scope.site(command), isNumeral: false, isPiped: true };
  }
  if (!stage) return [() => undefined, []];
  const { evaluate, site } = stage;
  const indexes: number[] = [];
  for (const name of pipeline.variables) {
    const index = pipeline.assigns ? scope.find(name) : scope.declare(name);
    if (index === undefined) return [failing(`Declare ${name} with := first.`, site), []];
    indexes.push(index);
  }
  if (indexes.length === 0) return [evaluate, indexes];
  const bind: Expression = (frame) => {
    const value = evaluate(frame);
    for (const index of indexes) store(frame, index, value);
    return value;
  };
  return [bind, indexes];
}

export function compilePipeline(pipeline: Pipeline, scope: Scope): Expression {
  return compileBinding(pipeline, scope)[0];
}
