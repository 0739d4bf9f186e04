import { checkDocumentCount } from '../../base/limits.ts';
import { byteLength, type Range } from '../../base/text.ts';
import type { YamlNode } from '../node.ts';
import { readBlockNode } from './block.ts';
import { END, find, UNPRINTABLE } from './chars.ts';
import { readJson, skipJsonSpace } from './json.ts';
import { Reader, Unreadable } from './reader.ts';
import { checkRest } from './rest.ts';
import type { Tape } from './tape.ts';

/** What carries the text to the server: kubectl, or a program that posts it as it is. */
export type Client = 'kubectl' | 'http';

/** Text that kubectl never looks at. */
export interface Ignored extends Range {
  /** It is a last line that fills kubectl's buffer. */
  overflows: boolean;
}

/** One top-level value. */
export interface Root {
  node: YamlNode;
  tape: Tape;
  /** It is strict JSON, and was read as such. */
  json: boolean;
  /** What follows it. */
  ignored: Ignored | undefined;
}

const BARE_SEPARATOR = /^---[\s\x85]*(?:#|$)/;
const LINE_BUFFER = 4096;

/** kubectl loses a last line that has no line end and exactly fills its buffer. */
function readableEnd(text: string): number {
  if (text.endsWith('\n')) return text.length;
  const lastLine = text.lastIndexOf('\n') + 1;
  return byteLength(text.slice(lastLine)) % LINE_BUFFER === 0 ? lastLine : text.length;
}

function skipSeparator(r: Reader): void {
  if (!r.text.startsWith('---', r.pos)) return;
  const end = r.text.indexOf('\n', r.pos);
  const line = r.text.slice(r.pos, end);
  if (!BARE_SEPARATOR.test(line)) {
    const message = 'Only a comment can follow --- on its line. Move the rest to the next line.';
    r.fail(message, r.pos, r.pos + line.trimEnd().length);
  }
  r.pos = r.text.startsWith('\ufeff', end + 1) ? end + 2 : end + 1;
  r.lineStart = r.pos;
}

function checkPrintable(r: Reader): void {
  const at = find(r.codes, r.pos, UNPRINTABLE);
  if (at >= r.text.length) return;
  const code = r.text.charCodeAt(at).toString(16).toUpperCase().padStart(4, '0');
  const cure = `Remove it, or write \\u${code} inside double quotes.`;
  r.fail(`YAML cannot hold the invisible character U+${code}. ${cure}`, at, at + 1);
}

function readYaml(text: string, start: number, client: Client): Root {
  const end = client === 'kubectl' ? Math.max(readableEnd(text), start) : text.length;
  const reader = new Reader(text.slice(0, end), start, client === 'kubectl');
  if (end > start) skipSeparator(reader);
  checkPrintable(reader);
  reader.skip();
  if (reader.code !== END && reader.atDocumentEnd() && !reader.text.startsWith('---', reader.pos)) {
    reader.fail('kubectl cannot read a document that starts with this line. Remove it.');
  }
  const node = reader.node(readBlockNode(reader, -1, false));
  const rest = Math.min(reader.pos, end);
  checkRest(reader, node);
  reader.tape.seal();
  const ignored =
    rest < text.length ? { start: rest, end: text.length, overflows: rest === end } : undefined;
  return { node, tape: reader.tape, json: false, ignored };
}

/** Matches `YAMLOrJSONDecoder`: JSON while that works, and YAML if it fails within two values. */
export function parsePiece(text: string, client: Client = 'kubectl'): Root[] {
  let start = text.startsWith('\ufeff') ? 1 : 0;
  if (!/^\s*\{/.test(text)) return [readYaml(text, start, client)];
  const roots: Root[] = [];
  const reader = new Reader(text, start);
  const { tape } = reader;
  try {
    while (reader.code !== END || reader.pos < text.length) {
      roots.push({ node: reader.node(readJson(reader)), tape, json: true, ignored: undefined });
      checkDocumentCount(roots.length);
      start = reader.pos;
      skipJsonSpace(reader);
    }
    return roots;
  } catch (error) {
    if (!(error instanceof Unreadable) || roots.length > 1) throw error;
  } finally {
    tape.seal();
  }
  reader.pos = start;
  start += reader.peek(/[^\S\n]*\n?/y)?.length ?? 0;
  return [...roots, readYaml(text, Math.min(start, text.length), client)];
}
