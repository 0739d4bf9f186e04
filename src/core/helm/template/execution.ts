import { memoByObject } from '../../base/memo.ts';
import { didYouMean, nearest, quoted } from '../../base/wording.ts';
import { Overrun, RENDER_LIMITS, spend } from '../go/budget.ts';
import { fail } from '../go/failure.ts';
import type { Value } from '../go/value.ts';
import type { Chance } from '../functions/chance.ts';
import type { Origin } from '../trace/origin.ts';
import type { Tracer } from '../trace/tracer.ts';
import { compileDefinition, NO_VALUE } from './compile.ts';
import { parseTemplate } from './parse.ts';
import type { Library } from './signature.ts';
import type { Definition, ParsedTemplate, Site } from './syntax.ts';

export interface Environment {
  library: Library;
  definitions: ReadonlyMap<string, Definition>;
  chance: Chance;
  /** What `tpl` has read before. */
  parsed: Map<string, ParsedTemplate>;
  tracer?: Tracer;
}

const MOST_PARSED = 2000;

const compiled = memoByObject(compileDefinition);

/** One run of one template file, with all that it includes. */
export class Execution {
  readonly library: Library;
  readonly chance: Chance;
  readonly tracer: Tracer | undefined;
  output = '';
  /** Of the function that was called last. */
  site: Site | undefined;
  /** The definitions that it asked for. */
  readonly used = new Map<string, Definition | undefined>();
  /** Where it first asked the cluster for an object. */
  lookup: Site | undefined;
  /** It took a random value or the time. */
  isByChance = false;

  private readonly environment: Environment;
  /** The definitions of each `tpl` that is running, which hide the chart's. */
  private readonly overlays: ReadonlyMap<string, Definition>[] = [];
  private depth = 0;

  constructor(environment: Environment) {
    this.environment = environment;
    this.library = environment.library;
    this.chance = environment.chance;
    this.tracer = environment.tracer;
  }

  /** Adds to the output. */
  enter(definition: Definition, dot: Value, origin?: Origin): void {
    spend(4);
    if (++this.depth > RENDER_LIMITS.depth) {
      throw new Overrun(`includes templates more than ${RENDER_LIMITS.depth} deep`);
    }
    compiled(definition)({ run: this, values: [dot, dot], origins: [origin, origin] });
    this.depth--;
  }

  definition(name: string): Definition {
    const { definitions } = this.environment;
    const overlaid = this.overlays.findLast((overlay) => overlay.get(name)?.isBlank === false);
    if (!overlaid) this.used.set(name, definitions.get(name));
    const found = (overlaid ?? definitions).get(name);
    if (found) return found;
    const meant = nearest(name, definitions.keys());
    return fail(`No template is named ${quoted(name)}.${didYouMean(meant)}`);
  }

  /** What a template prints, which is not added to the output. */
  include(definition: Definition, dot: Value): string {
    const { output, tracer } = this;
    const outer = tracer?.beginText();
    this.output = '';
    this.enter(definition, dot, tracer?.given[1]);
    const text = this.output;
    this.output = output;
    if (outer) tracer?.endText(outer);
    return text;
  }

  /** A whole file, or the text that `tpl` is given. */
  render(definition: Definition, dot: Value): string {
    const text = this.include(definition, dot);
    this.tracer?.replaced(text, NO_VALUE, '');
    return text.replaceAll(NO_VALUE, '');
  }

  renderText(text: string, dot: Value): string {
    spend(30 + text.length / 16);
    const { parsed } = this.environment;
    let template = parsed.get(text);
    if (!template) {
      template = parseTemplate({ text }, this.library.functions);
      if (parsed.size >= MOST_PARSED) parsed.clear();
      parsed.set(text, template);
    }
    this.tracer?.readsText(template.body.within, text);
    this.overlays.push(template.definitions);
    const output = this.render(template.body, dot);
    this.overlays.pop();
    return output;
  }
}
