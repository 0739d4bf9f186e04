import type { Finding } from '../base/finding.ts';
import { type JsonObject, valueAt } from '../base/json.ts';
import { LIMITS } from '../base/limits.ts';
import { formatPath, type Path } from '../base/path.ts';
import type { Kind } from '../rules/plugin.ts';
import type { Decoded, DecodeFault } from '../schema/decode.ts';
import { checkListItem } from '../schema/list-items.ts';
import { shapeAt, type StructShape } from '../schema/shape.ts';
import { explainUnknownField } from '../schema/unknown-field.ts';
import { explainWrongType } from '../schema/wrong-type.ts';

/** The text of the scalar at a path, as typed. */
export type SourceText = (path: Path) => string;

export interface Manifest {
  written: JsonObject;
  /** Absent for an object that is in no file. */
  sourceText?: SourceText;
  /** It is an item of a `List`. */
  listed?: boolean;
}

const NO_TEXT: SourceText = () => '';

export function explainFault(
  fault: DecodeFault,
  shape: StructShape,
  written: JsonObject,
  sourceText: SourceText,
): Finding {
  return fault.type === 'unknownField'
    ? explainUnknownField(fault.path, shape, written)
    : explainWrongType(fault.path, fault.value, fault.expected, sourceText(fault.path));
}

function explainIgnored(
  { by, paths }: NonNullable<Decoded['ignored']>,
  shape: StructShape,
  written: JsonObject,
): Finding[] {
  return paths.map((path) => {
    const unknown = explainUnknownField(path, shape, written);
    const message = `${unknown.message} ${by} ignores it without a word.`;
    return { ...unknown, source: 'advice', reason: 'IgnoredField', message };
  });
}

/** A custom resource's wrong types come from validation, and get the same help as those from decoding. */
function withTypeHelp(
  finding: Finding,
  shape: StructShape,
  written: JsonObject,
  sourceText: SourceText,
): Finding {
  if (finding.reason !== 'FieldValueTypeInvalid') return finding;
  const { path } = finding;
  const [value, expected] = [valueAt(written, path), shapeAt(shape, path)];
  // Text in a text field has the wrong format, which the finding explains better.
  if (value == null || !expected || (expected.type === 'string' && typeof value === 'string'))
    return finding;
  const { message, fixes } = explainWrongType(path, value, expected, sourceText(path));
  return { ...finding, message, fixes };
}

/** Where the value at fault was meant to be, as far as we can tell. */
function intendedPath({ path, reason, fixes }: Finding): Path | undefined {
  const intent = fixes?.[0]?.intents?.[0];
  if (intent?.op === 'rename') return [...path.slice(0, -1), intent.key];
  if (intent?.op === 'move') return intent.to;
  return reason === 'UnknownField' ? undefined : path;
}

/**
 * The rules saw an object with holes where decoding failed. This drops what they said about a hole
 * or about the block that directly holds it, and keeps the rest.
 */
function withoutConsequences(findings: readonly Finding[], faults: readonly Finding[]): Finding[] {
  const paths = faults.map(intendedPath).filter((path) => path !== undefined);
  const holes = new Set(paths.map(formatPath));
  const holders = new Set(paths.map((path) => formatPath(path.slice(0, -1))));
  return findings.filter(
    ({ path }) =>
      !holders.has(formatPath(path)) &&
      !path.some((_, i) => holes.has(formatPath(path.slice(0, i + 1)))),
  );
}

/** Joins what decoding found wrong with a manifest to what the rules then said about it. */
export function withDecoding(
  findings: Finding[],
  { faults, ignored }: Pick<Decoded, 'faults' | 'ignored'>,
  kind: Kind,
  { written, sourceText = NO_TEXT, listed }: Manifest,
): Finding[] {
  if (findings.length + faults.length === 0 && !listed && !ignored) return findings;
  const { shape } = kind;
  const refusals = faults
    .slice(0, LIMITS.findings)
    .map((fault) => explainFault(fault, shape, written, sourceText));
  if (listed && !kind.decode) refusals.push(...checkListItem(written, shape));
  const others = findings.map((finding) => withTypeHelp(finding, shape, written, sourceText));
  if (ignored) others.push(...explainIgnored(ignored, shape, written));
  return refusals.length > 0 ? [...refusals, ...withoutConsequences(others, refusals)] : others;
}
