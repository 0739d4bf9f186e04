import { type Finding, isError } from '../base/finding.ts';
import { type JsonObject, stringOf } from '../base/json.ts';
import { checkObjectCount, LIMITS } from '../base/limits.ts';
import type { Range } from '../base/text.ts';
import { adviseOn } from './advice.ts';
import { explain } from './explain.ts';
import { locate } from './locate.ts';
import { type MapNode, unalias, type YamlNode } from './node.ts';
import { type Client, parsePiece, type Root } from './parse/piece.ts';
import { Unreadable } from './parse/reader.ts';
import { splitDocuments } from './split.ts';

export interface ReadObject {
  /** Aliased values are shared, here and with `node`: clone before changing anything. */
  value: JsonObject;
  node: YamlNode;
  /** It is one of a List's `items`. */
  listed: boolean;
}

export interface ReadResult {
  objects: ReadObject[];
  /** The top-level values: one, except in a JSON stream. */
  roots: Root[];
  /** Each has a `range`. After an error there are no objects. */
  findings: Finding[];
}

/** Reads one piece from `splitDocuments` as kubectl would. Offsets count from the piece's start. */
export function readDocument(text: string, client?: Client, parser = parsePiece): ReadResult {
  try {
    const roots = parser(text, client);
    const [only] = roots;
    const objects =
      only && roots.length === 1
        ? objectsOf(only.node)
        : roots.flatMap(({ node }) => objectsOf(node));
    return { objects, roots, findings: adviseOn(text, roots) };
  } catch (error) {
    if (error instanceof Unreadable)
      return { objects: [], roots: [], findings: [explain(text, error)] };
    throw error;
  }
}

/** Every object of a file that can be read. */
export function objectsIn(file: string): JsonObject[] {
  return splitDocuments(file)
    .flatMap(({ start, end }) => readDocument(file.slice(start, end)).objects)
    .map(({ value }) => value);
}

/** Every object of a file. Throws, naming the line, if a document cannot be read. */
export function requireObjects(text: string): JsonObject[] {
  return splitDocuments(text).flatMap(({ start, end }) => {
    const { objects, findings } = readDocument(text.slice(start, end));
    const fault = findings.find(isError);
    if (!fault) return objects.map(({ value }) => value);
    const line = text.slice(0, start + (fault.range?.start ?? 0)).split('\n').length;
    throw new Error(`Line ${line}: ${fault.message}`);
  });
}

function refuse(message: string, range: Range): never {
  throw new Unreadable(message, range, 'NotAnObject');
}

function asMap(written: YamlNode): MapNode {
  const node = unalias(written);
  if (node.kind === 'map') return node;
  return refuse(
    node.kind === 'list'
      ? 'Expected an object, not a list. Separate objects with ---, or put them under "items" of a List.'
      : 'Expected an object, with keys such as "apiVersion: v1" and "kind: Pod".',
    locate(written, []),
  );
}

/** Matches `UnstructuredJSONScheme`, for which anything with a kind and `items` is a list. */
export function objectsOf(root: YamlNode): ReadObject[] {
  if (root.value === null) return [];
  const map = asMap(root);
  const kind = stringOf(map.value.kind);
  const entry = kind && map.value.items !== undefined ? map.find('items')?.entry : undefined;
  if (!kind || !entry) return [{ value: map.value, node: map, listed: false }];

  const list = unalias(entry.node);
  if (list.value === null) return [];
  if (list.kind !== 'list') {
    refuse(
      'kubectl reads "items" as a list of objects, and this is not a list.',
      locate(map, ['items']),
    );
  }
  // Callers count the objects, but a million items would fill the memory first.
  if (list.value.length > LIMITS.fileDocuments) checkObjectCount(list.value.length);
  const inherited = { apiVersion: map.value.apiVersion, kind: kind.replace(/List$/, '') };
  return list.items.map((node) => {
    const { value } = asMap(node);
    if (Array.isArray(value.items)) {
      refuse(
        'A List cannot hold another List. Move its items into the outer one.',
        locate(node, ['items']),
      );
    }
    const typed = stringOf(value.kind) || stringOf(value.apiVersion) || !inherited.kind;
    return { value: typed ? value : { ...value, ...inherited }, node, listed: true };
  });
}
