import { own } from '../base/json.ts';
import { memoByText } from '../base/memo.ts';
import { quoted } from '../base/wording.ts';
import { spend, Undecided } from '../base/go/budget.ts';
import { fieldLookup, isPresent, itemOf, step } from './access.ts';
import { keyOf } from './compare.ts';
import { findFunction } from './library.ts';
import {
  type Body,
  decide,
  entriesOf,
  type Macro,
  MACROS,
  truthOf,
  variableCount,
} from './macros.ts';
import { dottedName, type Expression, type Item, parse, PATCH_TYPE } from './parse.ts';
import { Unparsable } from './tokens.ts';
import {
  Box,
  type CelMap,
  contentOf,
  Message,
  NONE,
  optional,
  readable,
  TYPE_NAMES,
  type Value,
} from './value.ts';

/** The values of the variables, by their place in `names`. */
type Frame = Value[];
type Run = (frame: Frame) => Value;

export interface Program {
  /** The declared variables that it reads. */
  uses: ReadonlySet<string>;
  /** It calls `dyn`, so the server's type check lets anything through. */
  isDynamic: boolean;
  /** Takes the variables' values in the order of their declaration. */
  run(...values: Value[]): Value;
}

/** Besides its body, each turn of a loop costs the server this much. */
const TURN_COST = 4;

function constant(value: Value): Run {
  return () => value;
}

function variableName(node: Expression | undefined): string {
  if (node?.op !== 'id') throw new Undecided('a loop has no variable');
  return node.args;
}

/** Turns a syntax tree into closures over Kubernetes' values and functions. */
class Compiler {
  readonly uses = new Set<string>();
  isDynamic = false;
  private readonly declared: number;
  private readonly names: string[];
  private nodes = 0;

  constructor(variables: readonly string[]) {
    this.declared = variables.length;
    this.names = [...variables];
  }

  compile(node: Expression): Run {
    this.nodes++;
    switch (node.op) {
      case 'value':
        return constant(node.args);
      case 'id':
        return this.variable(node.args);
      case '.':
      case '.?':
        if (TYPE_NAMES.has(dottedName(node))) return this.variable(dottedName(node));
        return this.select(node.args[0], node.args[1], node.op === '.?');
      case '[]':
      case '[?]':
        return this.index(node.args[0], node.args[1], node.op === '[?]');
      case 'list':
        return this.list(node.args);
      case 'map':
        return this.map(node.args);
      case 'message':
        return this.message(...node.args);
      case 'call':
        return node.args[0] === 'has' ? this.has(node.args[1]) : this.call(...node.args);
      case 'rcall':
        return this.method(...node.args);
      case '?:':
        return this.choice(...node.args);
      case '&&':
      case '||':
        return this.logic(node.args, node.op === '||');
      default:
        return this.call(node.op, node.args);
    }
  }

  private variable(name: string): Run {
    const slot = this.names.lastIndexOf(name);
    if (slot >= 0 && slot < this.declared) this.uses.add(name);
    if (slot >= 0) return (frame) => readable(frame[slot] ?? null);
    const type = TYPE_NAMES.get(name);
    if (!type) throw new Undecided(`it uses the unknown name ${quoted(name)}`);
    return () => new Box('type', type);
  }

  private select(target: Expression, name: string, isOptional: boolean): Run {
    const [holder, lookup] = [this.compile(target), fieldLookup(name)];
    return (frame) => step(holder(frame), lookup, name, isOptional);
  }

  private index(target: Expression, position: Expression, isOptional: boolean): Run {
    const [holder, index] = [this.compile(target), this.compile(position)];
    return (frame) => {
      const [collection, key] = [holder(frame), index(frame)];
      return step(collection, (inner) => itemOf(inner, key), key, isOptional);
    };
  }

  private has([field]: Expression[]): Run {
    if (field?.op !== '.') throw new Undecided('has() is not given a field');
    const [holder, lookup] = [this.compile(field.args[0]), fieldLookup(field.args[1])];
    return (frame) => isPresent(holder(frame), lookup);
  }

  private list(nodes: Item[]): Run {
    const items = nodes.map(({ value, isOptional }) => {
      const item = this.compile(value);
      return isOptional ? (frame: Frame) => contentOf(item(frame)) : item;
    });
    return (frame) => items.map((item) => item(frame)).filter((value) => value !== undefined);
  }

  private message(name: string, fields: Required<Item>[]): Run {
    if (!PATCH_TYPE.test(name)) throw new Undecided(`it builds a ${name}`);
    return this.map(fields, () => Object.assign(new Message(), { name }));
  }

  private map(nodes: Required<Item>[], create = (): CelMap => new Map()): Run {
    const entries = nodes.map(({ key, value, isOptional }) => ({
      isOptional,
      key: this.compile(key),
      value: this.compile(value),
    }));
    return (frame) => {
      const map = create();
      for (const { isOptional, key, value } of entries) {
        const content = isOptional ? contentOf(value(frame)) : value(frame);
        if (content !== undefined) map.set(keyOf(key(frame)), content);
      }
      return map;
    };
  }

  private choice(test: Expression, yes: Expression, no: Expression): Run {
    const [condition, first, second] = [this.compile(test), this.compile(yes), this.compile(no)];
    return (frame) => (truthOf(condition(frame)) ? first(frame) : second(frame));
  }

  private logic(nodes: Expression[], decisive: boolean): Run {
    const sides = nodes.map((node) => this.compile(node));
    return (frame) => decide(sides, (side) => side(frame), decisive);
  }

  private call(name: string, nodes: Expression[]): Run {
    const apply = findFunction(name, nodes.length);
    if (!apply)
      throw new Undecided(`it uses ${name.replace(/^\./, '')}(), which is not known here`);
    if (name === 'dyn') this.isDynamic = true;
    const args = nodes.map((node) => this.compile(node));
    return (frame) => apply(args.map((arg) => arg(frame)));
  }

  private method(name: string, receiver: Expression, nodes: Expression[]): Run {
    const [first, second] = nodes;
    const namespaced = receiver.op === 'id' && `${receiver.args}.${name}`;
    if (namespaced && findFunction(namespaced, nodes.length)) return this.call(namespaced, nodes);
    const macro = own(MACROS, name);
    if (macro) return this.loop(macro, receiver, nodes);
    if (first && (name === 'or' || name === 'orValue')) return this.fallback(receiver, first, name);
    if (second && (name === 'optMap' || name === 'optFlatMap'))
      return this.optionalMap(receiver, variableName(first), second, name);
    return this.call(`.${name}`, [receiver, ...nodes]);
  }

  private fallback(receiver: Expression, other: Expression, name: 'or' | 'orValue'): Run {
    const [first, second] = [this.compile(receiver), this.compile(other)];
    return (frame) => {
      const content = contentOf(first(frame));
      if (content === undefined) return second(frame);
      return name === 'or' ? optional(content) : content;
    };
  }

  private optionalMap(receiver: Expression, variable: string, node: Expression, name: string): Run {
    const target = this.compile(receiver);
    const slot = this.names.push(variable) - 1;
    const body = this.compile(node);
    this.names.length = slot;
    return (frame) => {
      const content = contentOf(target(frame));
      if (content === undefined) return NONE;
      frame[slot] = content;
      return name === 'optMap' ? optional(body(frame)) : body(frame);
    };
  }

  private loop(macro: Macro, receiver: Expression, nodes: Expression[]): Run {
    const count = variableCount(macro, nodes.length);
    const target = this.compile(receiver);
    const [slot, nodesBefore] = [this.names.length, this.nodes];
    this.names.push(...nodes.slice(0, count).map(variableName));
    const parts = nodes.slice(count).map((node) => this.compile(node));
    const [last, condition] = parts.toReversed();
    if (!count || !last) throw new Undecided('a loop has the wrong number of arguments');
    this.names.length = slot;
    const turnCost = TURN_COST + this.nodes - nodesBefore;

    return (frame) => {
      const collection = target(frame);
      const element: Body = ([key, value]) => (collection instanceof Map ? key : value);
      const bind =
        (part: Run): Body =>
        (entry) => {
          spend(turnCost);
          frame[slot] = count === 1 ? element(entry) : entry[0];
          frame[slot + 1] = entry[1];
          return part(frame);
        };
      const entries = entriesOf(collection);
      spend(entries.length / 4);
      const keeps = condition && bind(condition);
      const kept = keeps ? entries.filter((entry) => truthOf(keeps(entry))) : entries;
      return macro.run(kept, bind(last), element);
    };
  }
}

function compile(source: string, variables: readonly string[]): Program | Undecided {
  const tree = parse(source);
  if (tree instanceof Unparsable) return new Undecided('it could not be read');
  try {
    const compiler = new Compiler(variables);
    const run = compiler.compile(tree);
    return { uses: compiler.uses, isDynamic: compiler.isDynamic, run: (...values) => run(values) };
  } catch (error) {
    if (error instanceof RangeError) return new Undecided('it is nested too deeply');
    if (error instanceof Undecided) return error;
    throw error;
  }
}

/** For expressions over these variables: gives each ready to run, or why it cannot be. */
export const compilerFor = (...variables: string[]) =>
  memoByText((source) => compile(source, variables));
