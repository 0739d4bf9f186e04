// What flows into the Secrets of charts, as a render has seen it.
import { type Json, keysOf } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import { type Range, shift } from '../base/text.ts';
import { documentAt, documentsOf } from '../render/documents.ts';
import type { TargetObject } from '../render/object.ts';
import type { FileRange, FileTree, SourceFile } from '../render/tree.ts';
import { lineEnd } from '../yaml/lines.ts';
import { nodeAt, pathAt } from '../yaml/locate.ts';
import { childrenOf, type ScalarNode, unalias, type YamlNode } from '../yaml/node.ts';
import { parsePiece } from '../yaml/parse/piece.ts';
import { orUnreadable } from '../yaml/parse/reader.ts';
import { isWorthHiding } from './secret-parts.ts';
import { measuresSomething, namesSomething } from './value-names.ts';

const rootsOf = memoByObject((file: SourceFile) =>
  documentsOf(file).map(
    ({ start, end }) => orUnreadable(() => parsePiece(file.text.slice(start, end)))?.[0]?.node,
  ),
);

const mayBePin = (value: Json, name: string) =>
  typeof value === 'number' && value >= 1000 && !measuresSomething(name);

const isHidden = ({ value }: ScalarNode, name: string) =>
  (isWorthHiding(value) || mayBePin(value, name)) && !namesSomething(name);

function* scalarsIn(written: YamlNode, name: string, seen: Set<YamlNode>): Generator<ScalarNode> {
  const node = unalias(written);
  if (seen.has(node)) return;
  seen.add(node);
  if (node.kind === 'scalar' && isHidden(node, name)) yield node;
  for (const [key, child] of childrenOf(node))
    yield* scalarsIn(child, typeof key === 'string' ? key : name, seen);
}

/** Without its quotes, or the header of its block. */
function insideOf({ start, end }: Range, { style }: ScalarNode, text: string): Range {
  if (style === 'single' || style === 'double') return { start: start + 1, end: end - 1 };
  return { start: style === 'plain' ? start : lineEnd(text, start), end };
}

/** The values at and under a place. */
function valuesAt(file: SourceFile, offset: number): Range[] {
  const document = documentAt(file, offset);
  const [root, start = 0] = [rootsOf(file)[document], documentsOf(file)[document]?.start];
  if (!root) return [];
  const path = pathAt(root, offset - start);
  // An item of a list is marked on its first key.
  const item = typeof path.at(-2) === 'number' ? nodeAt(root, path.slice(0, -1))?.node : undefined;
  const node = item?.start === offset - start ? item : nodeAt(root, path)?.node;
  const name = path.findLast((key) => typeof key === 'string') ?? '';
  return Array.from(node ? scalarsIn(node, name, new Set()) : [], (scalar) =>
    insideOf(shift(scalar, start), scalar, file.text),
  );
}

/** The text of each chart value that the data of a Secret among `objects` is made from. */
export function flowsIntoSecrets(
  objects: readonly Pick<TargetObject, 'value' | 'locate'>[],
  tree: FileTree,
): FileRange[] {
  const writers = objects
    .filter(({ value }) => value?.kind === 'Secret')
    .flatMap((secret) =>
      ['data', 'stringData'].flatMap((field) =>
        keysOf(secret.value?.[field]).flatMap((key) => secret.locate([field, key])),
      ),
    )
    .filter(({ role }) => role === 'values' || role === 'defaults');
  return writers.flatMap(({ file: name, range: { start } }) => {
    const file = name.endsWith('.tgz') ? undefined : tree.read(name);
    return file ? valuesAt(file, start).map((range) => ({ file: name, range })) : [];
  });
}
