// A node reads a file as kubectl does not: one value, as JSON if it starts with a brace, and else as YAML.
import { type Finding, findingAt } from '../../base/finding.ts';
import { isObject, type Json, type JsonObject, stringOf } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import type { Range } from '../../base/text.ts';
import { childShape, type Shape } from '../../schema/shape.ts';
import { adviseOn } from '../../yaml/advice.ts';
import { explain } from '../../yaml/explain.ts';
import { parsePiece, type Root } from '../../yaml/parse/piece.ts';
import { Unreadable } from '../../yaml/parse/reader.ts';
import { splitDocuments } from '../../yaml/split.ts';

export interface FirstValue {
  /** Where its document starts. All other offsets count from there. */
  start: number;
  text: string;
  isJson: boolean;
  root?: Root;
  findings: Finding[];
  /** A later document, which the node never looks at. Counts from the start of the file. */
  ignored?: Range;
}

const hasContent = (piece: string) => /^[^\S\n]*(?!---)[^\s#]/m.test(piece);

/** What YAML allows before a document, and kubectl does not, rewritten at the same length. */
const withPlainStart = (file: string) =>
  file.replace(/^%YAML 1\.1\b/m, '#YAML 1.1').replace(/^---[ \t](?=[^\S\n]*[^\s#])/m, '---\n');

function parse(text: string, isJson: boolean): Pick<FirstValue, 'root' | 'findings'> {
  try {
    const roots = parsePiece(text, 'http');
    const [root, second] = roots;
    if (!isJson || (root?.json && !second)) return { root, findings: adviseOn(text, roots) };
    const message =
      'A node reads a file that starts with { as one strict JSON value. Write that, or YAML without the outer braces.';
    const start = (second ?? root)?.node.start ?? 0;
    const range = { start, end: start + 1 };
    return { findings: [{ ...findingAt('error', 'NotAPod', [], message), range }] };
  } catch (error) {
    if (error instanceof Unreadable) return { findings: [explain(text, error)] };
    throw error;
  }
}

/** The first document counts, even if it is empty. Matches ToJSON. */
export function readFirst(file: string): FirstValue {
  if (/^[^\S\ufeff]*\{/.test(file))
    return { start: 0, text: file, isJson: true, ...parse(file, true) };
  const plain = withPlainStart(file);
  const pieces = splitDocuments(plain).map((range) => ({
    ...range,
    text: plain.slice(range.start, range.end),
  }));
  const first = pieces.findIndex(({ text }) => hasContent(text) || /^---/m.test(text));
  const [{ start, text } = { start: 0, text: '' }, ...rest] = pieces.slice(first);
  return {
    start,
    text,
    isJson: false,
    ...parse(text, false),
    ignored: rest.find((one) => hasContent(one.text)),
  };
}

/** Go finds `kind` and `apiVersion` in any case, and the last one counts. YAML's keys reach it sorted. */
export function typeKey(object: JsonObject, name: string, isJson: boolean) {
  const keys = Object.keys(object).filter((key) => key.toLowerCase() === name.toLowerCase());
  const key = (isJson ? keys : keys.sort()).findLast((one) => object[one] !== null) ?? name;
  return { path: [key], value: stringOf(object[key]) };
}

const WHOLE = new Set<unknown>(['int32', 'int64', 'intOrString']);

/** The paths of the numbers that must be whole, which in JSON rules out `80.0` and `8e1` too. */
export function* wholeNumbers(
  value: Json | undefined,
  shape?: Shape,
  path: Path = [],
): Generator<Path> {
  if (typeof value === 'number' && WHOLE.has(shape?.type)) yield path;
  if (!shape) return;
  const children = Array.isArray(value)
    ? value.entries()
    : isObject(value)
      ? Object.entries(value)
      : [];
  for (const [key, child] of children)
    yield* wholeNumbers(child, childShape(shape, key), [...path, key]);
}
