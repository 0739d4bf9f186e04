// Of a Secret, only what is known to be safe is shared, so that nothing which we misread can leak.
import { qualifiedName } from '../base/formats.ts';
import {
  isEmpty,
  type Json,
  type JsonObject,
  mapOf,
  setOwn,
  stringAt,
  stringOf,
} from '../base/json.ts';
import { nearest } from '../base/wording.ts';
import { withLineEnds } from '../yaml/lines.ts';
import { type Entry, isLeftOut, type MapNode, unalias, type YamlNode } from '../yaml/node.ts';
import { stringify } from '../yaml/write.ts';
import { LEFT_OUT } from './left-out.ts';
import { omit, type Omission, omitValue } from './omission.ts';
import { looksRandom } from './random.ts';
import {
  isNoValue,
  isSafeKey,
  isSafeMetadata,
  PROGRAM_BLOCKS,
  PUBLIC_FIELDS,
  PUBLIC_METADATA,
} from './secret-parts.ts';
import { allEntries, entriesOf, isAtMargin, scalarsBefore, walk } from './walk.ts';

export const isSecretKind = (kind: unknown) =>
  typeof kind === 'string' && nearest(kind, ['Secret']) !== undefined;

/** `isObject`: the map is a document or an item of a List, where a mangled kind may have been `Secret`. */
export function isSecret(map: MapNode, isObject: boolean): boolean {
  const entries = allEntries(map);
  const valuesOf = (key: RegExp) =>
    entries.filter(({ name }) => key.test(name)).map(({ node }) => node.value);
  const has = (key: RegExp) => entries.some(({ name }) => key.test(name));
  const kinds = valuesOf(/^kind$/i);
  // `{kind: Secret, name: tls}` inside another object is only a reference.
  if (kinds.some(isSecretKind)) return isObject || has(/data$/i);
  if (!isObject) return false;
  if (has(/^stringData$/i) || valuesOf(/^type$/).includes('Opaque')) return true;
  const hasGroup = valuesOf(/^apiVersion$/).some((version) => stringOf(version).includes('/'));
  const mayHaveData =
    has(/^data$/i) || (kinds.length === 0 && has(/^metadata$/) && !has(/^spec$/) && !hasGroup);
  return mayHaveData && !kinds.includes('ConfigMap') && !(hasGroup && kinds.length > 0);
}

const isLabelKey = (key: string) => !qualifiedName(key) && !looksRandom(key);

/** Copies the safe parts of one Secret, and notes whether that was all of it but its values. */
class SafeCopy {
  readonly values: Omission[] = [];
  isComplete = true;
  readonly #text: string;
  readonly #owner: string;

  constructor(text: string, owner: string) {
    this.#text = text;
    this.#owner = owner;
  }

  secret(map: MapNode): JsonObject {
    const hasData = [map.value.data, map.value.stringData].some((data) => !isEmpty(mapOf(data)));
    return this.#map(map, ({ name, node }) => {
      if (name === 'metadata') return this.#map(node, (entry) => this.#metadata(entry, hasData));
      if (name === 'data' || name === 'stringData')
        return this.#pairs(node, isSafeKey, () => false);
      return name === 'sops' ? this.#block(name, node) : this.#field(node, PUBLIC_FIELDS.get(name));
    });
  }

  #metadata({ name, node }: Entry, hasData: boolean): Json | undefined {
    if (name === 'labels' || name === 'annotations')
      return this.#pairs(node, isLabelKey, (key, value) =>
        isSafeMetadata(name, key, value, hasData),
      );
    if (node.kind !== 'list') return this.#field(node, PUBLIC_METADATA.get(name));
    const isSafe = (item: YamlNode) =>
      name === 'finalizers' ? isLabelKey(stringOf(item.value)) : this.#block(name, item);
    return node.items.every(isSafe) ? node.value : undefined;
  }

  #block(name: string, node: YamlNode): Json | undefined {
    const keys = PROGRAM_BLOCKS.get(name);
    return node.kind === 'map' && keys && node.entries.every((entry) => keys.test(entry.name))
      ? node.value
      : undefined;
  }

  /** A value on the line below its key may be anything that has come adrift. */
  #field(node: YamlNode, form: RegExp | undefined): Json | undefined {
    const scalar = unalias(node);
    const isBelowKey = /\n *$/.test(this.#text.slice(Math.max(0, node.start - 80), node.start));
    return scalar.kind === 'scalar' && !isBelowKey && form?.test(String(scalar.value))
      ? scalar.value
      : undefined;
  }

  /** Keys with values. After a key with none, what looks like a key may be its value. */
  #pairs(
    map: YamlNode,
    isKey: (key: string) => boolean,
    isSafe: (key: string, value: string) => boolean,
  ) {
    let isAdrift = false;
    return this.#map(map, ({ name, node: written, keyStart, colon }) => {
      const node = unalias(written);
      const isCutAtComma = /^,[^"']/.test(this.#text.slice(keyStart - 1, keyStart + 1));
      isAdrift ||= colon < 0 || isCutAtComma || (isLeftOut(node) && !node.properties);
      if (isAdrift || !isKey(name)) return undefined;
      const isBlock = node.style === 'literal' || node.style === 'folded';
      isAdrift = isBlock && node.value === '';
      if (node.kind !== 'scalar') this.isComplete = false;
      // A block's header may have a comment.
      else if (!isBlock && (isNoValue(node.value) || isSafe(name, String(node.value))))
        return node.value;
      this.values.push(...omitValue(node, `${name} in ${this.#owner}`));
      return LEFT_OUT;
    });
  }

  #map(map: YamlNode, safeValue: (entry: Entry) => Json | undefined): JsonObject {
    const copy: JsonObject = {};
    if (unalias(map).kind !== 'map' && map.value !== null) this.isComplete = false;
    for (const entry of entriesOf(map)) {
      const value = Object.hasOwn(copy, entry.name) ? undefined : safeValue(entry);
      if (value === undefined) this.isComplete = false;
      else setOwn(copy, entry.name, value);
    }
    return copy;
  }
}

/** An anchor, an alias or a tag is text that no value shows. */
function hasOnlyValues(map: MapNode): boolean {
  let hasOthers = false;
  walk(map, (node) => {
    const entries = node.kind === 'map' ? node.entries : [];
    hasOthers ||=
      !!node.properties ||
      node.kind === 'alias' ||
      entries.some(({ start, keyStart }) => start < keyStart);
  });
  return !hasOthers;
}

/**
 * A Secret that has nothing but safe parts and values keeps its text, and loses its values. Any other
 * is written anew from its safe parts.
 */
export function omissionsInSecret(map: MapNode, text: string): Omission[] {
  const owner = `Secret ${stringAt(map.value, ['metadata', 'name']) ?? 'with no name'}`;
  const safe = new SafeCopy(text, owner);
  const copy = safe.secret(map);
  if (safe.isComplete && hasOnlyValues(map)) return safe.values;

  // It may have lost keys, so it must read as incomplete even if it has no value left.
  const metadata = mapOf(copy.metadata);
  const annotations = { ...mapOf(metadata.annotations), 'other-text': LEFT_OUT };
  const rebuilt = { ...copy, metadata: { ...metadata, annotations } };
  const isDocument = map.style === 'block' && isAtMargin(map, text);
  const written = isDocument
    ? withLineEnds(text)(stringify(rebuilt).trimEnd())
    : JSON.stringify(rebuilt);
  return [
    ...scalarsBefore(map).flatMap((node) => omitValue(node, `A value of ${owner}`)),
    omit(map, `${owner} as written; the link has only its name, type, labels and keys`, written),
  ];
}
