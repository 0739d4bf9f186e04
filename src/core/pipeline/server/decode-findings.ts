import type { Finding } from '../../base/finding.ts';
import { fingerprint, type JsonObject, valueAt } from '../../base/json.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Kind } from '../../rules/plugin.ts';
import type { SourceText } from '../../schema/as-list.ts';
import type { Decoded, DecodeFault } from '../../schema/decode.ts';
import { checkListItem } from '../../schema/list-items.ts';
import { shapeAt, type StructShape } from '../../schema/shape.ts';
import { explainUnknownField } from '../../schema/unknown-field.ts';
import { explainWrongType } from '../../schema/wrong-type.ts';

export interface Manifest {
  written: JsonObject;
  /** Absent for an object that is in no file. */
  sourceText?: SourceText;
  /** It is an item of a `List`. */
  listed?: boolean;
}

export function explainFault(
  fault: DecodeFault,
  shape: StructShape,
  written: JsonObject,
  sourceText: SourceText,
): Finding {
  return fault.type === 'unknownField'
    ? explainUnknownField(fault.path, shape, written)
    : explainWrongType(fault, written, sourceText);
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
  { shape, release }: Kind,
  written: JsonObject,
  sourceText: SourceText,
): Finding {
  if (finding.reason !== 'FieldValueTypeInvalid') return finding;
  const { path } = finding;
  const [value, expected] = [valueAt(written, path), shapeAt(shape, path)];
  // Text in a text field has the wrong format, which the finding explains better.
  if (value == null || !expected || (expected.type === 'string' && typeof value === 'string'))
    return finding;
  const { message, fixes } = explainWrongType({ path, value, expected }, written, sourceText);
  return { ...finding, message: release ? `${release}: ${message}` : message, fixes };
}

/** Joins what decoding found wrong with a manifest to what the rules then said about it. */
export function withDecoding(
  findings: Finding[],
  { faults, ignored }: Pick<Decoded, 'faults' | 'ignored'>,
  kind: Kind,
  { written, sourceText = (path) => fingerprint(valueAt(written, path)), listed }: Manifest,
): Finding[] {
  if (findings.length + faults.length === 0 && !listed && !ignored) return findings;
  const { shape } = kind;
  const refusals = faults
    .slice(0, LIMITS.findings)
    .map((fault) => explainFault(fault, shape, written, sourceText));
  if (listed && !kind.decode) refusals.push(...checkListItem(written, shape));
  const others = findings.map((finding) => withTypeHelp(finding, kind, written, sourceText));
  if (ignored) others.push(...explainIgnored(ignored, shape, written));
  return refusals.concat(others);
}
