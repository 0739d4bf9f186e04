import type { ListNode, MapNode, Properties, YamlNode } from '../node.ts';
import { COLON, DASH, GREATER, PIPE, QUESTION } from './chars.ts';
import { addEntry, addItem, close, openList, openMap } from './collections.ts';
import { failAfterValue, failMisplaced, failWithoutColon } from './faults.ts';
import { leftOut, reachesKey, readInline } from './flow.ts';
import { atProperty, complete, joinProperties, readProperty } from './properties.ts';
import type { Reader } from './reader.ts';
import { readBlockScalar } from './scalars.ts';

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

/** Reads what may turn out to be a key. */
function readCandidate(r: Reader, indent: number, properties: Properties | undefined): YamlNode {
  if (r.atIndicator(COLON) && properties) return leftOut(properties.end);
  if (r.atIndicator(DASH) || r.atIndicator(QUESTION) || r.atIndicator(COLON)) failMisplaced(r);
  const node = readInline(r, indent, false);
  r.skip();
  return node;
}

/** Reads the value after a `:` or `-`. A map's value may be a list in the map's own column. */
export function readBlockNode(
  r: Reader,
  indent: number,
  inMap: boolean,
  above?: Properties,
): YamlNode {
  const after = above?.end ?? r.pos;
  r.skip();
  const { pos: start, column, blockAllowed } = r;
  if (column < indent || r.atDocumentEnd()) return complete(r, leftOut(after), above);
  if (blockAllowed && r.atIndicator(DASH) && (column > indent || inMap)) {
    return complete(r, readBlockList(r, column === indent), above);
  }
  if (column === indent && !atBlockScalar(r)) return complete(r, leftOut(after), above);
  if (blockAllowed && r.atIndicator(QUESTION)) {
    return complete(r, readBlockMap(r, start, column), above);
  }

  const beside = readLineProperties(r);
  const all = beside && r.lineStart > start ? joinProperties(r, above, beside) : undefined;
  if (all) return readBlockNode(r, indent, inMap, all);

  const node = atBlockScalar(r) ? readBlockScalar(r, indent) : readCandidate(r, indent, beside);
  if (blockAllowed && r.atIndicator(COLON) && reachesKey(r, start)) {
    return complete(r, readBlockMap(r, start, column, complete(r, node, beside)), above);
  }
  r.skip();
  return complete(r, node, beside ? joinProperties(r, above, beside) : above);
}

/** Whether another member of the list or map in `column` follows `last`. */
function continues(r: Reader, column: number, last: YamlNode): boolean {
  if (r.column < column || r.atDocumentEnd()) return false;
  if (r.column > column || !r.blockAllowed) failAfterValue(r, last);
  return true;
}

function readBlockList(r: Reader, flush: boolean): ListNode {
  const list = openList(r, 'block');
  const { column } = r;
  for (;;) {
    list.dashes.push(r.pos++);
    const item = readBlockNode(r, column, false);
    addItem(r, list, item);
    const more = continues(r, column, item);
    if (more && r.atIndicator(DASH)) continue;
    if (more && !flush)
      r.fail(
        'This line is level with the dashes of a list. Start it with "- ", or indent it to match the keys it belongs with.',
      );
    return close(r, list, item.end);
  }
}

function readKey(r: Reader, column: number): YamlNode {
  const start = r.pos;
  const properties = readLineProperties(r);
  if (r.lineStart > start) failWithoutColon(r, start);
  const key = readCandidate(r, column, properties);
  if (!r.atIndicator(COLON) || !reachesKey(r, start)) failWithoutColon(r, start);
  return complete(r, key, properties);
}

/** Reads `? key` and, on a later line, `: value`. */
function readExplicitEntry(r: Reader, map: MapNode, column: number): YamlNode {
  const start = r.pos++;
  const key = readBlockNode(r, column, true);
  const colon = r.blockAllowed && r.column === column && r.atIndicator(COLON) ? r.pos++ : -1;
  const value =
    colon < 0 ? complete(r, leftOut(key.end), undefined) : readBlockNode(r, column, true);
  addEntry(r, map, start, key, colon, value);
  return value;
}

function readEntry(
  r: Reader,
  map: MapNode,
  column: number,
  start: number,
  key: YamlNode,
): YamlNode {
  const colon = r.pos++;
  r.blockAllowed = false;
  const value = readBlockNode(r, column, true);
  addEntry(r, map, start, key, colon, value);
  return value;
}

/** A map is recognised by the colon after its first key, so that key may have been read already. */
function readBlockMap(r: Reader, start: number, column: number, firstKey?: YamlNode): MapNode {
  const map = openMap(r, start, 'block');
  let last = firstKey
    ? readEntry(r, map, column, start, firstKey)
    : readExplicitEntry(r, map, column);
  while (continues(r, column, last)) {
    last = r.atIndicator(QUESTION)
      ? readExplicitEntry(r, map, column)
      : readEntry(r, map, column, r.pos, readKey(r, column));
  }
  return close(r, map, last.end);
}
