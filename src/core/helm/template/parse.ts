import { quoted } from '../../base/wording.ts';
import { spend } from '../go/budget.ts';
import { PipelineParser } from './parse-pipeline.ts';
import type { Control, Definition, ParsedTemplate, Statement, TemplateText } from './syntax.ts';

/** The word that ended a run of statements. The scanner stands after it. */
type Ending = 'end' | 'else' | undefined;

class Parser extends PipelineParser {
  private readonly definitions = new Map<string, Definition>();
  private openLoops = 0;

  file(): ParsedTemplate {
    const statements: Statement[] = [];
    const ending = this.statements(statements, true);
    if (ending) this.fail(`This ${ending} belongs to no if, with, range or define.`, this.opened);
    return { body: this.definitionOf(statements), definitions: this.definitions };
  }

  private definitionOf(statements: Statement[]): Definition {
    const isBlank = statements.every(
      ({ kind, start, end }) => kind === 'text' && this.text.slice(start, end).trim() === '',
    );
    return { within: this.within, statements, isBlank };
  }

  private statements(into: Statement[], isTop = false): Ending {
    for (;;) {
      spend(4);
      const { start, end } = this.readText();
      if (end > start) into.push({ kind: 'text', start, end });
      if (this.at >= this.text.length) return undefined;
      if (!this.open()) continue;
      this.skipSpace();
      const word = this.peekWord();
      if (word === 'end' || word === 'else') {
        this.readWord();
        return word;
      }
      if (word !== 'define') into.push(this.action(word));
      else if (isTop) this.define(this.nameAfterKeyword(), this.opened);
      else this.fail('A define cannot stand inside another block. Is an end missing?', this.opened);
    }
  }

  private action(word: string): Statement {
    const start = this.opened;
    if (word === 'if' || word === 'with' || word === 'range') return this.control(word);
    if (word === 'break' || word === 'continue') {
      this.readWord();
      if (this.openLoops === 0) this.fail(`${word} belongs inside a range.`, start);
      return { kind: word, start, end: this.close() };
    }
    if (word !== 'template' && word !== 'block') {
      return { kind: 'action', pipeline: this.pipeline(), start, end: this.close() };
    }
    const name = this.nameAfterKeyword();
    this.skipSpace();
    const pipeline = word === 'template' && this.atClose() ? undefined : this.pipeline();
    const end = word === 'block' ? this.nested(() => this.define(name, start)) : this.close();
    return { kind: 'template', name, pipeline, start, end };
  }

  private nameAfterKeyword(): string {
    this.readWord();
    this.skipSpace();
    if (this.char === '"' || this.char === '`') return this.string();
    return this.fail('The name of a template must stand here, in double quotes.');
  }

  /** Gives the offset after the action that opens it. */
  private define(name: string, start: number): number {
    const headEnd = this.close();
    const outer = [this.variables, this.openLoops] as const;
    [this.variables, this.openLoops] = [['$'], 0];
    const statements: Statement[] = [];
    this.end(this.statements(statements), start, headEnd);
    [this.variables, this.openLoops] = outer;

    const definition = this.definitionOf(statements);
    if (this.definitions.get(name)?.isBlank !== false) this.definitions.set(name, definition);
    else if (!definition.isBlank) {
      this.fail(`This file defines ${quoted(name)} twice.`, start, headEnd);
    }
    return headEnd;
  }

  private end(ending: Ending, start: number, headEnd: number): number {
    if (ending === 'else') this.fail('No else can stand here.', this.opened);
    return ending
      ? this.close()
      : this.fail('This is never closed with {{ end }}.', start, headEnd);
  }

  private control(kind: Control['kind']): Control {
    const start = this.opened;
    const declared = this.variables.length;
    this.readWord();
    const pipeline = this.pipeline(kind === 'range' ? 2 : 1);
    const headEnd = this.close();
    const control: Control = { kind, pipeline, body: [], otherwise: [], start, end: headEnd };
    this.nested(() => {
      if (kind === 'range') this.openLoops++;
      const ending = this.statements(control.body);
      if (kind === 'range') this.openLoops--;
      control.end = ending === 'else' ? this.otherwise(control) : this.end(ending, start, headEnd);
    });
    this.variables.length = declared;
    return control;
  }

  /** Gives the offset after the `end`, which an `else if` shares. */
  private otherwise({ kind, otherwise, start, end }: Control): number {
    this.skipSpace();
    if (kind !== 'range' && this.peekWord() === kind) {
      const chained = this.control(kind);
      otherwise.push(chained);
      return chained.end;
    }
    this.close();
    return this.end(this.statements(otherwise), start, end);
  }
}

/** Reads Go's template language. Throws a `TemplateError` where `text/template` would refuse it. */
export function parseTemplate(
  within: TemplateText,
  functions: ReadonlyMap<string, unknown>,
): ParsedTemplate {
  return new Parser(within, functions).file();
}
