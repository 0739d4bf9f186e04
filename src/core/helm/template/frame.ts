import type { Range } from '../../base/text.ts';
import { Overrun } from '../go/budget.ts';
import { Failure } from '../go/failure.ts';
import type { Value } from '../go/value.ts';
import type { Origin } from '../trace/origin.ts';
import type { Execution } from './execution.ts';
import { type Site, TemplateError, type TemplateText } from './syntax.ts';

/** The variables of one running definition. Each `.` is one too. */
export interface Frame {
  run: Execution;
  values: Value[];
  /** Beside `values`, while tracing. */
  origins: (Origin | undefined)[];
}

interface Binding {
  name: string;
  index: number;
  outer: Binding | undefined;
}

/** The variables at one point of a definition, each with its index in the frame. */
export class Scope {
  readonly within: TemplateText;
  private innermost: Binding | undefined;

  constructor(within: TemplateText, innermost?: Binding) {
    this.within = within;
    this.innermost = innermost;
  }

  /** What is declared in it is not seen in this one. */
  inner(): Scope {
    return new Scope(this.within, this.innermost);
  }

  declare(name: string): number {
    const index = (this.innermost?.index ?? -1) + 1;
    this.innermost = { name, index, outer: this.innermost };
    return index;
  }

  find(name: string): number | undefined {
    let binding = this.innermost;
    while (binding && binding.name !== name) binding = binding.outer;
    return binding?.index;
  }

  site({ start, end }: Range): Site {
    return { within: this.within, start, end };
  }
}

export function store(frame: Frame, index: number, value: Value): void {
  frame.values[index] = value;
  if (frame.run.tracer) frame.origins[index] = frame.run.tracer.origin;
}

/** Gives an error its site, or the next link in its chain of includes. */
export function located(error: unknown, site: Site): unknown {
  if (error instanceof TemplateError) error.sites.push(site);
  if (error instanceof Failure) return new TemplateError(error.message, site);
  if (error instanceof Overrun) return new TemplateError(error.message, site, true);
  // The stack or a string has overflowed, as it does on a map that holds itself.
  const overflows = error instanceof RangeError || (error as Error).name === 'InternalError';
  return overflows ? new TemplateError('nests values too deeply', site, true) : error;
}
