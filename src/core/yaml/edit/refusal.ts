import type { Path } from '../../base/path.ts';

export interface Refusal {
  /**
   * - `unreadable`: the document has a syntax error, or no such object.
   * - `shared`: other places use the value; ask again with the `shared` option.
   * - `shape`: the path does not fit what is written, such as a key inside a string.
   * - `exists`: a rename would replace another key.
   * - `unsafe`: the edited text would not read back as intended.
   */
  reason: 'unreadable' | 'shared' | 'shape' | 'exists' | 'unsafe';
  message: string;
  path: Path;
}

export class Refused extends Error {
  readonly refusal: Refusal;

  constructor(reason: Refusal['reason'], message: string, path: Path = []) {
    super(message);
    this.refusal = { reason, message, path };
  }
}
