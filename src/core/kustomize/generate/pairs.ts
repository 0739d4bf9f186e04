import { stringOf } from '../../base/json.ts';
import { memoByObject } from '../../base/memo.ts';
import { type Range, textOfUtf8 } from '../../base/text.ts';
import { quoted } from '../../base/wording.ts';
import { bytesOf, isBinary } from '../../render/file-bytes.ts';
import { baseNameOf } from '../../render/paths.ts';
import type { SourceFile } from '../../render/tree.ts';
import { fail } from '../build/fault.ts';
import type { Layer } from '../build/layer.ts';
import { payForCopy } from '../build/size.ts';
import { type Spot, spotOfText } from '../trace/spot.ts';
import { child, listIn, textIn, type Traced } from '../trace/traced.ts';

export const ENV_FILE = 'env file';

/** One key of a generated ConfigMap or Secret. */
export interface Pair {
  key: string;
  /** Bytes only where they are no text. */
  content: string | Uint8Array;
  by: Spot;
}

/** A line of an env file. The value is all that follows the `=`, quotes included. */
interface EnvLine extends Range {
  key: string;
  value: string;
}

const envLinesOf = memoByObject(({ text }: SourceFile): EnvLine[] =>
  Array.from(
    text.matchAll(/(?<=^|\n)([^\S\n]*)([^\s#=][^=\n]*?)(?:=([^\n]*?))?(?=\r?(?:\n|$))/g),
    (found) => {
      const [line, indent = '', key = '', value = ''] = found;
      return { key, value, start: found.index + indent.length, end: found.index + line.length };
    },
  ),
);

function envPairs(layer: Layer, mention: Traced): Pair[] {
  const file = layer.loader.file(mention);
  if (isBinary(file)) fail(mention.by, 'An env file must be UTF-8 text. Save it as that.');
  return envLinesOf(file).map((line) => ({
    key: line.key,
    content: line.value,
    by: spotOfText({ file: file.name, text: file.text }, line, ENV_FILE, layer.folder),
  }));
}

function literalPair({ value, by }: Traced): Pair {
  const text = stringOf(value);
  const equals = text.indexOf('=');
  if (equals < 1) fail(by, 'Write a literal as KEY=value.');
  return {
    key: text.slice(0, equals),
    content: text.slice(equals + 1).replace(/^(["'])(.*)\1$/s, '$2'),
    by,
  };
}

function filePair(layer: Layer, mention: Traced): Pair {
  const parts = stringOf(mention.value).split('=');
  if (parts.length > 2 || parts.includes(''))
    fail(mention.by, 'Write a file as PATH, or KEY=PATH.');
  const [first = '', path = first] = parts;
  const file = layer.loader.file(mention, path);
  return {
    key: parts.length > 1 ? first : baseNameOf(path),
    // Text with a NUL in it is kept as bytes here, but is text to kustomize.
    content: isBinary(file) ? (textOfUtf8(bytesOf(file)) ?? bytesOf(file)) : file.text,
    by: mention.by,
  };
}

/** The keys that a generator lists. Only a kustomization's own entry may use the old `env`. */
export function pairsOf(layer: Layer, generator: Traced, takesEnv: boolean): Pair[] {
  const old = takesEnv && textIn(generator, 'env') ? [child(generator, 'env')] : [];
  const pairs = [
    ...[...listIn(generator, 'envs'), ...old].flatMap((file) => envPairs(layer, file)),
    ...listIn(generator, 'literals').map(literalPair),
    ...listIn(generator, 'files').map((file) => filePair(layer, file)),
  ];
  const seen = new Set<string>();
  for (const { key, content, by } of pairs) {
    payForCopy(layer.session, typeof content === 'string' ? content : key, 0);
    if (seen.has(key)) fail(by, `This generator already has the key ${quoted(key)}. Remove one.`);
    seen.add(key);
  }
  return pairs;
}
