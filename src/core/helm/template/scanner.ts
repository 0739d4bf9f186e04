import type { Range } from '../../base/text.ts';
import { TemplateError, type TemplateText } from './syntax.ts';

const WORD = /[\p{L}\p{Nd}_]*/uy;
const ENDS_WORD = '.,|:()';

const isSpace = (code: number) => code === 32 || code === 10 || code === 9 || code === 13;

const isAsciiWord = (code: number) =>
  (code >= 97 && code <= 122) ||
  (code >= 65 && code <= 90) ||
  (code >= 48 && code <= 57) ||
  code === 95;

/** A position in a template, which is either in text or inside an action. */
export class Scanner {
  readonly within: TemplateText;
  readonly text: string;
  at = 0;
  /** Where the action that is being read began. */
  opened = 0;

  constructor(within: TemplateText) {
    this.within = within;
    this.text = within.text;
    if (within.file && this.text.startsWith('\ufeff')) this.at = 1;
  }

  get char(): string {
    return this.text.charAt(this.at);
  }

  fail(message: string, start = this.at, end = Math.max(this.at, start + 1)): never {
    const { length } = this.text;
    const range = { start: Math.min(start, length), end: Math.min(end, length) };
    throw new TemplateError(message, { within: this.within, ...range });
  }

  unexpected(): never {
    if (this.char === '')
      this.fail('This {{ is never closed with }}.', this.opened, this.opened + 2);
    return this.fail(`“${this.char}” cannot stand here.`);
  }

  /** The text up to the next action, less what that trims. */
  readText(): Range {
    const start = this.at;
    const open = this.text.indexOf('{{', start);
    let end = (this.at = open < 0 ? this.text.length : open);
    if (this.trimsBefore()) while (end > start && isSpace(this.text.charCodeAt(end - 1))) end--;
    return { start, end };
  }

  /** Enters the action here, and says whether there is one: a comment is skipped. */
  open(): boolean {
    this.opened = this.at;
    this.at += this.trimsBefore() ? 4 : 2;
    if (!this.text.startsWith('/*', this.at)) return true;
    const end = this.text.indexOf('*/', this.at + 2);
    if (end < 0) this.fail('This comment is never closed with */}}.', this.opened);
    this.at = end + 2;
    if (!this.atClose()) this.fail('A comment must end right before its }}.', end);
    this.close();
    return false;
  }

  atClose(): boolean {
    const { text, at } = this;
    const code = text.charCodeAt(at);
    if (code === 125) return text.charCodeAt(at + 1) === 125;
    return isSpace(code) && text.charCodeAt(at + 1) === 45 && text.startsWith('}}', at + 2);
  }

  /** Leaves the action, and gives the offset after its `}}`. */
  close(): number {
    this.skipSpace();
    if (!this.atClose()) this.unexpected();
    const trims = this.char !== '}';
    const end = (this.at += trims ? 4 : 2);
    if (trims) while (isSpace(this.text.charCodeAt(this.at))) this.at++;
    return end;
  }

  /** Says whether there was any. */
  skipSpace(): boolean {
    const start = this.at;
    while (isSpace(this.text.charCodeAt(this.at)) && !this.atClose()) this.at++;
    return this.at > start;
  }

  take(token: string): boolean {
    if (!this.text.startsWith(token, this.at)) return false;
    this.at += token.length;
    return true;
  }

  /** What a sticky pattern matches here. */
  match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return undefined;
    return this.text.slice(this.at, (this.at = pattern.lastIndex));
  }

  /** Letters, digits and underscores, of which there may be none. */
  peekWord(): string {
    const { text, at } = this;
    let end = at;
    while (isAsciiWord(text.charCodeAt(end))) end++;
    if (text.charCodeAt(end) < 128) return text.slice(at, end);
    WORD.lastIndex = at;
    return WORD.exec(text)?.[0] ?? '';
  }

  readWord(): string {
    const word = this.peekWord();
    this.at += word.length;
    const isEnded = isSpace(this.text.charCodeAt(this.at)) || ENDS_WORD.includes(this.char);
    if (isEnded || this.atClose()) return word;
    if (this.char !== '-') this.unexpected();
    return this.fail(
      'A name cannot hold “-”. Read such a key with index, as in index .Values "a-b".',
    );
  }

  private trimsBefore(): boolean {
    return this.text.charCodeAt(this.at + 2) === 45 && isSpace(this.text.charCodeAt(this.at + 3));
  }
}
