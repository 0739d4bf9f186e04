import type { Key } from '../../base/path.ts';
import { shift } from '../../base/text.ts';
import type { Value } from '../go/value.ts';
import type { Slot } from '../release/slot.ts';
import type { Site, TemplateText } from '../template/syntax.ts';
import { chosen, ruleFor } from './call-rules.ts';
import { Members } from './members.ts';
import {
  type Link,
  type Origin,
  type Span,
  spansAt,
  spansWithin,
  weakened,
  withLinks,
} from './origin.ts';
import { afterReplacing } from './text-rules.ts';

interface Call {
  name: string;
  values: readonly Value[];
  origins: readonly (Origin | undefined)[];
  result: Value;
}

/** Follows a running template, which tells it of each step. A run that nobody asks about has none. */
export class Tracer {
  /** Of the value that was evaluated last. */
  origin: Origin | undefined;
  /** Of the arguments of the function that is being called. */
  given: readonly (Origin | undefined)[] = [];

  /** Of the output so far. */
  private spans: Span[] = [];
  /** Of the texts that are being made, the file's own included. */
  private depth = 0;
  private readonly members = new Members();
  /** For each text that `tpl` was given. */
  private readonly sources = new Map<TemplateText, Span[]>();
  /** What the function that is being called has drawn on, beside its arguments. */
  private drawnOn: Link[] = [];

  descend(container: Value, key: Key): void {
    this.origin = this.members.of(container, this.origin, key);
  }

  visit(container: Value, origin: Origin | undefined, key: Key): void {
    this.origin = this.members.of(container, origin, key, true);
  }

  /** The key of the member that is being visited has no value of its own. */
  nameVisited(): void {
    this.origin = undefined;
  }

  chose(origin: Origin | undefined, passed: readonly (Origin | undefined)[]): void {
    this.origin = chosen(origin, passed);
  }

  drewOn(slot: Slot): void {
    this.drawnOn.push({ slot, how: 'from', visited: 0 });
  }

  called({ name, values, origins, result }: Call): void {
    if (name === 'include' || name === 'tpl') return;
    const args = values.map((value, index) => [value, origins[index]] as const);
    this.origin = withLinks(ruleFor(name)(args, result, this.members), this.drawnOn);
    this.drawnOn = [];
  }

  tested(site: Site, at: number): void {
    for (const link of weakened([this.origin], 'tested'))
      this.spans.push({ start: at, end: at, link, site });
  }

  copied(site: Site, at: number): void {
    const source = this.sources.get(site.within);
    if (source) return this.add(spansWithin(source, site).map((span) => shift(span, at)));
    const { within, start, end } = site;
    const copy = (from: number, to: number) =>
      this.spans.push({
        start: at + from - start,
        end: at + to - start,
        site: { within, start: from, end: to },
        isCopy: true,
      });
    if (this.depth === 1) return void copy(start, end);
    // What is included may be indented, which moves its lines apart.
    for (const { 0: line, index } of within.text.slice(start, end).matchAll(/\S(?:.*\S)?/g)) {
      copy(start + index, start + index + line.length);
    }
  }

  printed(site: Site, at: number, text: string): void {
    this.add(spansAt(this.origin, { start: at, end: at + text.length }));
    this.covered(site, at, at + text.length);
  }

  covered(site: Site, start: number, end: number): void {
    const source = this.sources.get(site.within);
    if (!source) return this.add([{ start, end, site }]);
    this.add(
      spansAt(
        { links: weakened([{ links: [], spans: spansWithin(source, site) }], 'from') },
        { start, end },
      ),
    );
  }

  readsText(within: TemplateText, text: string): void {
    this.sources.set(within, spansAt(this.given[0], { start: 0, end: text.length }));
  }

  /** Gives the spans of the outer text, to be handed back at the end. */
  beginText(): Span[] {
    const outer = this.spans;
    this.depth++;
    this.spans = [];
    return outer;
  }

  endText(outer: Span[]): void {
    this.origin = { links: [], spans: this.spans };
    this.spans = outer;
    this.depth--;
  }

  /** Forgets the texts of a template that failed halfway. */
  beginFile(): void {
    [this.depth, this.spans, this.given] = [0, [], []];
  }

  replaced(text: string, old: string, added: string): void {
    if (text.includes(old)) this.origin = afterReplacing([text, this.origin], old, added);
  }

  private add(spans: readonly Span[]): void {
    for (const span of spans) this.spans.push(span);
  }
}
