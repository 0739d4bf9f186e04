import { parse as parseToml, TomlError } from 'smol-toml';
import { orThrown } from '../../base/errors.ts';
import { isObject, type Json } from '../../base/json.ts';
import { MILLISECOND } from '../../base/go/time.ts';
import { Unreadable } from '../../yaml/parse/reader.ts';
import { spend } from '../go/budget.ts';
import { fail, orElse } from '../go/failure.ts';
import { writeJson } from '../go/json.ts';
import { readYaml } from '../go/read-yaml.ts';
import { Time } from '../go/time.ts';
import { writeToml } from '../go/toml.ts';
import {
  ANY_LIST,
  ANY_MAP,
  Dict,
  dictOf,
  fromJson,
  int64,
  nilDict,
  nilList,
  typedList,
  type Value,
} from '../go/value.ts';
import { writeYaml } from '../go/yaml.ts';
import { fn, type Functions } from '../template/signature.ts';

function parseYaml(text: string): Json {
  spend(20 + text.length / 4);
  const root = orThrown(Unreadable, () => readYaml(text));
  return root instanceof Unreadable
    ? fail(`error converting YAML to JSON: ${root.message}`)
    : root.value;
}

function parseJson(text: string): Json {
  spend(20 + text.length / 4);
  try {
    return JSON.parse(text);
  } catch {
    return fail(text.trim() ? 'invalid character in JSON input' : 'unexpected end of JSON input');
  }
}

// Helm's readers give an error as data, and charts test for it by these words.
function wrongType(json: Json, wanted: string, parse: (text: string) => Json): never {
  const context = parse === parseYaml ? 'error unmarshaling JSON: while decoding JSON: ' : '';
  const kind = Array.isArray(json) ? 'array' : typeof json === 'boolean' ? 'bool' : typeof json;
  return fail(`${context}json: cannot unmarshal ${kind} into Go value of type ${wanted}`);
}

function reader(
  parse: (text: string) => Json,
  type: typeof ANY_MAP | typeof ANY_LIST,
  ofNull: () => Value,
) {
  const fits = type === ANY_MAP ? isObject : Array.isArray;
  const asData = (message: string) => (type === ANY_MAP ? dictOf([['Error', message]]) : [message]);
  function read(text: string): Value {
    const json = parse(text);
    if (json === null) return ofNull();
    return fits(json) ? fromJson(json) : wrongType(json, type, parse);
  }
  return fn('string', (text) => orElse(() => read(text), asData));
}

function fromToml(parsed: unknown): Value {
  spend(2);
  if (typeof parsed === 'bigint') return int64(parsed);
  if (parsed instanceof Date) return new Time(BigInt(parsed.getTime()) * MILLISECOND);
  if (isObject(parsed))
    return dictOf(Object.entries(parsed).map(([key, item]) => [key, fromToml(item)]));
  if (!Array.isArray(parsed)) return parsed as Value;
  const items = parsed.map(fromToml);
  return items.length > 0 && items.every((item) => item instanceof Dict)
    ? typedList(items, `[]${ANY_MAP}`)
    : items;
}

function readToml(text: string): Value {
  spend(20 + text.length);
  try {
    return fromToml(parseToml(text, { integersAsBigInt: true }));
  } catch (error) {
    if (error instanceof TomlError)
      return dictOf([['Error', `toml: line ${error.line}: not valid`]]);
    throw error;
  }
}

const orEmpty = (write: (value: Value) => string) =>
  fn('any', (value) =>
    orElse(
      () => write(value),
      () => '',
    ),
  );

const prettyJson = (value: Value) => writeJson(value, { indent: '  ' });
const rawJson = fn('any', (value) => writeJson(value, { raw: true }));

export const FORMATS: Functions = {
  toYaml: orEmpty(writeYaml),
  mustToYaml: fn('any', (value) => writeYaml(value)),
  toYamlPretty: orEmpty((value) => writeYaml(value, true)),
  fromYaml: reader(parseYaml, ANY_MAP, () => new Dict()),
  fromYamlArray: reader(parseYaml, ANY_LIST, () => []),
  toJson: orEmpty(writeJson),
  mustToJson: fn('any', (value) => writeJson(value)),
  toPrettyJson: orEmpty(prettyJson),
  mustToPrettyJson: fn('any', prettyJson),
  toRawJson: rawJson,
  mustToRawJson: rawJson,
  fromJson: reader(parseJson, ANY_MAP, nilDict),
  fromJsonArray: reader(parseJson, ANY_LIST, nilList),
  mustFromJson: fn('string', (text) => fromJson(parseJson(text))),
  toToml: fn('any', (value) =>
    value === null
      ? fail('toToml needs a map, and this is not set.')
      : orElse(
          () => writeToml(value),
          (message) => message,
        ),
  ),
  mustToToml: fn('any', writeToml),
  fromToml: fn('string', readToml),
};
