// The arithmetic of a sidecar's resourcesPolicy, such as `max(cpu * 50%, 100m)`.
import {
  formatQuantity,
  milliValue,
  parseQuantity,
  type Quantity,
  type QuantityFamily,
} from '../../base/quantity.ts';
import { quoted } from '../../base/wording.ts';

/** A plain number, or an amount. Both count in thousandths once they meet. */
type Value = number | { millis: number; family: QuantityFamily };
export type Outcome = { amount: string } | { fault: string };

const TOKEN =
  /(?=[\d.])\d*\.?\d*(?:[eE][+-]?(?=[a-zA-Z])|(?:[eE][+-]?\d*)?%?[a-zA-Z]*)|[a-zA-Z]\w*|\S/g;
const WITH_UNIT = /[\d.](?:[mkMGTP]|[KMGTP]i)$/;
const MAX_TOKENS = 500;
const NANOS_PER_MILLI = 1_000_000n;

class FormulaError extends Error {}

const amountFrom = ({ text, family }: Quantity): Value => ({
  millis: Number(milliValue(text)),
  family,
});

const asAmount = (value: Value) =>
  typeof value === 'number'
    ? { millis: Math.trunc(value * 1000), family: 'decimal' as const }
    : value;

function add(left: Value, right: Value): Value {
  if (typeof left === 'number' && typeof right === 'number') return left + right;
  const [a, b] = [asAmount(left), asAmount(right)];
  return { millis: a.millis + b.millis, family: a.millis === 0 ? b.family : a.family };
}

function multiply(left: Value, right: Value): Value {
  if (typeof right !== 'number') {
    if (typeof left !== 'number') {
      throw new FormulaError('Two amounts cannot be multiplied. Use a number or a percentage.');
    }
    return multiply(right, left);
  }
  return typeof left === 'number'
    ? left * right
    : { ...left, millis: Math.trunc(left.millis * right) };
}

function divide(left: Value, right: Value): Value {
  if (typeof right !== 'number' || right === 0) {
    throw new FormulaError('Divide by a plain number other than 0.');
  }
  return typeof left === 'number'
    ? left / right
    : { ...left, millis: Math.trunc(left.millis / right) };
}

function choose(name: string, left: Value, right: Value): Value {
  const arePlain = typeof left === 'number' && typeof right === 'number';
  const lead = arePlain ? left - right : asAmount(left).millis - asAmount(right).millis;
  const chosen = (name === 'max' ? lead >= 0 : lead <= 0) ? left : right;
  return arePlain ? chosen : asAmount(chosen);
}

function literal(token: string): Value {
  const quantity = WITH_UNIT.test(token) ? parseQuantity(token) : undefined;
  if (quantity) return amountFrom(quantity);
  // Kruise reads a number with an unknown unit as zero.
  const number = Number(token.replace(/%$/, '')) || 0;
  return token.endsWith('%') ? number / 100 : number;
}

function calculate(tokens: readonly string[], variable: string, input: Value): Value {
  let next = 0;
  const takes = (token: string) => tokens[next] === token && ++next > 0;
  const unexpected = (token: string | undefined) =>
    new FormulaError(
      `${token ? `${quoted(token)} cannot stand here` : 'This formula ends too early'}. Use ${variable}, numbers, amounts, + - * /, min(a, b) and max(a, b).`,
    );

  function sumBefore(closing: string): Value {
    const value = sum();
    if (!takes(closing)) throw unexpected(tokens[next]);
    return value;
  }

  function factor(): Value {
    if (takes('-')) return multiply(factor(), -1);
    if (takes('(')) return sumBefore(')');
    const token = tokens[next++];
    const name = token?.toLowerCase();
    if (token && /^[\d.]/.test(token)) return literal(token);
    if ((name === 'min' || name === 'max') && takes('(')) {
      return choose(name, sumBefore(','), sumBefore(')'));
    }
    if (name === variable) return input;
    throw unexpected(token);
  }

  function product(): Value {
    for (let value = factor(); ;) {
      if (takes('*')) value = multiply(value, factor());
      else if (takes('/')) value = divide(value, factor());
      else return value;
    }
  }

  function sum(): Value {
    for (let value = product(); ;) {
      if (takes('+')) value = add(value, product());
      else if (takes('-')) value = add(value, multiply(product(), -1));
      else return value;
    }
  }

  const result = sum();
  if (next < tokens.length) throw unexpected(tokens[next]);
  return result;
}

/** Without `input`, the variable is the number 1, as in Kruise's own trial run of a formula. */
export function evaluate(formula: string, variable: 'cpu' | 'memory', input?: Quantity): Outcome {
  const tokens = formula.match(TOKEN) ?? [];
  if (tokens.length > MAX_TOKENS) return { fault: `Use a formula of at most ${MAX_TOKENS} parts.` };
  try {
    const result = calculate(tokens, variable, input ? amountFrom(input) : 1);
    const { millis, family } = asAmount(result);
    if ((typeof result === 'number' ? result : millis) < 0) {
      return {
        fault: input
          ? 'It comes out below zero.'
          : `Kruise tries this with ${variable} = 1, and it comes out below zero. Wrap it in max(…, 0).`,
      };
    }
    if (!Number.isFinite(millis)) return { fault: 'It comes out too large.' };
    return { amount: formatQuantity(BigInt(millis) * NANOS_PER_MILLI, family) };
  } catch (error) {
    if (error instanceof FormulaError) return { fault: error.message };
    throw error;
  }
}
