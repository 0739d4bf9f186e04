import { spend, spendOnText } from './budget.ts';
import { lengthOf, STRAY_BYTES } from './bytes.ts';
import { fail } from './failure.ts';
import { formatFloat } from './float.ts';
import { marshalled } from './json.ts';
import { Dict, type Value } from './value.ts';
import { LINE_BREAK, writeString } from './yaml-scalars.ts';

const LONGEST_SIMPLE_KEY = 128;
/** JSON leaves these as they are, and YAML then refuses to read them. */
const UNREADABLE = /[\x7f-\x84\x86-\x9f\ufffe\uffff]/;

const isLetter = (char: string) => /\p{L}/u.test(char);
const isDigit = (char: string | undefined) => char !== undefined && char >= '0' && char <= '9';

/** go-yaml's order, in which `a2` comes before `a10`. Version 3 differs after a digit. */
function compareKeys(a: string, b: string, isVersion3: boolean): number {
  spend(1);
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const [left, right] = [a[at], b[at]];
  if (left === undefined || right === undefined) return a.length - b.length;
  const byChar = left < right ? -1 : 1;
  if (isLetter(left) && isLetter(right)) return byChar;
  if (isLetter(left) || isLetter(right)) {
    return isLetter(right) === (isVersion3 && isDigit(a[at - 1])) ? 1 : -1;
  }
  const continues =
    (left === '0' || right === '0') && /[1-9]\d*$/.test(a.slice(Math.max(at - 20, 0), at));
  const digitsOf = (key: string) => (continues ? '1' : '0') + /^\d*/.exec(key.slice(at))?.[0];
  const [first, second] = [digitsOf(a), digitsOf(b)];
  return Number(first) - Number(second) || first.length - second.length || byChar;
}

class Emitter {
  text = '';
  private column = 0;
  private readonly isPretty: boolean;

  constructor(isPretty: boolean) {
    this.isPretty = isPretty;
  }

  /** `indent` is that of the list or map around it. `after` is what stands before it on its line. */
  node(written: Value, indent: number, after: 'nothing' | 'key' | 'dash'): void {
    spend(4);
    const isKept =
      this.isPretty &&
      (typeof written === 'number' || written instanceof Dict || Array.isArray(written));
    const value = isKept ? written : marshalled(written);
    const inner = after === 'nothing' ? 0 : indent + 2;
    if (value instanceof Dict && value.entries.size > 0) return this.map(value, inner, after);
    if (Array.isArray(value) && value.length > 0) {
      return this.list(value, after === 'key' && !this.isPretty ? indent : inner, after);
    }
    if (after !== 'nothing') this.write(' ');
    if (typeof value === 'string') return this.string(value, indent + 2, false);
    if (typeof value === 'number') return this.write(this.number(value));
    this.write(value instanceof Dict ? '{}' : Array.isArray(value) ? '[]' : String(value));
  }

  private map(dict: Dict, indent: number, after: string): void {
    const pairs = dict.pairs().sort(([a], [b]) => compareKeys(a, b, this.isPretty));
    for (const [index, [key, item]] of pairs.entries()) {
      this.beginMember(indent, index === 0 && after !== 'key');
      const isSimple = lengthOf(key) <= LONGEST_SIMPLE_KEY && !LINE_BREAK.test(key);
      if (!isSimple) this.write('? ');
      this.string(key, indent + 2, isSimple);
      if (!isSimple) this.beginMember(indent, false);
      this.write(':');
      this.node(item, indent, isSimple ? 'key' : 'dash');
    }
  }

  private list(items: Value[], indent: number, after: string): void {
    for (const [index, item] of items.entries()) {
      this.beginMember(indent, index === 0 && after !== 'key');
      this.write('-');
      this.node(item, indent, 'dash');
    }
  }

  private beginMember(indent: number, isOnThisLine: boolean): void {
    if (!isOnThisLine && this.column > 0) this.write('\n');
    this.write(' '.repeat(indent - this.column));
  }

  private string(text: string, indent: number, isKey: boolean): void {
    const { column, isPretty } = this;
    if (!isPretty && UNREADABLE.test(text)) fail('YAML cannot hold this control character.');
    const position = {
      column,
      indent,
      isKey,
      width: isPretty ? Infinity : 80,
      allowsTabs: isPretty,
    };
    this.write(writeString(text.replace(STRAY_BYTES, '\ufffd'), position));
  }

  /** On its way through JSON, a whole number becomes an integer. */
  private number(value: number): string {
    const isWhole = Number.isInteger(value) && value > -(2 ** 63) && value < 2 ** 64;
    if (isWhole && !this.isPretty) return String(value);
    return formatFloat(value)
      .replace(/^\+?(-?)(Inf|NaN)$/, '$1.$2')
      .toLowerCase();
  }

  private write(text: string): void {
    spendOnText(text.length);
    this.text += text;
    const lastBreak = text.lastIndexOf('\n');
    this.column = lastBreak < 0 ? this.column + text.length : text.length - lastBreak - 1;
  }
}

/** Matches sigs.k8s.io/yaml, or when pretty, go-yaml 3. The last line break is left off. */
export function writeYaml(value: Value, isPretty = false): string {
  const emitter = new Emitter(isPretty);
  emitter.node(value, 0, 'nothing');
  return emitter.text.endsWith('\n') ? emitter.text.slice(0, -1) : emitter.text;
}
