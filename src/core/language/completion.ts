import type { Range } from '../base/text.ts';
import type { Field } from '../schema/shape.ts';

export interface Completion {
  type: 'field' | 'choice' | 'name' | 'skeleton';
  label: string;
  detail?: string;
  snippet: string;
  /** The text that it replaces, counted from the start of the document. */
  range: Range;
  /** Whose description explains it. */
  field?: Field;
  /** It leaves the cursor where more can be completed. */
  continues?: boolean;
}

/** A value or key that the schema does not know, such as the name of another object. */
export interface Name {
  value: string;
  description?: string;
}

/**
 * The keys that take the best of `completions` for a word, where nobody has picked from the list.
 * Enter also ends a line, so it takes one only for a word that cannot stand as it is: a key without
 * its colon, or the start of one of a field's fixed choices. `80` may be meant, though 8080 is known.
 */
export function acceptingKeys(
  word: string,
  completions: readonly Completion[],
): ('Enter' | 'Tab')[] {
  const isKey = ({ type, continues }: Completion) =>
    continues || type === 'field' || type === 'skeleton';
  if (!/^\w/.test(word) || completions.some((one) => one.label === word && !isKey(one))) return [];
  const isUnfinished = completions.some(
    (one) => isKey(one) || (one.type === 'choice' && one.label.startsWith(word)),
  );
  return isUnfinished ? ['Enter', 'Tab'] : ['Tab'];
}
