import { countWhile } from '../../core/base/collections.ts';
import type { Splice } from '../../core/base/text.ts';

const BOM = '\uFEFF';

const withLineFeeds = (text: string) => text.replaceAll(/\r\n?/g, '\n');

/**
 * A file's text as the editor holds it: every line ends in LF, and there is no byte-order mark.
 * Edits are carried over one by one, so the bytes that the editor cannot hold stay as they are.
 */
export class ShownText {
  readonly #source: string;
  readonly #markLength: number;
  /** The file's offsets of each CR that comes before an LF. */
  readonly #returns: number[] = [];

  constructor(source: string) {
    this.#source = source;
    this.#markLength = source.startsWith(BOM) ? 1 : 0;
    for (let at = source.indexOf('\r'); at >= 0; at = source.indexOf('\r', at + 1)) {
      if (source[at + 1] === '\n') this.#returns.push(at);
    }
  }

  get text(): string {
    return withLineFeeds(this.#source.slice(this.#markLength));
  }

  get length(): number {
    return this.toShown(this.#source.length);
  }

  toShown(offset: number): number {
    return Math.max(0, offset - this.#markLength - countWhile(this.#returns, (at) => at < offset));
  }

  toFile(shown: number): number {
    const offset = shown + this.#markLength;
    return offset + countWhile(this.#returns, (at, earlier) => at - earlier < offset);
  }

  spliceToShown({ start, end, text }: Splice): Splice {
    return { start: this.toShown(start), end: this.toShown(end), text: withLineFeeds(text) };
  }

  /** New lines end as the line that they are typed in does. */
  spliceToFile(shown: Splice): Splice {
    const start = this.toFile(shown.start);
    const next = this.#source.indexOf('\n', start);
    const feed = next >= 0 ? next : this.#source.lastIndexOf('\n');
    const text = this.#source[feed - 1] === '\r' ? shown.text.replaceAll('\n', '\r\n') : shown.text;
    return { start, end: this.toFile(shown.end), text };
  }
}
