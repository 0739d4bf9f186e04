import type { Json, JsonObject } from '../base/json.ts';
import type { Key } from '../base/path.ts';
import type { Range } from '../base/text.ts';

export type Scalar = null | boolean | number | bigint | string;

export type ScalarStyle = 'plain' | 'single' | 'double' | 'literal' | 'folded';

/** The `&anchor` and `!tag` written before a value. */
export interface Properties extends Range {
  anchor: Anchor | undefined;
  tag: string | undefined;
}

export interface Anchor extends Range {
  name: string;
  /** An alias refers to it. */
  isUsed: boolean;
}

/** The range covers the value alone: no properties, and no comment after it. */
interface Written<V extends Json> extends Range {
  value: V;
  properties: Properties | undefined;
}

/** A value left out, as in `key:`, is a plain scalar with an empty range. */
export interface ScalarNode extends Written<Scalar> {
  kind: 'scalar';
  style: ScalarStyle;
}

/** `start` is where the entry begins, with any `?` or properties; `keyStart` is the key's token. */
export interface Entry {
  /** The key as kubectl sends it. */
  name: string;
  merge: boolean;
  start: number;
  keyStart: number;
  keyEnd: number;
  /** The offset of the `:`, or -1 where there is none. */
  colon: number;
  node: YamlNode;
}

export interface FoundEntry {
  entry: Entry;
  /** A `<<` brought it in from another map. */
  merged: boolean;
}

export interface MapNode extends Written<JsonObject> {
  kind: 'map';
  /** A `pair` is a map of one entry without braces, as in `[a: 1]`. */
  style: 'block' | 'flow' | 'pair';
  /** As written, with duplicates and `<<`. */
  entries: Entry[];
  /** For each key, the entry whose value counts. */
  index: ReadonlyMap<string, FoundEntry>;
  /** The same for one key, mostly without making the index. */
  find(name: string): FoundEntry | undefined;
}

export interface ListNode extends Written<Json[]> {
  kind: 'list';
  style: 'block' | 'flow';
  items: YamlNode[];
  /** The offset of each item's dash, in a block list. */
  dashes: number[];
}

export interface AliasNode extends Written<Json> {
  kind: 'alias';
  style: 'plain';
  target: YamlNode;
}

export type YamlNode = ScalarNode | MapNode | ListNode | AliasNode;

export function unalias(node: YamlNode): YamlNode {
  return node.kind === 'alias' ? node.target : node;
}

/** Where a value begins, counting its anchor and tag. */
export function outerStart(node: YamlNode): number {
  return node.properties?.start ?? node.start;
}

export function isLeftOut(node: YamlNode): boolean {
  return node.start === node.end;
}

export function keyRange(entry: Entry): Range {
  return { start: entry.keyStart, end: entry.keyEnd };
}

/** What a `<<` entry brings in, weakest first. */
export function mergeSources(entry: Entry): YamlNode[] {
  return entry.node.kind === 'list' ? entry.node.items.toReversed() : [entry.node];
}

/** What a list or map holds, as written. An alias is not followed. */
export function childrenOf(node: YamlNode): [Key, YamlNode][] {
  if (node.kind === 'map') return node.entries.map((entry) => [entry.name, entry.node]);
  return node.kind === 'list' ? [...node.items.entries()] : [];
}
