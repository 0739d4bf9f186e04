import { type Schema, type SchemaDraft, Validator } from '@cfworker/json-schema';
import {
  deepEqual,
  isObject,
  type Json,
  type JsonObject,
  mapOf,
  stringAt,
} from '../../base/json.ts';
import { memoByObject, remembered } from '../../base/memo.ts';
import { quoted } from '../../base/wording.ts';
import { compilePattern } from '../../base/go/patterns.ts';
import { ChartFault, type ChartFile, contentOf, rangeIn } from '../chart/chart-file.ts';
import { spend } from '../go/budget.ts';

/** Before a pattern, in the name of the format that stands for it. */
export const PATTERN_FORMAT = 'pattern ';

const NAMES_SCHEMAS = /^(?:properties|\$defs|definitions|dependentSchemas|dependencies)$/;
const HOLDS_DATA = /^(?:const|default|enum|examples)$/;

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

function keysAtAnyDepth(json: Json | undefined, keys = new Set<string>()): Set<string> {
  if (isObject(json)) for (const key in json) keysAtAnyDepth(json[key], keys.add(key));
  else if (Array.isArray(json)) for (const item of json) keysAtAnyDepth(item, keys);
  return keys;
}

/**
 * The library runs patterns as JavaScript's, which differ from Go's and can take for ever. So RE2
 * runs them: a `pattern` as a format, and one for keys beforehand, on the keys that there are.
 */
class Adapter {
  readonly formats: Record<string, (text: string) => boolean> = {};
  readonly draft: SchemaDraft;
  usesKeys = false;
  private readonly file: ChartFile;
  private readonly keys: readonly string[];

  constructor(file: ChartFile, keys: readonly string[]) {
    this.file = file;
    this.keys = keys;
    this.draft = draftOf(readSchema(file));
  }

  adapt(schema: Json | undefined): Json {
    if (Array.isArray(schema)) return schema.map((item) => this.adapt(item));
    if (!isObject(schema)) return schema ?? null;
    const { $schema: _draft, $ref, pattern, format, ...rest } = schema;
    const adapted: JsonObject = Object.fromEntries(
      Object.entries(rest).map(([key, value]) => [key, this.keyword(key, value)]),
    );
    if (typeof pattern === 'string') {
      adapted.format = PATTERN_FORMAT + pattern;
      this.formats[adapted.format] = this.matcher(pattern);
    } else if (format && this.draft.length === 1) adapted.format = format;
    // Helm lets anything pass for a URN. References are paid for, as they can multiply.
    if (typeof $ref !== 'string' || $ref.startsWith('urn:')) return adapted;
    return Object.defineProperty(adapted, '$ref', {
      enumerable: true,
      get: () => (spend(20), $ref),
    });
  }

  private keyword(name: string, value: Json | undefined): Json | undefined {
    if (HOLDS_DATA.test(name)) return value;
    const isForKeys = name === 'patternProperties';
    if (!isForKeys && !NAMES_SCHEMAS.test(name)) return this.adapt(value);
    const members = Object.entries(mapOf(value));
    return Object.fromEntries(
      members.map(([key, inner], index) => [
        isForKeys ? this.listing(key, index) : key,
        this.adapt(inner),
      ]),
    );
  }

  /** Matches just the keys that a pattern does. The index keeps two such lists apart. */
  private listing(pattern: string, index: number): string {
    this.usesKeys = true;
    const keys = this.keys
      .filter(this.matcher(pattern))
      .map((key) => key.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
    return `^(?:${[`(?!)${index}`, ...keys].join('|')})$`;
  }

  private matcher(pattern: string): (text: string) => boolean {
    const regex = compilePattern(pattern);
    if (regex) return (text) => regex.test(text);
    throw new ChartFault(
      rangeIn(this.file),
      `Helm cannot read the pattern ${quoted(pattern)} in this schema.`,
      'InvalidSchema',
    );
  }
}

const known = new WeakMap<ChartFile, { validator: Validator; keys: string[] | undefined }>();

export function validatorFor(file: ChartFile, values: JsonObject): Validator {
  const keys = [...keysAtAnyDepth(values)];
  if (!deepEqual(known.get(file)?.keys ?? keys, keys)) known.delete(file);
  return remembered(known, file, () => {
    const adapter = new Adapter(file, keys);
    const schema = adapter.adapt(readSchema(file)) as Schema;
    const options = { defaultDraft: adapter.draft, formats: adapter.formats, shortCircuit: false };
    return { validator: new Validator(schema, options), keys: adapter.usesKeys ? keys : undefined };
  }).validator;
}
