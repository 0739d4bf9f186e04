// A chart's template keeps its actions, so that it still renders, and loses the values written in it.
import { type Range, shift } from '../base/text.ts';
import { Actions, MASK } from './actions.ts';
import { credentialsIn } from './in-text.ts';
import { LEFT_OUT } from './left-out.ts';
import { isTellingName } from './names.ts';
import { COMMENT, disjoint, omit, type Omission } from './omission.ts';
import { privateRanges } from './template-secret.ts';

const SECRET = /^["']?(?:kind["']?:.*(?<![\w.])[Ss]ecret\b|stringData:|type: Opaque)/m;
const BETWEEN_ACTIONS = /[^\0\s](?:[^\0\n]*[^\0\s])?/g;
/** In the format of a `printf`, a word that is no verb, escape, scheme or key. */
const FORMATTED_WORD =
  /(?<![%\\\w!#$&*+-])[\w!#$&*+-]+(?![\w!#$&*+-]|:\/\/|=|\\?":)|(?<=[%\\][a-z])\w+/g;

/** A document or a `define`. */
export interface TemplatePart extends Range {
  defines: string | undefined;
  isSecret: boolean;
  /** The actions that its output is made of. For a Secret, those of its values. */
  printed: string[];
}

function partsOf(actions: Actions): TemplatePart[] {
  const { text, masked } = actions;
  const starts = new Map<number, string | undefined>([[0, undefined]]);
  for (const { index } of masked.matchAll(/^---[ \t\r]*$/gm)) starts.set(index, undefined);
  for (const { start, source } of actions.within({ start: 0, end: text.length })) {
    const name = /^\{\{-?\s*define\s+"([^"]+)"/.exec(source)?.[1];
    if (name) starts.set(start, name);
  }
  const offsets = [...starts.keys()].sort((a, b) => a - b);
  const holdsSecret = SECRET.test(text);
  return offsets.map((start, index) => {
    const [end = text.length, defines] = [offsets[index + 1], starts.get(start)];
    const written = text.slice(start, end);
    const isAdrift = holdsSecret && !defines && !/^kind:/m.test(written);
    const isSecret =
      isAdrift ||
      SECRET.test(written) ||
      (/^ +(?:- )?kind: Secret\s/m.test(written) && /^ +data:/m.test(written));
    const ranges = isSecret ? [...privateRanges(actions, { start, end })] : [{ start, end }];
    return {
      start,
      end,
      defines,
      isSecret,
      printed: ranges.flatMap((range) => actions.printedIn(range)),
    };
  });
}

/** It is read when it is first asked for something that it may have. */
export class Template {
  readonly #text: string;
  #read: Actions | undefined;
  #parts: TemplatePart[] | undefined;

  constructor(text: string) {
    this.#text = text;
  }

  get #actions(): Actions {
    return (this.#read ??= new Actions(this.#text));
  }

  get parts(): TemplatePart[] {
    return (this.#parts ??= partsOf(this.#actions));
  }

  get secrets(): TemplatePart[] {
    const mayHaveOne = SECRET.test(this.#text) || this.#text.includes('kind: Secret');
    return mayHaveOne ? this.parts.filter(({ isSecret }) => isSecret) : [];
  }

  /** The names of its `define`s, and perhaps some more. */
  get defines(): string[] {
    return Array.from(this.#text.matchAll(/define\s+"([^"]+)"/g), ([, name = '']) => name);
  }

  /** `included` are the `define`s that Secrets include. */
  omissions(included: ReadonlySet<string>): Omission[] {
    const inParts = this.parts.flatMap((part) => {
      if (!part.isSecret)
        return part.defines && included.has(part.defines) ? this.#inDefine(part, part.defines) : [];
      return [...privateRanges(this.#actions, part)].flatMap((range) =>
        this.#written(range, `${range.key || 'Text'} in a Secret’s template`),
      );
    });
    // To the rules for text, an action reads as a plain word.
    const named = credentialsIn(this.#actions.masked.replaceAll(MASK, 'e'));
    const holdsSecret = this.secrets.length > 0;
    return disjoint([
      ...(holdsSecret ? this.#comments() : []),
      ...inParts,
      ...named.flatMap((found) => this.#written(found, found.what)),
      ...this.#inLiterals(holdsSecret),
    ]);
  }

  /** What is written in a range, between its actions and inside them. */
  #written(range: Range, what: string): Omission[] {
    const { text, masked } = this.#actions;
    const matches = (source: string, { start, end }: Range, pattern: RegExp) =>
      [...source.slice(start, end).matchAll(pattern)]
        .filter(([found]) => /[\p{L}\d]/u.test(found) && found !== LEFT_OUT)
        .map(({ index, 0: found }) =>
          omit(shift({ start: index, end: index + found.length }, start), what),
        );
    const written = masked.slice(range.start, range.end).trimEnd();
    const quotes = Number(/^(["']).*\1$/.test(written));
    const inner = { start: range.start + quotes, end: range.start + written.length - quotes };
    return [
      ...matches(masked, inner, BETWEEN_ACTIONS),
      ...this.#actions.literalsIn(range).flatMap((literal) => {
        if (literal.role === 'value') return matches(text, literal, /[^]+/g);
        return literal.role === 'format' ? matches(text, literal, FORMATTED_WORD) : [];
      }),
    ];
  }

  /** Most of what a Secret includes makes names, which the rest of the chart needs. */
  #inDefine(part: Range, name: string): Omission[] {
    if (isTellingName(name)) return this.#written(part, name);
    const values = this.#actions.masked
      .slice(part.start, part.end)
      .matchAll(/(?<=^[\w.-]+: )[^\0|>\n]+$/gm);
    return [...values].flatMap(({ index, 0: { length } }) =>
      this.#written(shift({ start: index, end: index + length }, part.start), name),
    );
  }

  #inLiterals(holdsSecret: boolean): Omission[] {
    const { text } = this.#actions;
    return this.#actions.literalsIn({ start: 0, end: text.length }).flatMap((literal) => {
      const found =
        literal.role === 'name' ? [] : credentialsIn(text.slice(literal.start, literal.end));
      if (literal.role !== 'remark') return found.map((one) => shift(one, literal.start));
      return literal.end > literal.start && (holdsSecret || found.length > 0)
        ? [omit(literal, COMMENT, '')]
        : [];
    });
  }

  #comments(): Omission[] {
    return [...this.#actions.masked.matchAll(/(?<!\S)#(?!!\/).+/g)].flatMap(
      ({ index, 0: comment }) => {
        const end = index + comment.length;
        // An action runs even in a comment.
        return comment.includes(MASK)
          ? this.#written({ start: index + 1, end }, COMMENT)
          : [omit({ start: index, end }, COMMENT, '#')];
      },
    );
  }
}
