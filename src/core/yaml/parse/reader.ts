import { LIMITS } from '../../base/limits.ts';
import type { Range } from '../../base/text.ts';
import type { Anchor, Entry, MapNode } from '../node.ts';
import { BREAK, CR, DASH, DOT, END, GAP, HASH, is, LF, PERCENT, SPACE, TAB } from './chars.ts';

/** Why a text cannot be read. Thrown without a stack, since half-typed text is the usual case. */
export class Unreadable {
  message: string;
  range: Range;
  reason: string;

  constructor(message: string, range: Range, reason = 'Syntax') {
    this.message = message;
    this.range = range;
    this.reason = reason;
  }
}

export function orUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

export const TAB_INDENT = 'YAML cannot be indented with tabs. Use spaces.';

const DIRECTIVE = /%(?:YAML[ \t]+\d\d?\.\d\d?|TAG[ \t]+!(?:[\w-]*!)?[ \t]+\S+)[ \t]*[#\r\n]/y;

/** A position in one document, and what has been seen on the way there. */
export class Reader {
  /** Ends in a line break, as kubectl makes it, and then in NULs, so that no loop checks bounds. */
  readonly text: string;
  pos: number;
  lineStart: number;
  /** Whether a block list or map may begin here: at the start of a line, or after `-` or `?`. */
  blockAllowed = true;
  depth = 0;
  /** Nodes written, and nodes reached through aliases. */
  written = 0;
  aliased = 0;
  readonly anchors = new Map<string, Anchor>();
  /** Maps in which one entry replaced another. */
  readonly overwritten = new Set<MapNode>();
  /** Entries whose key was read as a number or a boolean. */
  readonly resolvedKeys: Entry[] = [];

  /** Where a line end was added that only the parser needs, and that no value may contain. */
  private readonly silentBreak: number;

  constructor(text: string, start: number, endsLastLine = true) {
    this.silentBreak = endsLastLine ? -1 : text.length;
    this.text = [text, text.endsWith('\n') ? '\0\0' : '\n\0\0'].join('');
    this.pos = start;
    this.lineStart = start;
  }

  get code(): number {
    return this.text.charCodeAt(this.pos);
  }

  get column(): number {
    return this.pos - this.lineStart;
  }

  /** At a `-`, `?` or `:` that stands alone. */
  atIndicator(code: number): boolean {
    return this.code === code && is(this.text.charCodeAt(this.pos + 1), GAP);
  }

  /** At a `---` or `...` that begins a line. */
  atMarker(): boolean {
    const { text, pos, code } = this;
    if (pos !== this.lineStart || (code !== DASH && code !== DOT)) return false;
    return text.startsWith(code === DASH ? '---' : '...', pos) && is(text.charCodeAt(pos + 3), GAP);
  }

  atDocumentEnd(): boolean {
    if (this.code === END) return true;
    if (this.pos !== this.lineStart) return false;
    return this.code === PERCENT ? this.peek(DIRECTIVE) !== undefined : this.atMarker();
  }

  /** What a sticky pattern matches here. */
  peek(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.pos;
    return pattern.exec(this.text)?.[0];
  }

  /** Steps over a line break, and returns what it stands for inside a string. */
  takeBreak(): string {
    const { text, code } = this;
    const isSilent = this.pos++ === this.silentBreak;
    if (code === CR) {
      // kubectl drops one carriage return from each line before YAML sees the next.
      if (text.startsWith('\r\n', this.pos)) this.pos += 2;
      else if (this.code === LF) this.pos++;
    }
    this.lineStart = this.pos;
    if (isSilent) return '';
    return code > 0xff ? String.fromCharCode(code) : '\n';
  }

  skipLine(): void {
    let { pos } = this;
    while (!is(this.text.charCodeAt(pos), BREAK)) pos++;
    this.pos = pos;
  }

  /** Moves to the next token, past spaces, comments and line breaks. */
  skip(inFlow = false): void {
    const { text } = this;
    for (;;) {
      let { pos } = this;
      let code = text.charCodeAt(pos);
      while (code === SPACE) code = text.charCodeAt(++pos);
      this.pos = pos;
      if (code === HASH) this.skipLine();
      else if (is(code, BREAK)) {
        this.takeBreak();
        if (!inFlow) this.blockAllowed = true;
      } else if (code !== TAB) return;
      else if (inFlow || !this.blockAllowed) this.pos++;
      else this.fail(TAB_INDENT, pos, pos + 1);
    }
  }

  enter(): void {
    this.written++;
    this.checkDepth(++this.depth);
  }

  checkDepth(depth: number): void {
    if (depth <= LIMITS.nesting) return;
    const message = `Lists and maps can be nested at most ${LIMITS.nesting} levels deep.`;
    throw new Unreadable(message, { start: this.pos, end: this.pos + 1 }, 'Limit');
  }

  /** Marks the word at `start` unless told where to end. */
  fail(message: string, start = this.pos, end?: number): never {
    let wordEnd = start;
    while (!is(this.text.charCodeAt(wordEnd), GAP)) wordEnd++;
    throw new Unreadable(message, { start, end: end ?? wordEnd });
  }
}
