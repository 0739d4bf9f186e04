import { unlessThrown } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Range } from '../../base/text.ts';
import type { Anchor, YamlNode } from '../node.ts';
import {
  BLANK,
  BLOCK_MARK,
  BREAK,
  codesOf,
  CR,
  DASH,
  DOT,
  END,
  find,
  GAP,
  HASH,
  is,
  LF,
  PERCENT,
  SPACE,
  TAB,
} from './chars.ts';
import { type Id, Tape } from './tape.ts';
import { nodeOf } from './tree.ts';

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

export const orUnreadable = <T>(read: () => T) => unlessThrown(Unreadable, read);

export const TAB_INDENT = 'YAML cannot be indented with tabs. Use spaces.';

const DIRECTIVE = /%(?:YAML[ \t]+\d\d?\.\d\d?|TAG[ \t]+!(?:[\w-]*!)?[ \t]+\S+)[ \t]*[#\r\n]/y;

interface Anchored {
  anchor: Anchor;
  /** Unset while the anchored value is still being read. */
  node: Id | undefined;
}

/** A position in one document, and what has been seen on the way there. Only the newest may read. */
export class Reader {
  /** Ends in a line break, as kubectl makes it. */
  readonly text: string;
  readonly codes: Uint8Array;
  readonly tape: Tape;
  pos = 0;
  lineStart = 0;
  /** Whether a block list or map may begin here: at the start of a line, or after `-` or `?`. */
  blockAllowed = true;
  depth = 0;
  /** Nodes reached through aliases. */
  aliased = 0;
  anchors: Map<string, Anchored> | undefined;

  /** Where a line end was added that only the parser needs, and that no value may contain. */
  private readonly silentBreak: number;

  constructor(text: string, start: number, endsLastLine = true) {
    this.silentBreak = endsLastLine ? -1 : text.length;
    this.text = text.endsWith('\n') ? text : `${text}\n`;
    this.codes = codesOf(this.text);
    this.tape = new Tape(text.length);
    this.pos = start;
    this.lineStart = start;
  }

  get code(): number {
    return this.codes[this.pos] ?? END;
  }

  get column(): number {
    return this.pos - this.lineStart;
  }

  /** A node that has been read to its end. */
  node(id: Id): YamlNode {
    return nodeOf(this.tape, id);
  }

  /** The `-`, `?` or `:` that stands alone here, if one does. */
  get indicator(): number | undefined {
    const { code } = this;
    return is(code, BLOCK_MARK) && is(this.codes[this.pos + 1], GAP) ? code : undefined;
  }

  /** At a `---` or `...` that begins a line. */
  atMarker(): boolean {
    if (this.pos !== this.lineStart) return false;
    const { codes, pos, code } = this;
    if (code !== DASH && code !== DOT) return false;
    return codes[pos + 1] === code && codes[pos + 2] === code && is(codes[pos + 3], GAP);
  }

  atDocumentEnd(): boolean {
    if (this.pos !== this.lineStart) return false;
    const { code } = this;
    if (code === END) return true;
    return code === PERCENT ? this.peek(DIRECTIVE) !== undefined : this.atMarker();
  }

  /** What a sticky pattern matches here. */
  peek(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.pos;
    return pattern.exec(this.text)?.[0];
  }

  /** Steps over a line break, and returns what it stands for inside a string. */
  takeBreak(): string {
    const { codes, pos, code } = this;
    this.pos++;
    if (code === CR) {
      // kubectl drops one carriage return from each line before YAML sees the next.
      if (codes[pos + 1] === CR && codes[pos + 2] === LF) this.pos += 2;
      else if (codes[pos + 1] === LF) this.pos++;
    }
    this.lineStart = this.pos;
    if (pos === this.silentBreak) return '';
    return code === LF || this.text.charCodeAt(pos) <= 0xff ? '\n' : this.text.charAt(pos);
  }

  skipLine(): void {
    this.pos = find(this.codes, this.pos, BREAK);
  }

  /** Returns the character after the spaces. */
  skipSpaces(): number {
    const { codes } = this;
    let { pos } = this;
    while (codes[pos] === SPACE) pos++;
    this.pos = pos;
    return codes[pos] ?? END;
  }

  /** Moves to the next token, past spaces, comments and line breaks. */
  skip(inFlow = false): void {
    for (
      let code = this.skipSpaces();
      code === HASH || is(code, BLANK | BREAK);
      code = this.skipSpaces()
    ) {
      if (code === HASH) this.skipLine();
      else if (code !== TAB) {
        this.takeBreak();
        if (!inFlow) this.blockAllowed = true;
      } else if (inFlow || !this.blockAllowed) this.pos++;
      else this.fail(TAB_INDENT, this.pos, this.pos + 1);
    }
  }

  checkDepth(depth: number): void {
    if (depth > LIMITS.nesting)
      this.refuse(`Lists and maps can be nested at most ${LIMITS.nesting} levels deep.`);
  }

  /** Stops here, at one of our own limits. */
  refuse(message: string): never {
    throw new Unreadable(message, { start: this.pos, end: this.pos + 1 }, 'Limit');
  }

  /** Marks the word at `start` unless told where to end. */
  fail(message: string, start = this.pos, end?: number): never {
    throw new Unreadable(message, { start, end: end ?? find(this.codes, start, GAP) });
  }
}
