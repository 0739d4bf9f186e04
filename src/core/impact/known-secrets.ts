// Values that are known to be secret, to be found again in any text.
import { textToBase64 } from '../base/base64.ts';
import { remembered } from '../base/memo.ts';
import { applySplices } from '../base/text.ts';
import { HIDDEN } from '../secrets/hidden.ts';
import { disjoint, omit, type Omission } from '../secrets/omission.ts';
import { isWorthHiding } from '../secrets/secret-parts.ts';

/** Shorter ones would be found in any text. */
const SHORTEST = 4;

export class KnownSecrets {
  /** Each value, by the ways in which a template may spell it. */
  readonly #bySpelling = new Map<string, string>();
  /** The lengths of the spellings, by how they start. So a search does not grow with their number. */
  readonly #lengths = new Map<string, Set<number>>();

  constructor(values: readonly string[]) {
    for (const value of values.map((one) => one.trim())) {
      if (value.length < SHORTEST || !isWorthHiding(value)) continue;
      const inAddress = encodeURIComponent(value.replaceAll(/\p{Cs}/gu, ''));
      for (const spelling of [value, textToBase64(value), inAddress]) {
        this.#bySpelling.set(spelling, value);
        remembered(this.#lengths, spelling.slice(0, SHORTEST), () => new Set()).add(
          spelling.length,
        );
      }
    }
  }

  *foundIn(text: string, isPublic: (value: string) => boolean): Generator<Omission> {
    for (let start = 0; this.#lengths.size > 0 && start + SHORTEST <= text.length; start++) {
      for (const length of this.#lengths.get(text.slice(start, start + SHORTEST)) ?? []) {
        const end = start + length;
        const value = end <= text.length && this.#bySpelling.get(text.slice(start, end));
        if (value && !isPublic(value)) yield omit({ start, end }, 'A known secret', HIDDEN);
      }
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
