import type { Gates } from '../../base/gates.ts';
import { count, nearest, quoted } from '../../base/wording.ts';
import { startCheck, startObject, Undecided } from '../../base/go/budget.ts';
import { isBrokenPattern } from '../../base/go/patterns.ts';
import { findFunction } from '../library.ts';
import { RuleError, typeOf, type Value } from '../value.ts';
import type { Estimate, Price } from './costs.ts';
import { EARLIER_PRICING, type Signature, SIGNATURES } from './signatures.ts';
import {
  type Bindings,
  DYN,
  fits,
  isUnsettled,
  isOpen,
  isSame,
  refuse,
  requireSettled,
  show,
  substituted,
  type Type,
} from './types.ts';

type Call = Price & Pick<Estimate, 'type' | 'constant'>;

const ABSENT: Estimate = { type: DYN, cost: 0, size: 0 };

const CONVERSIONS = 'bool bytes double duration dyn int string timestamp uint'.split(' ');
const USUAL_KEYS = ['bool', 'double', 'dyn', 'int', 'string', 'uint'];
const TAKE_PATTERNS = ['matches', '.matches', '.find', '.findAll'];

const isOperator = (name: string) => name === 'in' || !/[a-z]/.test(name);
const label = (name: string) =>
  isOperator(name) ? quoted(name.replace('_', '')) : `${name.replace(/^\./, '')}()`;

const signaturesOf = (name: string, gates: Gates) =>
  SIGNATURES.get(name)?.filter(({ gate }) => !gate || gates[gate]) ?? [];

export function refuseUnknown(name: string, gates: Gates): never {
  if (gates.CELBeyondComparison)
    throw new Undecided(`it uses ${label(name)}, which is not known here`);
  const known = [...SIGNATURES.keys()].filter((other) => signaturesOf(other, gates).length > 0);
  const near = nearest(name, known);
  const cure = near ? `Did you mean ${near}()?` : 'Check its name and its arguments.';
  return refuse(`This version of Kubernetes has no ${label(name)} of this form. ${cure}`);
}

/** The server compiles patterns in advance. Of matches(text, pattern), it compiles the text too. */
function checkPatterns(name: string, args: Estimate[]): void {
  if (!TAKE_PATTERNS.includes(name)) return;
  for (const { constant } of args.slice(name === 'matches' ? 0 : 1)) {
    if (typeof constant === 'string' && isBrokenPattern(constant))
      refuse(
        `${quoted(constant)} is not an RE2 pattern, which has no lookahead and no backreferences.`,
      );
  }
}

function convertedConstant(name: string, { constant }: Estimate): Value | undefined {
  if (constant === undefined || !CONVERSIONS.includes(name)) return undefined;
  try {
    startObject();
    startCheck();
    return findFunction(name, 1)?.([constant]);
  } catch (error) {
    if (error instanceof RuleError)
      refuse(`${label(name)} always fails, because ${error.message}.`);
    throw error;
  }
}

export function requireUsualKey({ type, constant }: Estimate): void {
  const name = constant === undefined ? type.name : typeOf(constant);
  if (!USUAL_KEYS.includes(name)) throw new Undecided(`it has ${name} as a key`);
}

function resultOf({ takes, gives }: Signature, args: Estimate[]): Type | undefined {
  const bindings: Bindings = new Map();
  const isMatch =
    takes.length === args.length &&
    args.every(({ type }, i) => fits(type, takes[i] ?? DYN, bindings));
  return isMatch ? substituted(gives, bindings) : undefined;
}

const larger = (a: number | undefined, b: number | undefined) =>
  a === undefined || b === undefined ? (a ?? b) : Math.max(a, b);

/** The type and price of a call. With a `dyn` argument several signatures fit, and the worst counts. */
export function resolveCall(name: string, args: Estimate[], gates: Gates): Call {
  const known = signaturesOf(name, gates);
  if (known.length === 0) refuseUnknown(name, gates);
  const [first = ABSENT, second = ABSENT, third = ABSENT] = args;
  if (name.startsWith('[')) requireSettled(first.type);
  const earlier = gates.CELLibrarySizes ? undefined : EARLIER_PRICING.get(name);
  let worst: Call | undefined;
  for (const signature of known) {
    const type = resultOf(signature, args);
    if (!type) continue;
    if (worst && !isSame(worst.type, type)) for (const arg of args) requireSettled(arg.type);
    const price = (earlier ?? signature.pricing)?.(first, second, third) ?? { cost: 1 };
    worst = {
      type: !worst || (isSame(worst.type, type) && !isUnsettled(type)) ? type : DYN,
      cost: Math.max(price.cost, worst?.cost ?? -Infinity),
      size: larger(price.size, worst?.size),
      entrySize: price.entrySize ?? worst?.entrySize,
    };
  }
  if (!worst) {
    const given = args.map(({ type }) => show(type)).join(' and ') || 'nothing';
    refuse(
      `${label(name)} does not work on ${given}. Check the types, or convert a value, as with int() or double().`,
    );
  }
  if (name.startsWith('[')) requireUsualKey(second);
  if (isOpen(worst.type)) requireSettled(worst.type);
  checkPatterns(name, args);
  return { ...worst, constant: convertedConstant(name, first) };
}

const VERBS = new Map([
  ['b', 'int uint bool'],
  ['d', 'int uint'],
  ['e', 'double string'],
  ['f', 'double string'],
  ['o', 'int uint'],
  ['s', 'bool bytes double duration int list map null_type string timestamp type uint'],
  ['x', 'int uint string bytes'],
  ['X', 'int uint string bytes'],
]);

const partsOf = (type: Type): Type[] => type.parts.flatMap((part) => [part, ...partsOf(part)]);

/** Checks `'%d'.format([1])`, where both the text and the list are written out. */
export function checkTemplate(template: string, values: Type[]): void {
  const clauses = [...template.matchAll(/%%|%(?:\.\d+)?(.?)/gs)].filter(([all]) => all !== '%%');
  if (clauses.length !== values.length)
    refuse(
      `format() has ${count(clauses.length, 'clause')} and ${count(values.length, 'value')}. Make them match.`,
    );
  clauses.forEach(([clause, verb = ''], index) => {
    const value = values[index] ?? DYN;
    const takes =
      VERBS.get(verb) ?? refuse(`format() has no clause ${quoted(clause)}. Use %s, %d or %f.`);
    const isTaken = (type: Type) => isOpen(type) || takes.split(' ').includes(type.name);
    if (!isTaken(value))
      refuse(
        `format() cannot write ${show(value)} with ${clause}. Choose another clause or value.`,
      );
    // The server looks inside a list or map only if that is written out too.
    if (!partsOf(value).every(isTaken)) throw new Undecided(`it formats ${show(value)}`);
  });
}
