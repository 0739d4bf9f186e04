import { byteLength, type Range } from '../../base/text.ts';
import type { YamlNode } from '../node.ts';
import { readBlockNode } from './block.ts';
import { END } from './chars.ts';

import { readJson, skipJsonSpace } from './json.ts';
import { Reader, Unreadable } from './reader.ts';
import { checkRest } from './rest.ts';

/** What carries the text to the server: kubectl, or a program that posts it as it is. */
export type Client = 'kubectl' | 'http';

/** One top-level value. */
export interface Root {
  node: YamlNode;
  reader: Reader;
  /** It is strict JSON, and was read as such. */
  json?: boolean;
  /** Text after it that kubectl never looks at. */
  ignored?: Range & {
    /** It is a last line that fills kubectl's buffer. */
    overflows: boolean;
  };
}

// oxlint-disable-next-line no-control-regex
const UNPRINTABLE = /[\0-\x08\v\f\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]/g;
const SEPARATOR = /---[^\n]*\n/y;
const LINE_BUFFER = 4096;

/** kubectl loses a last line that has no line end and exactly fills its buffer. */
function readableEnd(text: string): number {
  const lastLine = text.lastIndexOf('\n') + 1;
  return byteLength(text.slice(lastLine)) % LINE_BUFFER === 0 ? lastLine : text.length;
}

function skipSeparator(r: Reader): void {
  const line = r.peek(SEPARATOR);
  if (line === undefined) return;
  if (!/^---[\s\x85]*(?:#|$)/.test(line)) {
    const message = 'Only a comment can follow --- on its line. Move the rest to the next line.';
    r.fail(message, r.pos, r.pos + line.trimEnd().length);
  }
  r.pos += line.length;
  if (r.text.startsWith('\ufeff', r.pos)) r.pos++;
  r.lineStart = r.pos;
}

function checkPrintable(r: Reader, text: string): void {
  UNPRINTABLE.lastIndex = r.pos;
  const found = UNPRINTABLE.exec(text);
  if (!found) return;
  const code = found[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  const cure = `Remove it, or write \\u${code} inside double quotes.`;
  r.fail(
    `YAML cannot hold the invisible character U+${code}. ${cure}`,
    found.index,
    found.index + 1,
  );
}

function readYaml(text: string, start: number, client: Client): Root {
  const end = client === 'kubectl' ? Math.max(readableEnd(text), start) : text.length;
  const reader = new Reader(text.slice(0, end), start, client === 'kubectl');
  if (end > start) skipSeparator(reader);
  checkPrintable(reader, text);
  reader.skip();
  if (reader.code !== END && reader.atDocumentEnd() && !reader.text.startsWith('---', reader.pos)) {
    reader.fail('kubectl cannot read a document that starts with this line. Remove it.');
  }
  const node = readBlockNode(reader, -1, false);
  const rest = Math.min(reader.pos, end);
  checkRest(reader, node);
  return rest < text.length
    ? { node, reader, ignored: { start: rest, end: text.length, overflows: rest === end } }
    : { node, reader };
}

/** Matches `YAMLOrJSONDecoder`: JSON while that works, and YAML if it fails within two values. */
export function parsePiece(text: string, client: Client = 'kubectl'): Root[] {
  let start = text.startsWith('\ufeff') ? 1 : 0;
  if (!/^\s*\{/.test(text)) return [readYaml(text, start, client)];
  const roots: Root[] = [];
  const reader = new Reader(text, start);
  try {
    while (reader.code !== END || reader.pos < text.length) {
      roots.push({ node: readJson(reader), reader, json: true });
      start = reader.pos;
      skipJsonSpace(reader);
    }
    return roots;
  } catch (error) {
    if (!(error instanceof Unreadable) || roots.length > 1) throw error;
    reader.pos = start;
    start += reader.peek(/[^\S\n]*\n?/y)?.length ?? 0;
    return [...roots, readYaml(text, Math.min(start, text.length), client)];
  }
}
