import { isObject, type Json, setOwn } from '../../base/json.ts';
import {
  type Entry,
  type ListNode,
  type MapNode,
  mergeSources,
  type ScalarNode,
  unalias,
  type YamlNode,
} from '../node.ts';
import type { Reader } from './reader.ts';
import { fitsInt64, floatKey, parseInteger } from './resolve.ts';

export function openList(r: Reader, style: ListNode['style']): ListNode {
  r.enter();
  const start = r.pos;
  return {
    kind: 'list',
    start,
    end: start,
    value: [],
    style,
    properties: undefined,
    items: [],
    dashes: [],
  };
}

export function openMap(r: Reader, start: number, style: MapNode['style']): MapNode {
  r.enter();
  return { kind: 'map', start, end: start, value: {}, style, properties: undefined, entries: [] };
}

export function close<N extends YamlNode>(r: Reader, node: N, end: number): N {
  r.depth--;
  node.end = end;
  // The value outlives the tree, and a list that grew by pushing keeps spare room.
  if (node.kind === 'list') node.value = node.value.slice();
  return node;
}

function jsonValue(r: Reader, node: YamlNode): Json {
  if (typeof node.value === 'number' && !Number.isFinite(node.value)) {
    const message =
      'This reads as a number that JSON cannot hold. If it is text, put it in quotes.';
    r.fail(message, node.start, node.end);
  }
  return node.value;
}

export function addItem(r: Reader, list: ListNode, item: YamlNode): void {
  list.items.push(item);
  list.value.push(jsonValue(r, item));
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

function isMergeKey({ style, properties }: ScalarNode): boolean {
  const tag = properties?.tag;
  return tag ? tag === '!' || tag === '!!merge' : style === 'plain';
}

function assign(r: Reader, map: MapNode, name: string, value: Json | undefined): void {
  if (Object.hasOwn(map.value, name)) r.overwritten.add(map);
  setOwn(map.value, name, value);
}

export function addEntry(
  r: Reader,
  map: MapNode,
  start: number,
  key: YamlNode,
  colon: number,
  node: YamlNode,
): void {
  const name = typeof key.value === 'string' ? key.value : keyName(r, key);
  const merge = name === '<<' && key.kind === 'scalar' && isMergeKey(key);
  const entry: Entry = { name, merge, start, keyStart: key.start, keyEnd: key.end, colon, node };
  map.entries.push(entry);
  if (typeof key.value !== 'string' && key.kind === 'scalar') r.resolvedKeys.push(entry);
  if (!merge) return assign(r, map, name, jsonValue(r, node));
  for (const { value, start: from, end } of mergeSources(entry)) {
    if (!isObject(value)) {
      r.fail(
        '<< merges a map, or a list of maps, and this is neither.',
        from === end ? key.start : from,
      );
    }
    for (const merged in value) assign(r, map, merged, value[merged]);
  }
}
