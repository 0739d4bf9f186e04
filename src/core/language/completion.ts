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
