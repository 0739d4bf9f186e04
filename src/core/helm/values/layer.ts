import type { Intent } from '../../base/intent.ts';
import { isObject, type Json, type JsonObject, mapOf, setOwn } from '../../base/json.ts';
import { memoByObject } from '../../base/memo.ts';
import type { Path } from '../../base/path.ts';
import { applySplices, type Range, shift } from '../../base/text.ts';
import { documentsOf } from '../../render/documents.ts';
import { OWN_VALUES } from '../../render/own-values.ts';
import type { Routed, RouteOptions } from '../../render/renderer.ts';
import type { FileRange } from '../../render/tree.ts';
import type { EditOptions } from '../../yaml/edit.ts';
import { isEncrypted } from '../../yaml/encrypted.ts';
import { locate, nodeAt } from '../../yaml/locate.ts';
import { childrenOf, type YamlNode } from '../../yaml/node.ts';
import { ChartFault, type ChartFile, rangeIn, readChartYaml } from '../chart/chart-file.ts';
import { commentAt } from './comments.ts';
import { editValuesText } from './edit-text.ts';

/** Values from one place: a document of a values file, or a field of some object. */
export interface ValuesLayer {
  /** A bigint is an `int64`, as only `--set` makes one. */
  value: JsonObject;
  /** What to mark for a path that `value` has: its key, its value, or all that is under it. */
  locate(path: Path, part?: 'key' | 'whole'): FileRange;
  /** Whether there is an anchor at or under a path, through which its value may be used. */
  holdsAnchor?(path: Path): boolean;
  commentAt?(path: Path): string;
  /** It sets one key, and can hold no other. */
  isSingle?: boolean;
  /** The YAML that has these values and no more, if there is such a text. */
  text?: string;
  /** Unset where it cannot be edited. It also gives the `text` after the edit. */
  edit?(
    intents: readonly Intent[],
    options: RouteOptions & Pick<EditOptions, 'earlier'>,
  ): Routed & { text?: string };
}

/** Helm reads every number as a `float64`. */
export function withFloats(json: JsonObject): JsonObject;
export function withFloats(json: Json | undefined): Json;
export function withFloats(json: Json | undefined): Json {
  if (Array.isArray(json)) return json.map((item) => withFloats(item));
  if (!isObject(json)) return typeof json === 'bigint' ? Number(json) : (json ?? null);
  const copy: JsonObject = {};
  for (const key in json) setOwn(copy, key, withFloats(json[key]));
  return copy;
}

const holdsAnchor = (node: YamlNode | undefined): boolean =>
  node !== undefined &&
  (node.properties?.anchor !== undefined ||
    childrenOf(node).some(([, child]) => holdsAnchor(child)));

/** The values that a node holds. `place` turns a range of its text into one of a file. */
export function layerAt(
  root: YamlNode,
  text: string,
  place: (range: Range) => FileRange,
): ValuesLayer {
  return {
    value: withFloats(mapOf(root.value)),
    locate(path, part) {
      const node = part === 'whole' ? nodeAt(root, path)?.node : undefined;
      return place(
        node ? { start: node.start, end: node.end } : locate(root, path, part === 'key'),
      );
    },
    holdsAnchor: (path) => holdsAnchor(nodeAt(root, path)?.node),
    commentAt: (path) => commentAt(text, root, path),
  };
}

/** The values in a YAML text. `place` turns a range of that text into one of a file. */
export function readValues(text: string, place: (range: Range) => FileRange): ValuesLayer {
  const root = readChartYaml(text, place);
  if (root.value !== null && !isObject(root.value)) {
    throw new ChartFault(
      place(locate(root, [])),
      'Values are a map, with keys such as "replicaCount: 2".',
      'InvalidValues',
    );
  }
  if (isEncrypted(root.value)) {
    const message =
      'These values are encrypted, so the release is not checked. Open a decrypted copy.';
    throw new ChartFault(place(locate(root, ['sops'])), message, 'Encrypted', 'unchecked');
  }
  return layerAt(root, text, place);
}

/** One for each document, the weakest first. Throws a `ChartFault` if one cannot be read. */
export const layersOf = memoByObject((file: ChartFile): ValuesLayer[] =>
  documentsOf(file).map(({ start, end }) => {
    const text = file.text.slice(start, end);
    return {
      ...readValues(text, (range) => rangeIn(file, shift(range, start))),
      text,
      edit(intents, { shared, earlier }) {
        const { splices, refused } = editValuesText(text, intents, { shared, earlier });
        if (refused) return { refused };
        const edited = applySplices(text, splices);
        const isEmptied = OWN_VALUES.test(file.name) && text === file.text && edited === '';
        const change = isEmptied
          ? { removed: true as const }
          : { splices: splices.map((splice) => shift(splice, start)) };
        return { edits: [{ file: file.name, ...change }], text: edited };
      },
    };
  }),
);
