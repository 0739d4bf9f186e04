import { memoByText } from '../base/memo.ts';
import { RESERVED } from './access.ts';
import { type Token, tokensOf, Unparsable } from './tokens.ts';
import type { Value } from './value.ts';

/** Loosest first. */
const BINARY = [
  ['||'],
  ['&&'],
  ['==', '!=', '<', '<=', '>', '>=', 'in'],
  ['+', '-'],
  ['*', '/', '%'],
] as const;

/** After a `?`, an item of a list or map is left out if its optional is empty. */
export interface Item {
  key?: Expression;
  value: Expression;
  isOptional: boolean;
}

export type Expression =
  | { op: 'value'; args: Value }
  | { op: 'id'; args: string }
  | { op: '.' | '.?'; args: [holder: Expression, field: string] }
  | { op: '[]' | '[?]' | (typeof BINARY)[number][number]; args: [Expression, Expression] }
  | { op: '!_' | '-_'; args: [Expression] }
  | { op: '?:'; args: [Expression, Expression, Expression] }
  | { op: 'list'; args: Item[] }
  | { op: 'map'; args: Required<Item>[] }
  | { op: 'message'; args: [type: string, fields: Required<Item>[]] }
  | { op: 'call'; args: [name: string, Expression[]] }
  | { op: 'rcall'; args: [name: string, receiver: Expression, Expression[]] };

/** The messages that a mutating policy builds. Others are of Protocol Buffers, which the server may know. */
export const PATCH_TYPE = /^(JSONPatch$|Object(\.|$))/;

export function dottedName(node: Expression): string {
  if (node.op === '.') return `${dottedName(node.args[0])}.${node.args[1]}`;
  return node.op === 'id' ? node.args : '?';
}

/** Near these the server has limits of its own, which are not matched. */
const MOST = { characters: 100_000, tokens: 4000, depth: 200 };

/** Follows CEL's grammar, one method to a rule. */
class Parser {
  private readonly tokens: Token[];
  private at = 0;
  private depth = 0;

  constructor(tokens: Token[]) {
    this.tokens = tokens;
  }

  whole(): Expression {
    const tree = this.expression();
    if (this.at < this.tokens.length) throw new Unparsable();
    return tree;
  }

  private take(sign: string): boolean {
    const isNext = this.tokens[this.at]?.text === sign;
    if (isNext) this.at++;
    return isNext;
  }

  private before<T>(sign: string, read: T): T {
    if (!this.take(sign)) throw new Unparsable();
    return read;
  }

  private name(): string {
    const token = this.tokens[this.at++];
    if (!token?.isName) throw new Unparsable();
    return token.text;
  }

  /** A list or map may end in a comma, and a call may not. */
  private until<T>(end: string, read: () => T): T[] {
    const items: T[] = [];
    if (end !== ')' && this.take(',')) return this.before(end, items);
    if (this.take(end)) return items;
    do {
      if (end !== ')' && this.take(end)) return items;
      items.push(read());
    } while (this.take(','));
    return this.before(end, items);
  }

  private readonly expression = (): Expression => {
    if (++this.depth > MOST.depth) throw new Unparsable(false);
    let tree = this.binary(0);
    if (this.take('?'))
      tree = { op: '?:', args: [tree, this.before(':', this.binary(0)), this.expression()] };
    this.depth--;
    return tree;
  };

  private binary(level: number): Expression {
    const signs = BINARY[level];
    if (!signs) return this.unary();
    let tree = this.binary(level + 1);
    for (let op; (op = signs.find((sign) => this.take(sign)));)
      tree = { op, args: [tree, this.binary(level + 1)] };
    return tree;
  }

  /** A minus is part of its number: the smallest int has no positive counterpart to negate. */
  private negativeNumber(): bigint | number | undefined {
    const number = this.tokens[this.at]?.text === '-' && this.tokens[this.at + 1]?.literal;
    return typeof number === 'bigint' || typeof number === 'number' ? -number : undefined;
  }

  /** The server drops `!!` and `--` unread. */
  private unary(): Expression {
    const sign = this.tokens[this.at]?.text === '!' ? '!' : '-';
    let times = 0;
    while (this.negativeNumber() === undefined || (sign === '-' && times > 0)) {
      if (!this.take(sign)) break;
      times++;
    }
    const operand = this.member();
    return times % 2 === 0 ? operand : { op: `${sign}_`, args: [operand] };
  }

  private member(): Expression {
    for (let tree = this.primary(); ;) {
      if (this.take('[')) {
        const op = this.take('?') ? '[?]' : '[]';
        tree = { op, args: [tree, this.before(']', this.expression())] };
      } else if (this.take('.')) {
        const [op, name] = [this.take('?') ? '.?' : '.', this.name()] as const;
        tree =
          op === '.' && this.take('(')
            ? { op: 'rcall', args: [name, tree, this.until(')', this.expression)] }
            : { op, args: [tree, name] };
      } else if (this.take('{')) {
        if (dottedName(tree).includes('?')) throw new Unparsable();
        const field = (): Required<Item> => ({
          isOptional: this.take('?'),
          key: { op: 'value', args: this.before(':', this.name()) },
          value: this.expression(),
        });
        tree = { op: 'message', args: [dottedName(tree), this.until('}', field)] };
      } else return tree;
    }
  }

  private primary(): Expression {
    const negative = this.negativeNumber();
    const literal = negative ?? this.tokens[this.at]?.literal;
    if (literal !== undefined) {
      this.at += negative === undefined ? 1 : 2;
      return { op: 'value', args: literal };
    }
    if (this.take('(')) return this.before(')', this.expression());
    if (this.take('[')) {
      const item = () => ({ isOptional: this.take('?'), value: this.expression() });
      return { op: 'list', args: this.until(']', item) };
    }
    if (this.take('{')) {
      const item = () => ({
        isOptional: this.take('?'),
        key: this.before(':', this.expression()),
        value: this.expression(),
      });
      return { op: 'map', args: this.until('}', item) };
    }
    // A name that starts with a dot is looked up past the variables of loops.
    if (this.take('.')) throw new Unparsable(!this.tokens[this.at]?.isName);
    const name = this.name();
    if (RESERVED.test(name)) throw new Unparsable();
    if (this.take('(')) return { op: 'call', args: [name, this.until(')', this.expression)] };
    return { op: 'id', args: name };
  }
}

export const parse = memoByText((source): Expression | Unparsable => {
  try {
    const tokens = source.length > MOST.characters ? undefined : tokensOf(source);
    if (!tokens || tokens.length > MOST.tokens) return new Unparsable(false);
    return new Parser(tokens).whole();
  } catch (error) {
    if (error instanceof Unparsable) return error;
    throw error;
  }
});
