import type { Intent } from '../base/intent.ts';
import type { JsonObject } from '../base/json.ts';
import { applySplices, type Range, shift, type Splice } from '../base/text.ts';
import { editDocument, type EditResult, WHOLE_DOCUMENT } from './edit.ts';
import { draftOf } from './edit/draft.ts';
import { skip, styleOf } from './edit/layout.ts';
import { KUBECTL_STYLE, Printer } from './edit/print.ts';
import { Refused } from './edit/refusal.ts';
import { tidy } from './edit/tidy.ts';
import { ENCRYPTED_REASON, isEncryptedText } from './encrypted.ts';
import { objectsIn, readDocument, type ReadObject } from './read.ts';
import { splitDocuments } from './split.ts';

const SPACE = /\s*/y;
const SEPARATOR_LINE = /---[ \t]*\r?\n/y;
const BLANK_PIECE = /^\ufeff?(?:---[ \t]*)?\s*$/;

function appendLines(file: string, lines: string): Splice[] {
  const before = file === '' || file === '\ufeff' || file.endsWith('\n') ? '' : '\n';
  const text = before + lines + (lines.endsWith('\n') ? '' : '\n');
  return tidy(file, [{ start: file.length, end: file.length, text }]);
}

/** A JSON file stays JSON: a List gains items, and anything else becomes a stream. */
function appendJson(
  file: string,
  objects: ReadObject[],
  printer: Printer,
  values: JsonObject[],
): Splice[] {
  const inserts = values.map((value, index): Intent => ({
    op: 'insert',
    path: ['items', objects.length + index],
    value,
  }));
  const intoList =
    objects.every(({ listed }) => listed) && editDocument(file, WHOLE_DOCUMENT, inserts).splices;
  const margin = /[{,]\r?\n/.test(file) ? '' : undefined;
  return (
    intoList ||
    appendLines(file, values.map((value) => printer.flowValue(draftOf(value), margin)).join('\n'))
  );
}

/** Adds an object at the end of a file, in the file's style. A string is YAML, and keeps its own style. */
export function appendDocument(file: string, added: JsonObject | string): Splice[] {
  const last = file.slice(splitDocuments(file).at(-1)?.start);
  const { objects, roots } = readDocument(last);
  if (isEncryptedText(last)) throw new Refused('unsafe', ENCRYPTED_REASON);
  const style = roots[0] ? styleOf(last, roots[0].node) : KUBECTL_STYLE;
  if (last === file && roots.length > 0 && roots.every(({ json }) => json)) {
    const values = typeof added === 'string' ? objectsIn(added) : [added];
    if (values.length > 0) return appendJson(file, objects, new Printer(style), values);
  }
  const printer = new Printer({ ...style, json: false, tight: false });
  const yaml =
    typeof added === 'string' ? added : printer.members('map', draftOf(added).members, 0);
  const isOpen = BLANK_PIECE.test(last) || yaml.startsWith('---');
  return appendLines(file, isOpen ? yaml : `---\n${yaml}`);
}

/** Adds an object at the start of a YAML file. A JSON file has no such place. */
export function prependDocument(file: string, added: JsonObject): Splice[] | undefined {
  const start = file.startsWith('\ufeff') ? 1 : 0;
  if (file[skip(file, start, SPACE)] === '{' || isEncryptedText(file)) return undefined;
  const lines = applySplices('', appendDocument('', added));
  const text = file.startsWith('---', start) ? lines : `${lines}---\n`;
  return tidy(file, [{ start, end: start, text }]);
}

/** The first document has no `---` of its own, so it takes the next one's along. */
function wholePiece(file: string, { start, end }: Range): Range {
  if (start > 0 || file.startsWith('---')) return { start, end };
  const next = skip(file, end, SEPARATOR_LINE);
  // At the very start of a file, a `{` would change how kubectl reads all of it.
  const opensJson = file[skip(file, next, SPACE)] === '{';
  return { start: file.startsWith('\ufeff') ? 1 : 0, end: opensJson ? end : next };
}

/**
 * Removes object number `item` of the document at `offset` in a file: an item of its List, a value
 * of its JSON stream, or with its only object the whole document.
 */
export function removeDocument(file: string, offset: number, item = 0): EditResult {
  const piece = splitDocuments(file).findLast(({ start }) => start <= offset) ?? {
    start: 0,
    end: 0,
  };
  const text = file.slice(piece.start, piece.end);
  const { objects, roots } = readDocument(text);
  const object = objects[item];
  if (isEncryptedText(text) && objectsIn(file).length > 1)
    return { refused: new Refused('unsafe', ENCRYPTED_REASON).refusal };
  if (objects.length <= 1) return { splices: [{ ...wholePiece(file, piece), text: '' }] };
  if (!object) return { splices: [] };

  const holds = ({ start, end }: Range, { node }: ReadObject) =>
    start <= node.start && node.end <= end;
  const root = roots.find(({ node }) => holds(node, object))?.node ?? object.node;
  const siblings = objects.filter((other) => holds(root, other));
  if (siblings.length === 1) {
    const range = { start: root.start, end: skip(text, root.end, SPACE), text: '' };
    return { splices: [shift(range, piece.start)] };
  }
  const removal: Intent = { op: 'remove', path: ['items', siblings.indexOf(object)] };
  const list = roots.length > 1 ? root : { start: 0, end: text.length };
  const result = editDocument(text.slice(list.start, list.end), WHOLE_DOCUMENT, [removal], {
    shared: 'detach',
  });
  const base = piece.start + list.start;
  return result.refused ? result : { splices: result.splices.map((splice) => shift(splice, base)) };
}
