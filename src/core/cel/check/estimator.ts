import { sum } from '../../base/collections.ts';
import type { Gates } from '../../base/gates.ts';
import { own } from '../../base/json.ts';
import { nearest, quoted } from '../../base/wording.ts';
import { Undecided } from '../../base/go/budget.ts';
import { escapeField, unescapeField } from '../access.ts';
import { MACROS, variableCount } from '../macros.ts';
import { dottedName, type Expression, type Item, PATCH_TYPE } from '../parse.ts';
import { Box, TYPE_NAMES, typeOf, type Value } from '../value.ts';
import { checkTemplate, refuseUnknown, requireUsualKey, resolveCall } from './calls.ts';
import { BOUNDLESS, type Estimate } from './costs.ts';
import { LOOPS, requireCondition } from './loops.ts';
import { SIGNATURES } from './signatures.ts';
import {
  BOOL,
  type Declared,
  DYN,
  fits,
  FREE,
  holdsScalar,
  INT,
  isOpen,
  isSame,
  isScalar,
  joined,
  refuse,
  requireSettled,
  show,
  STRING,
  type Type,
  type,
  unwrapped,
} from './types.ts';

const NEW_LIST_COST = 10;
const NEW_MAP_COST = 30;

type Unsized = Omit<Estimate, 'size'> & { size?: number };
type Variable = [name: string, estimate: Estimate];

const costOf = (parts: Estimate[]) => sum(parts, ({ cost }) => cost);
const largest = (parts: Estimate[]) => Math.max(0, ...parts.map(({ size }) => size));

function variableName(node: Expression | undefined): string {
  // The server keeps a loop's result under that name.
  if (node?.op === 'id' && node.args !== '__result__') return node.args;
  return refuse('Give the loop a variable, as in all(x, x > 0).');
}

function literal(value: Value): Estimate {
  if (typeof value === 'bigint' && value !== BigInt.asIntN(64, value))
    refuse(`${value} is too large for a whole number. Write it as a double.`);
  const content = typeof value === 'string' ? Array.from(value) : value;
  const size = Array.isArray(content) || content instanceof Uint8Array ? content.length : 1;
  return { type: type(typeOf(value)), cost: 0, size, literal: value, constant: value };
}

/** Works out an expression's type and its cost at worst. Matches cel-go's checker and coster. */
export class Estimator {
  /** The declared variables that it reads. */
  readonly uses = new Set<string>();
  private readonly declared: number;
  private readonly first: Declared | undefined;
  private readonly gates: Gates;
  private readonly isExact: boolean;
  private readonly variables: Variable[];
  /** Inside a call of format(), a list may mix types. */
  private formatDepth = 0;
  private loopsSeen = 0;

  /** Where the cost matters only `roughly`, a loop may run over a value of unknown type. */
  constructor(variables: Readonly<Record<string, Declared>>, gates: Gates, priced?: 'roughly') {
    this.isExact = !priced;
    this.gates = gates;
    [this.first] = Object.values(variables);
    this.variables = Object.entries(variables).map(([name, place]) => [
      name,
      this.sized({ type: place.type, cost: 1, place }),
    ]);
    this.declared = this.variables.length;
  }

  estimate(node: Expression): Estimate {
    switch (node.op) {
      case 'value':
        return literal(node.args);
      case 'id':
        return this.variable(node.args);
      case '.':
        if (TYPE_NAMES.has(dottedName(node))) return this.variable(dottedName(node));
        return this.select(this.estimate(node.args[0]), node.args[1]);
      case '.?':
        return this.selectOptional(this.estimate(node.args[0]), node.args[1]);
      case '[]':
        return this.index(this.estimate(node.args[0]), this.estimate(node.args[1]));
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
      default:
        return this.call(node.op, node.args);
    }
  }

  private sized(draft: Unsized): Estimate {
    const { type: given, size, place } = draft;
    const isSmall = this.gates.CELEntrySizes ? holdsScalar(given) : isScalar(given);
    return {
      ...draft,
      size: Math.min(size ?? place?.size ?? (isSmall ? 1 : BOUNDLESS), BOUNDLESS),
    };
  }

  /** The server skips the first step of any path, so one into a computed value leads to the first variable. */
  private placeIn({ place }: Estimate, step: (outer: Declared) => Declared | undefined) {
    return place === undefined ? this.first : (place && step(place)) || null;
  }

  private variable(name: string): Estimate {
    const slot = this.variables.findLastIndex(([other]) => other === name);
    if (slot >= 0 && slot < this.declared) this.uses.add(name);
    const [found, typeName] = [this.variables[slot], TYPE_NAMES.get(name)];
    if (found) return found[1];
    if (typeName) {
      const constant = new Box('type', typeName);
      return this.sized({
        type: type('type', type(typeName)),
        cost: 1,
        place: this.first,
        constant,
      });
    }
    if (name === 'google') throw new Undecided('it uses a name of Protocol Buffers');
    const near = nearest(
      name,
      this.variables.map(([other]) => other),
    );
    const cure = near
      ? `Did you mean ${near}?`
      : `Start from ${this.variables[0]?.[0]}, or put text in quotes.`;
    return refuse(`${quoted(name)} is not a variable. ${cure}`);
  }

  private fieldType(holder: Type, name: string): Type {
    requireSettled(holder);
    if (holder.name === 'map') return holder.parts[1] ?? DYN;
    if (isOpen(holder) || PATCH_TYPE.test(holder.name)) return DYN;
    if (!holder.fields)
      refuse(`This reads ${quoted(name)} from ${show(holder)}, which has no fields.`);
    const key = unescapeField(name);
    const field = holder.fields.get(key);
    const isSpelled =
      escapeField(key) === name || (this.gates.CELFormats && escapeField(name) === `__${name}__`);
    if (field && isSpelled) return field.type;
    const near = field ? key : nearest(key, holder.fields.keys());
    const guess = near && `Did you mean ${quoted(escapeField(near))}?`;
    // Only a definition's rules have `self`, and a schema that their author can change.
    if (this.variables.some(([other]) => other === 'self')) {
      const cure = guess || 'Add it under properties, with a type.';
      refuse(`This reads ${quoted(name)}, which the schema does not have. ${cure}`);
    }
    const known = [...holder.fields.keys()].join(', ') || 'nothing yet';
    return refuse(`There is no ${quoted(name)} here. ${guess || `There is ${known}.`}`);
  }

  private select(holder: Estimate, name: string): Estimate {
    const field = this.fieldType(unwrapped(holder.type), name);
    const key = unescapeField(name);
    return this.sized({
      type: holder.type.name === 'optional' ? type('optional', field) : field,
      cost: holder.cost + (holder.type.fields || holder.type.name === 'map' ? 1 : 0),
      // A reserved word passes the type check as it is, but has a size only when escaped.
      place: this.placeIn(holder, (outer) =>
        escapeField(key) === name ? outer.type.fields?.get(key) : undefined,
      ),
    });
  }

  private selectOptional(holder: Estimate, name: string): Estimate {
    const field = this.fieldType(unwrapped(holder.type), name);
    return this.sized({ type: type('optional', field), cost: holder.cost + 1 });
  }

  private has([field, extra]: Expression[]): Estimate {
    if (field?.op !== '.' || extra) refuse('Give has() one field, as in has(self.name).');
    const holder = this.estimate(field.args[0]);
    this.fieldType(unwrapped(holder.type), field.args[1]);
    return this.sized({ type: BOOL, cost: holder.cost });
  }

  private index(holder: Estimate, key: Estimate): Estimate {
    const item = this.apply('[]', [holder, key]);
    if (holder.type.name === 'optional' || holder.literal === null) return item;
    const size = this.gates.CELEntrySizes ? holder.entrySize : undefined;
    return this.sized({ ...item, size, place: this.placeIn(holder, ({ items }) => items) });
  }

  /** An item or value of a literal. After a `?`, it is the content of an optional. */
  private entry({ value, isOptional }: Item): Estimate {
    const entry = this.estimate(value);
    if (!isOptional) return entry;
    if (entry.type.name !== 'optional')
      refuse(`After ?, give an optional, not ${show(entry.type)}.`);
    return { ...entry, type: unwrapped(entry.type) };
  }

  private commonType(entries: Estimate[]): Type {
    return entries.reduce((common, { type: next }) => {
      if (this.formatDepth === 0 && !isSame(common, next))
        refuse(`A list or map mixes ${show(common)} and ${show(next)}. Give its entries one type.`);
      return fits(next, common) ? joined(common, next) : DYN;
    }, FREE);
  }

  private items(nodes: Item[]): Estimate[] {
    return nodes.map((node) => this.entry(node));
  }

  private list(nodes: Item[], items = this.items(nodes)): Estimate {
    return {
      type: type('list', this.commonType(items)),
      cost: NEW_LIST_COST + costOf(items),
      size: nodes.length,
      entrySize: largest(items),
    };
  }

  private map(nodes: Required<Item>[]): Estimate {
    const keys = nodes.map(({ key }) => this.estimate(key));
    keys.forEach(requireUsualKey);
    const values = this.items(nodes);
    return {
      type: type('map', this.commonType(keys), this.commonType(values)),
      cost: NEW_MAP_COST + costOf(keys) + costOf(values),
      size: nodes.length,
      entrySize: largest(values),
    };
  }

  /** Only a mutating policy declares the types of patches. */
  private requirePatches(name: string): void {
    if (!this.variables.some(([other]) => other === 'JSONPatch'))
      refuse(`Only a mutation, or a variable of its policy, can use ${name}.`);
  }

  private message(name: string, fields: Required<Item>[]): Estimate {
    if (name.startsWith('google.')) throw new Undecided('it uses a name of Protocol Buffers');
    if (!PATCH_TYPE.test(name)) refuse(`There is no type ${quoted(name)}.`);
    this.requirePatches(`${name}{…}`);
    const values = fields.map((field) => {
      const [key, value] = [this.estimate(field.key).literal, this.entry(field)];
      if (name !== 'JSONPatch' || key === 'value') return value;
      if (key !== 'op' && key !== 'path' && key !== 'from')
        refuse('A JSONPatch has only op, path, from and value.');
      if (!fits(value.type, STRING)) refuse(`Give ${key} a string, not ${show(value.type)}.`);
      return value;
    });
    return this.sized({ type: type(name), cost: NEW_MAP_COST + costOf(values) });
  }

  private apply(name: string, args: Estimate[]): Estimate {
    const result = resolveCall(name, args, this.gates);
    const { size, entrySize } = (name === 'dyn' && this.gates.CELEntrySizes && args[0]) || result;
    return this.sized({ ...result, cost: costOf(args) + result.cost, size, entrySize });
  }

  private call(name: string, nodes: readonly Expression[]): Estimate {
    return this.apply(
      name,
      nodes.map((node) => this.estimate(node)),
    );
  }

  private method(name: string, receiver: Expression, nodes: Expression[]): Estimate {
    const [first, second] = nodes;
    const namespaced = `${dottedName(receiver)}.${name}`;
    if (namespaced === 'jsonpatch.escapeKey') this.requirePatches(`${namespaced}()`);
    if (SIGNATURES.has(namespaced) || namespaced === 'lists.range')
      return this.call(namespaced, nodes);
    if (own(MACROS, name)) return this.loop(name, this.estimate(receiver), nodes);
    if (second && nodes.length === 2 && (name === 'optMap' || name === 'optFlatMap'))
      return this.optionalMap(name, receiver, variableName(first), second);
    if (name === 'format' && first && !second) return this.format(receiver, first);
    return this.call(`.${name}`, [receiver, ...nodes]);
  }

  private format(receiver: Expression, values: Expression): Estimate {
    this.formatDepth++;
    const template = this.estimate(receiver);
    const items = values.op === 'list' ? this.items(values.args) : undefined;
    const list = values.op === 'list' ? this.list(values.args, items) : this.estimate(values);
    this.formatDepth--;
    if (items && typeof template.literal === 'string')
      checkTemplate(
        template.literal,
        items.map((item) => item.type),
      );
    return this.apply('.format', [template, list]);
  }

  private within(variables: Variable[], nodes: Expression[]): Estimate[] {
    for (const [, variable] of variables) requireSettled(variable.type);
    this.loopsSeen++;
    this.variables.push(...variables);
    const estimates = nodes.map((node) => this.estimate(node));
    this.variables.length -= variables.length;
    return estimates;
  }

  /** The server writes this as `target.hasValue() ? … target.value() … : optional.none()`. */
  private optionalMap(
    name: string,
    receiver: Expression,
    variable: string,
    node: Expression,
  ): Estimate {
    const loopsBefore = this.loopsSeen;
    const target = this.estimate(receiver);
    if (this.loopsSeen > loopsBefore && !this.gates.CELChainedOptionals)
      throw new Undecided(`this version of Kubernetes may refuse ${name}() after another loop`);
    const content = this.apply('.value', [target]);
    const place = this.gates.CELEntrySizes ? undefined : this.first;
    const bound = this.sized({ type: content.type, cost: 1, place });
    const [body = bound] = this.within([[variable, bound]], [node]);
    const inner = { ...body, cost: NEW_LIST_COST + content.cost + body.cost };
    const present = name === 'optMap' ? this.apply('optional.of', [inner]) : inner;
    const absent = this.sized({ type: type('optional', unwrapped(present.type)), cost: 1 });
    return this.apply('?:', [this.apply('.hasValue', [target]), present, absent]);
  }

  /** A list's index and item, or a map's key and value. */
  private entryOf(range: Estimate): [Estimate, Estimate] {
    const { name, parts } = range.type;
    if (isOpen(range.type) && this.isExact)
      throw new Undecided('it loops over a value of unknown type');
    if (name !== 'list' && name !== 'map' && !isOpen(range.type))
      refuse(`A loop needs a list or a map, not ${show(range.type)}.`);
    const [key = DYN, value = DYN] = name === 'list' ? [INT, ...parts] : parts;
    return [
      this.sized({ type: key, cost: 1, place: this.placeIn(range, ({ keys }) => keys) }),
      this.sized({ type: value, cost: 1, place: this.placeIn(range, ({ items }) => items) }),
    ];
  }

  private loop(name: string, range: Estimate, nodes: Expression[]): Estimate {
    const [macro, loop] = [own(MACROS, name), own(LOOPS, name)];
    const count = macro ? variableCount(macro, nodes.length) : 0;
    if (!loop || count === 0 || (count === 2 && !this.gates.CELTwoVariables))
      refuseUnknown(`.${name}`, this.gates);
    const [key, value] = this.entryOf(range);
    const first = count === 1 && range.type.name === 'list' ? value : key;
    const names = nodes.slice(0, count).map(variableName);
    if (names[0] === names[1]) refuse('Give the loop’s two variables different names.');
    const variables = names.map((one, index): Variable => [one, index === 0 ? first : value]);
    const parts = this.within(variables, nodes.slice(count));
    const [body = first, condition] = parts.toReversed();
    if (condition) requireCondition(condition);
    const result = loop.gives(body, first);
    const turns = Math.min(range.size * (loop.turn + costOf(parts)), BOUNDLESS);
    const size = result.type === BOOL && this.gates.CELEntrySizes ? 1 : range.size;
    return { ...result, cost: range.cost + loop.fixed + turns, size };
  }
}
