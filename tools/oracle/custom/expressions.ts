import { gatesFor } from '../../../src/core/base/gates.ts';
import { RuleChecker } from '../../../src/core/custom/validations/rule-checker.ts';
import { SIGNATURES } from '../../../src/core/cel/check/signatures.ts';
import type { Random } from '../fuzz/random.ts';
import { definitionOf, type Trial } from './trial.ts';

const MAX_COST = 10_000_000;
const MOST_TRIES = 60;
const MAX_LENGTH = 160;

const text = (maxLength: number) => ({ type: 'string', maxLength });
const PORT = {
  type: 'object',
  required: ['name'],
  properties: { name: text(9), n: { type: 'integer' } },
};

const SUBJECT = {
  type: 'object',
  properties: {
    int: { type: 'integer' },
    real: { type: 'number' },
    flag: { type: 'boolean' },
    text: text(30),
    long: { type: 'string' },
    choice: { type: 'string', enum: ['a', 'a rather long choice'] },
    data: { ...text(70), format: 'byte' },
    span: { type: 'string', format: 'duration' },
    time: { type: 'string', format: 'date-time' },
    either: { 'x-kubernetes-int-or-string': true, maxLength: 12 },
    open: { 'x-kubernetes-preserve-unknown-fields': true },
    namespace: text(20),
    'a-b': text(5),
    ints: { type: 'array', maxItems: 7, items: { type: 'integer' } },
    texts: { type: 'array', maxItems: 5, items: text(11) },
    ports: { type: 'array', maxItems: 4, items: PORT },
    many: { type: 'array', items: PORT },
    port: { ...PORT },
    labels: { type: 'object', maxProperties: 6, additionalProperties: text(13) },
    inner: { type: 'object', 'x-kubernetes-embedded-resource': true, properties: { n: text(3) } },
  },
};

const LEAVES = [
  ...Object.keys(SUBJECT.properties).map((name) => `self.${name}`),
  ...`self oldSelf self.__namespace__ self.a__dash__b self.inner.metadata self.inner.kind 0 3 2u 1.5
    true null '' 'abc' '1h' '(' '2030-01-31T12:00:00Z' b'ab' [] {} int string x`.split(/\s+/),
];

/** `_` is any expression so far, and `@` one that may use the loop's variables. */
const FORMS = [
  ...`(_?_:_) (!_) (-_) _[_] _[?_] [_] [_,_] [?_] {_:_} {_:_,_:_} {?_:_} _.name _.n _.?name _.?texts
    has(_.name) has(_.text) _.all(x,@) _.exists(x,@) _.exists_one(x,@) _.existsOne(x,@) _.filter(x,@)
    _.map(x,@) _.map(x,@,@) _.all(k,x,@) _.exists(x,v,@) _.existsOne(k,x,@) _.transformList(k,x,@)
    _.transformMap(k,x,@,@) _.transformMapEntry(k,x,{@:@}) _.optMap(x,@) _.optFlatMap(x,@) _.sort()
    _.reverse() _.sign() '%s'.format([_]) '%d%%%f'.format([_,_]) '%x'.format([_])`.split(/\s+/),
  ...'== != < >= + - * / % && || in'.split(' ').map((operator) => `(_ ${operator} _)`),
];

const CALLS = [...SIGNATURES.keys()]
  .filter((name) => /^\.?[a-z]/.test(name) && name !== 'in')
  .map((name) => (name.startsWith('.') ? `_${name}` : name));

const ARGUMENTS = ['()', '()', '(_)', '(_)', '(_,_)', '(_,_,_)'];
const IN_LOOPS = ['x', 'x', 'x.name', 'x.n', '(x==x)', '(x.name==x.name)'];

/** Makes CEL expressions out of earlier ones. Most fit their types, as far as the core can tell. */
export class Expressions {
  readonly #version: string;
  readonly #random: Random;
  readonly #made = [...LEAVES];

  constructor(version: string, random: Random) {
    this.#version = version;
    this.#random = random;
  }

  #costOf(rule: string): number | undefined {
    const checker = new RuleChecker({}, gatesFor(this.#version));
    const self = checker.declare(SUBJECT);
    const checked = self && checker.check({ rule }, 'rule', self, 1);
    return checked && 'cost' in checked ? checked.cost : undefined;
  }

  #filled(form: string, inLoop = false): string {
    const random = this.#random;
    return form.replace(/(?<![a-z])_|@/g, (hole) => {
      if (hole === '@' && random.percent(60)) return this.#filled(this.#form(), true);
      if ((hole === '@' || inLoop) && random.percent(50)) return random.pick(IN_LOOPS);
      return random.pick(random.percent(50) ? LEAVES : this.#made);
    });
  }

  #form(): string {
    const random = this.#random;
    return random.percent(45) ? random.pick(FORMS) : random.pick(CALLS) + random.pick(ARGUMENTS);
  }

  /** Comparing an expression with itself brings its size into the cost. */
  #rule(): string {
    const form = this.#form();
    for (let left = this.#random.percent(75) ? MOST_TRIES : 1; ; left--) {
      const isCall = !FORMS.includes(form);
      const made = this.#filled(isCall ? form.replace(/\(.*/, this.#random.pick(ARGUMENTS)) : form);
      const rule = `${made} != ${made}`;
      const fits = this.#costOf(rule) !== undefined;
      if (fits && made.length < MAX_LENGTH) this.#made.push(made);
      if (fits || left === 1) return this.#random.percent(10) ? made : rule;
    }
  }

  /** A rule, and how often the core thinks that an object can afford it. */
  next(): [rule: string, times: number] {
    const rule = this.#rule();
    return [rule, Math.floor(MAX_COST / (this.#costOf(rule) || 1))];
  }
}

/** Puts a rule on the items of two lists, so that the server's answer tells its exact cost. */
export function costTrial([rule, times]: [string, number]): Trial {
  const items = { ...SUBJECT, 'x-kubernetes-validations': [{ rule }] };
  const list = (maxItems: number) => ({ type: 'array', maxItems, items });
  const schema = { type: 'object', properties: { within: list(times), beyond: list(times + 1) } };
  return { name: rule, definition: definitionOf('example.com', schema), submissions: [] };
}
