import type { OutputUnit } from '@cfworker/json-schema';
import { type JsonObject, valueAt } from '../../base/json.ts';
import { type Key, keysInPointer, type Path } from '../../base/path.ts';
import { quoted } from '../../base/wording.ts';
import { ChartFault, type ChartFile, rangeIn } from '../chart/chart-file.ts';
import { resetBudget } from '../go/budget.ts';
import { withFloats } from './layer.ts';
import { PATTERN_FORMAT, validatorFor } from './validator.ts';

export interface SchemaFault {
  path: Path;
  onKey: boolean;
  message: string;
}

/** They only say that something within has failed. */
const SUMMARY =
  /^(?:properties|patternProperties|additionalProperties|unevaluatedProperties|items|prefixItems|\$ref|allOf|if)$/;
const CHOICE = /^(?:anyOf|oneOf)$/;

function pathOf(pointer: string, values: JsonObject): Path {
  const path: Key[] = [];
  for (const name of keysInPointer(decodeURIComponent(pointer))) {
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
        .replace(`format "${PATTERN_FORMAT}`, 'the pattern "')
        .replace(/^Instance/, 'Its value')
        .replace('value type', 'type');
  return { path, onKey: false, message: `The schema of the chart refuses this. ${cause}` };
}

/** Throws a `ChartFault` if the schema cannot be applied. */
export function checkAgainstSchema(file: ChartFile, values: JsonObject): SchemaFault[] {
  let errors: OutputUnit[];
  try {
    resetBudget();
    ({ errors } = validatorFor(file, values).validate(withFloats(values)));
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
