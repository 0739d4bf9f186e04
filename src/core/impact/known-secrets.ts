// Values that are known to be secret, to be found again in any text.
import { textToBase64 } from '../base/base64.ts';
import { applySplices } from '../base/text.ts';
import { HIDDEN } from '../secrets/hidden.ts';
import { disjoint, omit, type Omission } from '../secrets/omission.ts';
import { searchFor, SHORTEST_SECRET } from '../secrets/search.ts';
import { isWorthHiding } from '../secrets/secret-parts.ts';

export class KnownSecrets {
  /** Each value, by the ways in which a template may spell it. */
  readonly #bySpelling = new Map<string, string>();
  readonly #search;

  constructor(values: readonly string[]) {
    for (const value of values.map((one) => one.trim())) {
      if (value.length < SHORTEST_SECRET || !isWorthHiding(value)) continue;
      const inAddress = encodeURIComponent(value.replaceAll(/\p{Cs}/gu, ''));
      for (const spelling of [value, textToBase64(value), inAddress])
        this.#bySpelling.set(spelling, value);
    }
    this.#search = searchFor(this.#bySpelling.keys());
  }

  *foundIn(text: string, isPublic: (value: string) => boolean): Generator<Omission> {
    for (const range of this.#search(text)) {
      const value = this.#bySpelling.get(text.slice(range.start, range.end));
      if (value && !isPublic(value)) yield omit(range, 'A known secret', HIDDEN);
    }
  }

  /** For a quotation that was cut short. */
  hasOneStarting(start: string): boolean {
    return [...this.#bySpelling.keys()].some((spelling) => spelling.startsWith(start));
  }
}

export function withoutSecrets(
  text: string,
  all: readonly KnownSecrets[],
  isPublic: (value: string) => boolean,
): string {
  return applySplices(text, disjoint(all.flatMap((known) => [...known.foundIn(text, isPublic)])));
}
