import type { Properties } from '../node.ts';
import {
  BLOCK_MARK,
  COLON,
  DASH,
  find,
  GAP,
  GREATER,
  INDICATOR,
  is,
  KEY_END,
  PIPE,
  QUESTION,
} from './chars.ts';
import { addEntry, addItem, closeList, closeMap, openList, openMap } from './collections.ts';
import { failAfterValue, failMisplaced, failWithoutColon } from './faults.ts';
import { KEY_REACH, leftOut, reachesKey, readInline } from './flow.ts';
import { keyText } from './keys.ts';
import { atProperty, complete, joinProperties, readProperty } from './properties.ts';
import type { Reader } from './reader.ts';
import { readBlockScalar } from './scalars.ts';
import { FORM, type Id, NONE } from './tape.ts';

// Throughout, `indent` is the column of the enclosing list or map, and -1 at the top.
// Each function leaves the reader on the token after what it read.

function atBlockScalar(r: Reader): boolean {
  return r.code === PIPE || r.code === GREATER;
}

/** Reads the anchor and tag on this line, if any. */
function readLineProperties(r: Reader): Properties | undefined {
  let properties: Properties | undefined;
  for (const line = r.lineStart; atProperty(r) && r.lineStart === line; r.skip()) {
    properties = readProperty(r, properties);
  }
  return properties;
}

/** A shortcut for nearly every key: one unquoted word before its colon. Reads nothing else. */
function readWordKey(r: Reader): Id {
  const { codes, pos: start } = r;
  const end = find(codes, start, GAP | KEY_END);
  const isKey = codes[end] === COLON && is(codes[end + 1], GAP) && end - start <= KEY_REACH;
  if (!isKey || is(codes[start], INDICATOR | BLOCK_MARK)) return NONE;
  r.pos = end;
  const key = r.tape.add(FORM.plain, start, end, keyText(r.text, codes, start, end));
  return complete(r, key, undefined);
}

/** Reads what may turn out to be a key. */
function readCandidate(r: Reader, indent: number, properties: Properties | undefined): Id {
  if (r.indicator) {
    if (r.code !== COLON || !properties) failMisplaced(r);
    return leftOut(r, properties.end);
  }
  const node = readInline(r, indent, false);
  r.skip();
  return node;
}

/** Reads the value after a `:` or `-`. A map's value may be a list in the map's own column. */
export function readBlockNode(r: Reader, indent: number, inMap: boolean, above?: Properties): Id {
  const after = above?.end ?? r.pos;
  r.skip();
  const { pos: start, column, blockAllowed } = r;
  if (column < indent || r.atDocumentEnd()) return complete(r, leftOut(r, after), above);
  if (blockAllowed && r.indicator === DASH && (column > indent || inMap)) {
    return complete(r, readBlockList(r, column === indent), above);
  }
  if (column === indent && !atBlockScalar(r)) return complete(r, leftOut(r, after), above);
  if (blockAllowed && r.indicator === QUESTION) {
    return complete(r, readBlockMap(r, start, column), above);
  }

  const word = blockAllowed ? readWordKey(r) : NONE;
  if (word !== NONE) return complete(r, readBlockMap(r, start, column, word), above);

  const beside = readLineProperties(r);
  const all = beside && r.lineStart > start ? joinProperties(r, above, beside) : undefined;
  if (all) return readBlockNode(r, indent, inMap, all);

  const node = atBlockScalar(r) ? readBlockScalar(r, indent) : readCandidate(r, indent, beside);
  if (blockAllowed && r.indicator === COLON && reachesKey(r, start)) {
    return complete(r, readBlockMap(r, start, column, complete(r, node, beside)), above);
  }
  r.skip();
  return complete(r, node, beside ? joinProperties(r, above, beside) : above);
}

/** Whether another member of the list or map in `column` follows `last`. */
function continues(r: Reader, column: number, last: Id): boolean {
  if (r.column < column || r.atDocumentEnd()) return false;
  if (r.column > column || !r.blockAllowed) failAfterValue(r, r.node(last));
  return true;
}

function readBlockList(r: Reader, flush: boolean): Id {
  const list = openList(r, FORM.blockList);
  const { column } = r;
  for (;;) {
    const dash = r.pos++;
    const item = readBlockNode(r, column, false);
    addItem(r, list, item, dash);
    const more = continues(r, column, item);
    if (more && r.indicator === DASH) continue;
    if (more && !flush)
      r.fail(
        'This line is level with the dashes of a list. Start it with "- ", or indent it to match the keys it belongs with.',
      );
    return closeList(r, list, r.tape.end(item));
  }
}

function readKey(r: Reader, column: number): Id {
  const start = r.pos;
  const word = readWordKey(r);
  if (word !== NONE) return word;
  const properties = readLineProperties(r);
  if (r.lineStart > start) failWithoutColon(r, start);
  const key = readCandidate(r, column, properties);
  if (r.indicator !== COLON || !reachesKey(r, start)) failWithoutColon(r, start);
  return complete(r, key, properties);
}

/** Reads `? key` and, on a later line, `: value`. */
function readExplicitEntry(r: Reader, map: Id, column: number): Id {
  const start = r.pos++;
  const key = readBlockNode(r, column, true);
  const colon = r.blockAllowed && r.column === column && r.indicator === COLON ? r.pos++ : -1;
  const value =
    colon < 0
      ? complete(r, leftOut(r, r.tape.end(key)), undefined)
      : readBlockNode(r, column, true);
  addEntry(r, map, start, key, colon, value);
  return value;
}

function readEntry(r: Reader, map: Id, column: number, start: number, key: Id): Id {
  const colon = r.pos++;
  r.blockAllowed = false;
  const value = readBlockNode(r, column, true);
  addEntry(r, map, start, key, colon, value);
  return value;
}

/** A map is recognised by the colon after its first key, so that key may have been read already. */
function readBlockMap(r: Reader, start: number, column: number, firstKey?: Id): Id {
  const map = openMap(r, start, FORM.blockMap);
  let last =
    firstKey === undefined
      ? readExplicitEntry(r, map, column)
      : readEntry(r, map, column, start, firstKey);
  while (continues(r, column, last)) {
    last =
      r.indicator === QUESTION
        ? readExplicitEntry(r, map, column)
        : readEntry(r, map, column, r.pos, readKey(r, column));
  }
  return closeMap(r, map, r.tape.end(last));
}
