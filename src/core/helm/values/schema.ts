import { type OutputUnit, type Schema, type SchemaDraft, Validator } from '@cfworker/json-schema';
import {
  isObject,
  type Json,
  type JsonObject,
  mapOf,
  setOwn,
  stringAt,
  valueAt,
} from '../../base/json.ts';
import { memoByObject } from '../../base/memo.ts';
import type { Key, Path } from '../../base/path.ts';
import { quoted } from '../../base/wording.ts';
import { compilePattern } from '../../custom/patterns.ts';
import { ChartFault, type ChartFile, contentOf, rangeIn } from '../chart/chart-file.ts';
import { withFloats } from './layer.ts';

export interface SchemaFault {
  path: Path;
  onKey: boolean;
  message: string;
}

const NAMES_SCHEMAS =
  /^(?:properties|patternProperties|\$defs|definitions|dependentSchemas|dependencies)$/;
const HOLDS_DATA = /^(?:const|default|enum|examples)$/;
/** They only say that something within has failed. */
const SUMMARY =
  /^(?:properties|patternProperties|additionalProperties|unevaluatedProperties|items|prefixItems|\$ref|allOf|if)$/;
const CHOICE = /^(?:anyOf|oneOf)$/;

export const readSchema = memoByObject((file: ChartFile): Json => {
  try {
    return JSON.parse(contentOf(file));
  } catch {
    throw new ChartFault(rangeIn(file), 'This schema is not valid JSON.', 'InvalidSchema');
  }
});

function draftOf(schema: Json): SchemaDraft {
  const named = stringAt(schema, ['$schema']) ?? '';
  if (named.includes('draft-0')) return named.includes('draft-04') ? '4' : '7';
  return named.includes('2019-09') ? '2019-09' : '2020-12';
}

const compile = memoByObject((file: ChartFile) => {
  const written = readSchema(file);
  const defaultDraft = draftOf(written);
  const formats: Record<string, (text: string) => boolean> = {};

  // The validator runs a pattern as JavaScript's, which can take for ever. As a format, RE2 runs it.
  const adapt = (schema: Json | undefined): Json => {
    if (Array.isArray(schema)) return schema.map(adapt);
    if (!isObject(schema)) return schema ?? null;
    const { $schema: _draft, pattern, format, ...rest } = schema;
    const adapted: JsonObject = {};
    for (const [key, value] of Object.entries(rest)) {
      const named = () => Object.entries(mapOf(value)).map(([name, inner]) => [name, adapt(inner)]);
      setOwn(
        adapted,
        key,
        HOLDS_DATA.test(key)
          ? value
          : NAMES_SCHEMAS.test(key)
            ? Object.fromEntries(named())
            : adapt(value),
      );
    }
    if (typeof schema.$ref === 'string' && schema.$ref.startsWith('urn:')) delete adapted.$ref;
    if (typeof pattern === 'string') {
      const regex = compilePattern(pattern);
      if (!regex)
        throw new ChartFault(
          rangeIn(file),
          `Helm cannot read the pattern ${quoted(pattern)} in this schema.`,
          'InvalidSchema',
        );
      adapted.format = `pattern ${pattern}`;
      formats[adapted.format] = (text) => regex.test(text);
    } else if (format && defaultDraft.length === 1) adapted.format = format;
    return adapted;
  };
  const schema = adapt(written) as Schema;
  return new Validator(schema, { defaultDraft, formats, shortCircuit: false });
});

function pathOf(pointer: string, values: JsonObject): Path {
  const path: Key[] = [];
  for (const part of pointer.split('/').slice(1)) {
    const name = decodeURIComponent(part).replaceAll('~1', '/').replaceAll('~0', '~');
    path.push(Array.isArray(valueAt(values, path)) ? Number(name) : name);
  }
  return path;
}

function faultOf(
  { keyword, instanceLocation, error }: OutputUnit,
  values: JsonObject,
): SchemaFault {
  const path = pathOf(instanceLocation, values);
  if (keyword === 'false')
    return { path, onKey: true, message: 'The schema of the chart does not allow this key.' };
  const cause = CHOICE.test(keyword)
    ? 'It must have one of the forms that the schema lists.'
    : error
        .replace('format "pattern ', 'the pattern "')
        .replace(/^Instance/, 'Its value')
        .replace('value type', 'type');
  return { path, onKey: false, message: `The schema of the chart refuses this. ${cause}` };
}

/** Throws a `ChartFault` if the schema cannot be applied. */
export function checkAgainstSchema(file: ChartFile, values: JsonObject): SchemaFault[] {
  let errors: OutputUnit[];
  try {
    ({ errors } = compile(file).validate(withFloats(values)));
  } catch (error) {
    if (error instanceof ChartFault) throw error;
    const missing = /Unresolved \S+ "([^"]*)"/.exec(String(error))?.[1];
    const cause = missing
      ? `It refers to ${quoted(missing)}, which is not in it.`
      : 'It cannot be applied.';
    throw new ChartFault(
      rangeIn(file),
      `The values are not checked against this schema. ${cause}`,
      'SchemaNotApplied',
      'unchecked',
    );
  }
  const choices = errors.filter(({ keyword }) => CHOICE.test(keyword));
  const isWithinChoice = ({ keywordLocation }: OutputUnit) =>
    choices.some((choice) => keywordLocation.startsWith(`${choice.keywordLocation}/`));
  const telling = errors.filter((error) => !SUMMARY.test(error.keyword) && !isWithinChoice(error));
  // A known key whose value fails is also reported as one that is not allowed.
  const isEcho = ({ keyword, instanceLocation }: OutputUnit) =>
    keyword === 'false' &&
    telling.some(
      (other) =>
        other.instanceLocation.startsWith(`${instanceLocation}/`) ||
        (other.instanceLocation === instanceLocation && other.keyword !== 'false'),
    );
  const causes = telling.filter((error) => !isEcho(error));
  return (causes.length > 0 ? causes : errors.slice(0, 1)).map((error) => faultOf(error, values));
}
