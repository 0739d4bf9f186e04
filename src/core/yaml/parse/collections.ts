import { isObject, type Json, type JsonObject, setOwn } from '../../base/json.ts';
import { LIMITS } from '../../base/limits.ts';
import { grouped } from '../../base/wording.ts';
import { type Entry, mergeSources, unalias, type YamlNode } from '../node.ts';
import type { Reader } from './reader.ts';
import { fitsInt64, floatKey, parseInteger } from './resolve.ts';
import { type Form, type Id, NONE } from './tape.ts';
import { entryOf } from './tree.ts';

export function openList(r: Reader, form: Form): Id {
  r.checkDepth(++r.depth);
  return r.tape.add(form, r.pos, r.pos, null);
}

export function openMap(r: Reader, start: number, form: Form): Id {
  r.checkDepth(++r.depth);
  return r.tape.add(form, start, start, {});
}

export function closeMap(r: Reader, map: Id, end: number): Id {
  r.depth--;
  r.tape.setEnd(map, end);
  return map;
}

/** The value is made only now, as a list that grows by pushing keeps spare room. */
export function closeList(r: Reader, list: Id, end: number): Id {
  const { tape } = r;
  let length = 0;
  for (let item = tape.last(list); item !== NONE; item = tape.previous(item)) length++;
  // oxlint-disable-next-line unicorn/no-new-array -- Array.from is several times slower.
  const value = new Array<Json>(length);
  for (let item = tape.last(list); item !== NONE; item = tape.previous(item)) {
    value[--length] = tape.value(item);
  }
  tape.setValue(list, value);
  return closeMap(r, list, end);
}

function checkValue(r: Reader, node: Id): void {
  if (node >= LIMITS.documentNodes)
    r.refuse(`A document holds at most ${grouped(LIMITS.documentNodes)} keys and values.`);
  const value = r.tape.value(node);
  if (typeof value !== 'number' || Number.isFinite(value)) return;
  const message = 'This reads as a number that JSON cannot hold. If it is text, put it in quotes.';
  r.fail(message, r.tape.start(node), r.tape.end(node));
}

export function addItem(r: Reader, list: Id, item: Id, dash = -1): void {
  checkValue(r, item);
  r.tape.attach(list, item, dash);
}

/** Matches `convertToJSONableObject`, which turns resolved keys back into strings. */
function keyName(r: Reader, written: YamlNode): string {
  const key = unalias(written);
  if (key.kind !== 'scalar') {
    const message = 'A list or map cannot be a key. If this is text, put it in quotes.';
    r.fail(message, written.start, written.end);
  }
  if (key.value === null) {
    r.fail(
      'This key reads as null. Give it a name, or put it in quotes.',
      written.start,
      written.end,
    );
  }
  if (typeof key.value === 'boolean') return String(key.value);
  const text = key.style === 'plain' ? r.text.slice(key.start, key.end) : String(key.value);
  const integer = key.properties?.tag === '!!float' ? undefined : parseInteger(text);
  if (integer === undefined)
    return floatKey(key.value === 0 && text.startsWith('-') ? -0 : Number(key.value));
  if (!fitsInt64(integer)) {
    r.fail('This number is too large for a key. Put it in quotes.', written.start, written.end);
  }
  return String(integer);
}

/** From here on the tape holds the key's name. An alias to the key still finds its value in its node. */
function nameKey(r: Reader, key: Id, value: Id): string {
  const written = r.node(key);
  const name = keyName(r, written);
  r.tape.setValue(key, name);
  if (written.kind === 'scalar') (r.tape.resolvedKeys ??= []).push(entryOf(r.tape, value));
  return name;
}

function assign({ tape }: Reader, map: Id, name: string, value: Json | undefined): void {
  const object = tape.value(map) as JsonObject;
  if (Object.hasOwn(object, name)) (tape.overwritten ??= new Set()).add(map);
  setOwn(object, name, value);
}

function merge(r: Reader, map: Id, entry: Entry): void {
  for (const { value, start, end } of mergeSources(entry)) {
    if (!isObject(value)) {
      const message = '<< merges a map, or a list of maps, and this is neither.';
      r.fail(message, start === end ? entry.keyStart : start);
    }
    for (const name in value) assign(r, map, name, value[name]);
  }
}

export function addEntry(
  r: Reader,
  map: Id,
  start: number,
  key: Id,
  colon: number,
  value: Id,
): void {
  const { tape } = r;
  tape.attach(map, key, start);
  tape.attach(map, value, colon);
  if (tape.isMerge(key)) return merge(r, map, entryOf(tape, value));
  const written = tape.value(key);
  const name = typeof written === 'string' ? written : nameKey(r, key, value);
  checkValue(r, value);
  assign(r, map, name, tape.value(value));
}
