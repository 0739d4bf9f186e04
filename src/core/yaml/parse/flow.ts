import type { Properties } from '../node.ts';
import { readAlias } from './aliases.ts';
import {
  APOSTROPHE,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COLON,
  COMMA,
  DASH,
  INDICATOR,
  is,
  OPEN_BRACE,
  OPEN_BRACKET,
  QUESTION,
  QUOTE,
  STAR,
} from './chars.ts';
import { addEntry, addItem, closeList, closeMap, openList, openMap } from './collections.ts';
import { failInFlow, failToStart } from './faults.ts';
import { atProperty, complete, readProperty } from './properties.ts';
import type { Reader } from './reader.ts';
import { readPlain, readQuoted } from './scalars.ts';
import { FORM, type Id } from './tape.ts';

/** YAML looks no further than this for the colon after a key. */
export const KEY_REACH = 1024;

/** Whether what began at `start` can be the key of a colon here. */
export function reachesKey(r: Reader, start: number): boolean {
  return start >= r.lineStart && r.pos - start <= KEY_REACH;
}

export function leftOut(r: Reader, at: number): Id {
  return r.tape.add(FORM.plain, at, at, '');
}

/** Reads an alias, a quoted or plain scalar, or a `[…]` or `{…}`; the caller completes it. */
export function readInline(r: Reader, indent: number, inFlow: boolean): Id {
  const { code } = r;
  r.blockAllowed = false;
  if (!is(code, INDICATOR)) return readPlain(r, indent, inFlow);
  if (code === QUOTE || code === APOSTROPHE) return readQuoted(r);
  if (code === STAR) return readAlias(r);
  if (code !== OPEN_BRACKET && code !== OPEN_BRACE) failToStart(r);
  const node = code === OPEN_BRACE ? readFlowMap(r, indent) : readFlowList(r, indent);
  r.blockAllowed = false;
  return node;
}

function atValueEnd(r: Reader): boolean {
  const { code } = r;
  return code === COMMA || code === COLON || code === CLOSE_BRACKET || code === CLOSE_BRACE;
}

/** Reads a value, which may be left out, and moves to the token after it. */
function readFlowNode(r: Reader, indent: number, parent: Id): Id {
  const after = r.pos;
  let properties: Properties | undefined;
  for (r.skip(true); atProperty(r); r.skip(true)) properties = readProperty(r, properties);
  if (atValueEnd(r)) return complete(r, leftOut(r, properties?.end ?? after), properties);
  if (r.code === QUESTION || r.indicator === DASH || r.atDocumentEnd())
    failInFlow(r, r.node(parent));
  const node = complete(r, readInline(r, indent, true), properties);
  r.skip(true);
  return node;
}

/** Reads one key or item, with its value if it has one, into `parent`. */
function readMember(r: Reader, indent: number, parent: Id): void {
  const start = r.pos;
  const explicit = r.code === QUESTION;
  if (explicit) r.pos++;
  else if (atValueEnd(r)) failInFlow(r, r.node(parent));
  const key = readFlowNode(r, indent, parent);
  const colon = r.code === COLON && (explicit || reachesKey(r, start)) ? r.pos++ : -1;
  const inList = r.tape.form(parent) === FORM.flowList;
  if (inList && colon < 0 && !explicit) return addItem(r, parent, key);

  const map = inList ? openMap(r, start, FORM.pair) : parent;
  const value =
    colon < 0
      ? complete(r, leftOut(r, r.tape.end(key)), undefined)
      : readFlowNode(r, indent, parent);
  addEntry(r, map, start, key, colon, value);
  if (inList) addItem(r, parent, closeMap(r, map, r.tape.end(value)));
}

function readMembers(r: Reader, indent: number, parent: Id, closer: number): number {
  r.pos++;
  for (r.skip(true); r.code !== closer; r.skip(true)) {
    readMember(r, indent, parent);
    if (r.code === COMMA) r.pos++;
    else if (r.code !== closer) failInFlow(r, r.node(parent));
  }
  return ++r.pos;
}

function readFlowList(r: Reader, indent: number): Id {
  const list = openList(r, FORM.flowList);
  return closeList(r, list, readMembers(r, indent, list, CLOSE_BRACKET));
}

function readFlowMap(r: Reader, indent: number): Id {
  const map = openMap(r, r.pos, FORM.flowMap);
  return closeMap(r, map, readMembers(r, indent, map, CLOSE_BRACE));
}
