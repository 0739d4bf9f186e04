import { didYouMean, nearest, quoted } from '../../base/wording.ts';
import { fitsInt64 } from '../../yaml/parse/resolve.ts';
import { spend } from '../go/budget.ts';
import { parseFloat64, parseWhole, unquote } from '../go/strconv.ts';
import { Scanner } from './scanner.ts';
import type { Command, Pipeline, TemplateText, Term } from './syntax.ts';

const QUOTED = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|`[^`]*`|'[^'\\\n]*(?:\\.[^'\\\n]*)*'/y;
const NUMBER =
  /[-+]?(?:0[xX][\da-fA-F_]*(?:\.[\da-fA-F_]*)?(?:[pP][-+]?[\d_]*)?|0[oObB][\d_]*|[\d_]*(?:\.[\d_]*)?(?:[eE][-+]?[\d_]*)?)\w*/y;
const DEEPEST = 200;

const isDigit = (char: string) => char >= '0' && char <= '9';

/** Reads what stands inside an action. */
export class PipelineParser extends Scanner {
  /** Those in scope. */
  protected variables = ['$'];
  private depth = 0;
  private readonly functions: ReadonlyMap<string, unknown>;

  constructor(within: TemplateText, functions: ReadonlyMap<string, unknown>) {
    super(within);
    this.functions = functions;
  }

  /** Stops before the `}}` or `)` that ends it. */
  protected pipeline(mostVariables = 1): Pipeline {
    const pipeline: Pipeline = { variables: [], assigns: false, commands: [] };
    this.skipSpace();
    if (this.char === '$') this.declarations(pipeline, mostVariables);
    while (!this.atEnd()) {
      const command = this.command();
      const { kind } = command.head;
      if (pipeline.commands.length > 0 && (kind === 'constant' || kind === 'dot')) {
        this.fail('Only a function can follow |.', command.start, command.end);
      }
      pipeline.commands.push(command);
    }
    if (pipeline.commands.length === 0) this.fail('A value is missing here.', this.opened);
    return pipeline;
  }

  protected string(): string {
    const start = this.at;
    const literal = this.match(QUOTED) ?? this.fail('This quote is never closed.');
    return unquote(literal) ?? this.fail('This text has a \\ that Go does not know.', start);
  }

  protected nested<T>(read: () => T): T {
    if (++this.depth > DEEPEST) this.fail(`A template nests at most ${DEEPEST} deep.`);
    const result = read();
    this.depth--;
    return result;
  }

  private atEnd(): boolean {
    this.skipSpace();
    return this.char === ')' || this.atClose();
  }

  private declarations(pipeline: Pipeline, most: number): void {
    const start = this.at++;
    const name = `$${this.readWord()}`;
    this.skipSpace();
    const continues = this.take(',');
    pipeline.assigns = !continues && this.take('=');
    if (!continues && !pipeline.assigns && !this.take(':=')) {
      this.at = start;
      return;
    }
    pipeline.variables.push(name);
    this.variables.push(name);
    if (!continues) return;
    if (most === 1) this.fail('Only range sets two variables, and nothing sets more.', start);
    this.skipSpace();
    if (this.char !== '$') this.unexpected();
    this.declarations(pipeline, most - 1);
  }

  private command(): Command {
    const head = this.operand();
    const operands: Term[] = [];
    for (;;) {
      const end = this.at;
      const isSpaced = this.skipSpace();
      if (this.atEnd() || this.take('|')) return { head, operands, start: head.start, end };
      if (!isSpaced) this.unexpected();
      operands.push(this.operand());
    }
  }

  private operand(): Term {
    let term = this.term();
    const { start } = term;
    for (let fields = 0; this.char === '.'; fields++) {
      if (term.kind === 'constant' || (term.kind === 'dot' && term.end > start)) this.unexpected();
      this.at++;
      spend(2);
      const name = this.readWord();
      if (name === '' || isDigit(name.charAt(0)) || fields > DEEPEST) {
        this.fail('A name must follow this dot. Read an item of a list with index.', term.end);
      }
      term = { kind: 'field', of: term, name, start, end: this.at };
    }
    return term;
  }

  private term(): Term {
    const { char, at: start } = this;
    spend(10);
    if (char === '.' && !isDigit(this.text.charAt(start + 1))) {
      this.at++;
      // The dot before a field is read with that field.
      if (this.readWord() !== '') this.at = start;
      return { kind: 'dot', start, end: this.at };
    }
    if (this.take('$')) {
      const name = `$${this.readWord()}`;
      if (!this.variables.includes(name)) this.fail(`${name} is not declared here.`, start);
      return { kind: 'variable', name, start, end: this.at };
    }
    if (this.take('(')) {
      const pipeline = this.nested(() => this.pipeline());
      if (!this.take(')')) this.fail('This ( is never closed.', start, start + 1);
      return { kind: 'group', pipeline, start, end: this.at };
    }
    if (char === '"' || char === '`') return this.constant(start, this.string());
    if (char === "'") return this.constant(start, this.character());
    if (isDigit(char) || char === '-' || char === '+' || char === '.') {
      return this.constant(start, this.number());
    }
    return this.word();
  }

  private constant(start: number, value: string | boolean | number | bigint | undefined): Term {
    return { kind: 'constant', value, start, end: this.at };
  }

  private word(): Term {
    const start = this.at;
    const name = this.readWord() || this.unexpected();
    if (name === 'true' || name === 'false') return this.constant(start, name === 'true');
    if (name === 'nil') return this.constant(start, undefined);
    if (this.functions.has(name)) return { kind: 'function', name, start, end: this.at };
    const meant = /^[A-Z]/.test(name) ? `.${name}` : nearest(name, this.functions.keys());

    return this.fail(`Helm has no function ${quoted(name)}.${didYouMean(meant)}`, start);
  }

  private character(): bigint {
    const start = this.at;
    const [char, ...more] = this.string();
    if (!char || more.length > 0) {
      this.fail('Single quotes hold one character. Put text in double quotes.', start);
    }
    return BigInt(char.codePointAt(0) ?? 0);
  }

  private number(): number | bigint {
    const start = this.at;
    const text = this.match(NUMBER) ?? '';
    const whole = parseWhole(text, 0);
    if (whole !== undefined && (fitsInt64(whole) || whole === BigInt.asUintN(64, whole)))
      return whole;
    const decimal = /[.ep]/i.test(text) ? parseFloat64(text) : undefined;
    return decimal ?? this.fail(`${quoted(text)} is not a number that Go can read.`, start);
  }
}
