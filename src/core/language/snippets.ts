import type { Field, Shape, StructShape } from '../schema/shape.ts';
import { newline, type Style } from '../yaml/edit/print.ts';
import { type Context, spellKey } from '../yaml/edit/spell.ts';

/* Snippets are in the TextMate syntax that editors share: `$1`, `$2`… are the cursor's stops. */

export const escapeSnippet = (text: string) => text.replaceAll(/[\\$}]/g, '\\$&');

/** What a struct is of no use without, though its schema does not say so. */
const NEEDED = new Map([
  ['Container', ['name', 'image']],
  ['EnvVar', ['name', 'value']],
  ['VolumeMount', ['name', 'mountPath']],
  ['PodTemplateSpec', ['spec']],
  ['JobTemplateSpec', ['spec']],
  ['SecretKeySelector', ['name', 'key']],
  ['ConfigMapKeySelector', ['name', 'key']],
]);

/** A type may require itself. */
const MOST_LEVELS = 8;

export function neededFields({ name, fields }: StructShape): Field[] {
  const named = NEEDED.get(name)?.flatMap((key) => fields.get(key) ?? []);
  return named ?? [...fields.values()].filter(({ required }) => required);
}

/** Writes one snippet in a document's style. */
export class Snippet {
  readonly #style: Style;
  readonly #context: Context;
  #stops: number;

  constructor(style: Style, context: Context, earlierStops = 0) {
    this.#stops = earlierStops;
    this.#style = style;
    this.#context = context;
  }

  /** A key in `column`, with the beginnings of its value. */
  entry(name: string, shape: Shape | undefined, column: number, level = 0): string {
    const key = escapeSnippet(spellKey(name, this.#context));
    if (this.#context !== 'block') return `${key}: ${this.#flowValue(shape)}`;
    const { indent, listIndent } = this.#style;
    if (shape?.type === 'list') {
      const dash = column + listIndent;
      return `${key}:${newline(dash)}${this.item(shape.item, dash, level)}`;
    }
    if (shape?.type !== 'struct' && shape?.type !== 'map') return `${key}: ${this.#stop()}`;
    // It means something when empty, and mostly is.
    if (name === 'emptyDir') return `${key}: {${this.#stop()}\\}`;
    return `${key}:${newline(column + indent)}${this.body(shape, column + indent, level)}`;
  }

  /** A list item whose dash is in `column`. */
  item(shape: Shape, column: number, level = 0): string {
    return this.dash + this.body(shape, column + this.dash.length, level);
  }

  get dash(): string {
    return '-'.padEnd(this.#style.dashWidth);
  }

  /** The fields that a struct needs, one under the other, or else a stop. */
  body(shape: Shape, column: number, level = 0): string {
    const fields = shape.type === 'struct' && level < MOST_LEVELS ? neededFields(shape) : [];
    const entries = fields.map((field) => this.entry(field.name, field.shape, column, level + 1));
    return entries.join(newline(column)) || this.#stop();
  }

  #flowValue(shape: Shape | undefined): string {
    const stop = this.#stop();
    if (shape?.type === 'list') return `[${stop}]`;
    if (shape?.type === 'struct' || shape?.type === 'map') return `{${stop}\\}`;
    return this.#context === 'json' && shape?.type === 'string' ? `"${stop}"` : stop;
  }

  #stop(): string {
    return `$${++this.#stops}`;
  }
}

/** A lone stop ends the snippet, so that Tab indents again. */
export function finished(snippet: string): string {
  return /(?<!\\)\$2/.test(snippet) ? snippet : snippet.replace(/(?<!\\)\$1/, '$$0');
}
