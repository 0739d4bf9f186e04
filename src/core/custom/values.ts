import { type Finding, isError } from '../base/finding.ts';
import type { Gates } from '../base/gates.ts';
import { deepEqual, fingerprint, isObject, type Json, type JsonObject, own } from '../base/json.ts';
import { count, listOf, nearest, quoted } from '../base/wording.ts';
import { startCheck, Undecided } from '../base/go/budget.ts';
import { stringFormat } from '../schema/openapi/formats.ts';
import { numberFaults, rangeFault } from '../schema/openapi/numbers.ts';
import { patternFor } from '../base/go/patterns.ts';
import { childrenOf, isUnchanged, NO_FIELD, pathOf, type Site } from './site.ts';
import { refusal, sizeOf, unchecked } from './site.ts';
import type { Schema } from '../schema/openapi/schema.ts';
import { formatInForce, hasType } from '../schema/openapi/value-types.ts';

const TYPE_WORDS: Readonly<Record<string, string>> = {
  array: 'a list',
  boolean: 'true or false',
  integer: 'a whole number',
  number: 'a number',
  object: 'a block of “field: value” lines',
  string: 'text',
};
const MAX_CHOICES_SHOWN = 12;

const show = (value: Json) => (typeof value === 'string' && value ? value : fingerprint(value));

/** `a` for a branch that only requires `a`, as in the usual way to say "one of these fields". */
function requiredOnly({ required = [], ...rest }: Schema): string | undefined {
  return required.length > 0 && sizeOf(rest) === 0 ? required.join(' with ') : undefined;
}

/** Checks values against their schema. Matches kube-openapi's SchemaValidator. */
class ValueCheck {
  readonly findings: Finding[] = [];
  /** How many checks ran. Of several failed alternatives, the server reports the one with most. */
  progress = 0;
  private readonly isDefault: boolean;
  private readonly gates: Gates;

  constructor(gates: Gates, isDefault: boolean) {
    this.gates = gates;
    this.isDefault = isDefault;
  }

  check(place: Site): void {
    const before = this.findings.length;
    const { value, schema } = place;
    const checksType = schema.type ?? formatInForce(schema, this.isDefault);
    if (!hasType(value, schema, this.isDefault)) {
      const expected = schema['x-kubernetes-int-or-string']
        ? 'a whole number or text'
        : own(TYPE_WORDS, schema.type ?? 'string');
      this.refuse(place, 'FieldValueTypeInvalid', `This must be ${expected}.`);
    } else if (checksType) {
      this.progress++;
    }
    if (checksType) this.progress++;
    if (value !== null) this.checkContent(place);
    if (schema.enum?.length) this.checkChoice(place, schema.enum);
    if (this.findings.length > before && place.old !== undefined && isUnchanged(place))
      this.findings.length = before;
  }

  private checkContent(place: Site): void {
    const { value, schema } = place;
    this.progress += 5;
    if (schema.anyOf?.length) this.checkAlternatives(place, schema.anyOf, 'at least');
    if (schema.oneOf?.length) this.checkAlternatives(place, schema.oneOf, 'exactly');
    if (schema.allOf) this.checkAll(place, schema.allOf);
    if (schema.not) this.checkNot(place, schema.not);

    if (typeof value === 'string') this.checkString(place, value);
    else if (typeof value === 'number' || typeof value === 'bigint') this.checkNumber(place, value);
    else if (Array.isArray(value)) this.checkList(place, value);
    else if (isObject(value)) this.checkObject(place, value);
  }

  private checkString(place: Site, text: string): void {
    const { minLength = 0, maxLength = Infinity, pattern } = place.schema;
    // Characters are counted only where their number could matter.
    const isNearLimit = text.length > maxLength || text.length / 2 < minLength;
    const length = isNearLimit ? Array.from(text).length : text.length;
    if (length > maxLength) {
      const message = `This has ${count(length, 'character')}. Shorten it to at most ${maxLength}.`;
      this.refuse(place, 'FieldValueTooLong', message);
    } else if (length < minLength) {
      this.invalid(place, `Use at least ${count(Number(minLength), 'character')}.`);
    } else if (pattern) {
      this.checkPattern(place, text, pattern);
    }
    const format = stringFormat(place.schema.format);
    if (format) this.progress++;
    if (format && !format.test(text))
      this.refuse(place, 'FieldValueTypeInvalid', `This must be ${format.description}.`);
  }

  private checkPattern(place: Site, text: string, pattern: string): void {
    try {
      startCheck();
      if (patternFor(pattern, text)?.test(text)) return;
      const message = `${quoted(text)} does not have the form that the definition’s pattern asks for. See the field’s description.`;
      this.invalid(place, message);
    } catch (error) {
      if (!(error instanceof Undecided)) throw error;
      const message = `This is not checked against its pattern, because ${error.message}.`;
      this.findings.push(unchecked(place, 'PatternNotChecked', message));
    }
  }

  private checkNumber(place: Site, value: number | bigint): void {
    for (const message of numberFaults(value, place.schema)) this.invalid(place, message);
    const beyond = this.gates.NumberFormatRanges && rangeFault(value, place.schema);
    if (beyond) this.refuseWhole(place, beyond, false);
  }

  private checkList(place: Site, { length }: Json[]): void {
    for (const item of childrenOf(place)) this.check(item);
    this.checkSize(place, length, 'item', place.schema.minItems, place.schema.maxItems);
  }

  private checkObject(place: Site, object: JsonObject): void {
    const { minProperties, maxProperties, required = [], additionalProperties } = place.schema;
    if (minProperties !== undefined || maxProperties !== undefined)
      this.checkSize(place, sizeOf(object), 'key', minProperties, maxProperties);
    if (additionalProperties === false && sizeOf(object) > 0)
      this.invalid(place, 'The definition allows no keys here. Remove them.');
    for (const child of childrenOf(place)) this.check(child);
    for (const key of required) {
      if (own(object, key) === undefined)
        this.refuse(place, 'FieldValueRequired', `Add ${key}, which is required here.`, key);
    }
  }

  private checkSize(
    place: Site,
    size: number,
    noun: string,
    min: number | bigint = 0,
    max: number | bigint = Infinity,
  ): void {
    if (size < min) this.invalid(place, `This needs at least ${count(Number(min), noun)}.`);
    if (size > max)
      this.refuse(
        place,
        'FieldValueTooMany',
        `This has ${count(size, noun)}. Keep at most ${max}.`,
      );
  }

  private checkChoice(place: Site, choices: Json[]): void {
    const { value } = place;
    // The server converts the value to each choice's type first, which cuts off a fraction.
    const whole = typeof value === 'number' ? Math.trunc(value) : value;
    const matches = (choice: Json) => choice === whole || deepEqual(choice, value);
    if (value !== null && choices.some(matches)) return;

    const shown = choices.slice(0, MAX_CHOICES_SHOWN).map(show);
    if (choices.length > shown.length) shown.push(`one of ${choices.length - shown.length} more`);
    const message = `${quoted(show(value))} is not allowed here. Use ${listOf(shown)}.`;
    const finding = this.refuse(place, 'FieldValueNotSupported', message);
    if (typeof value !== 'string') return;
    const words = choices.filter((choice) => typeof choice === 'string');
    const near = nearest(value, words);
    if (!near) return;
    const safe = near.toLowerCase() === value.toLowerCase();
    const intents = [{ op: 'set', path: finding.path, value: near } as const];
    finding.fixes = [{ title: `Change to ${near}`, safe, intents }];
  }

  private checkAlternatives(place: Site, branches: Schema[], wanted: 'at least' | 'exactly') {
    const results = branches.map((branch) => this.tryBranch(place, branch));
    if (this.isUndecided(results)) return;
    const passed = results.filter(({ findings }) => findings.length === 0);
    if (passed.length === 1 || (passed.length > 1 && wanted === 'at least')) {
      this.progress += passed[0]?.progress ?? 0;
      return;
    }
    const names = branches.map(requiredOnly).filter((name) => name !== undefined);
    const message =
      names.length === branches.length
        ? `Set ${wanted} one of ${listOf(names, 'and')}.`
        : `This must fit ${wanted} one of the definition’s ${branches.length} alternatives, and fits ${passed.length || 'none'}.`;
    const best = results.reduce((a, b) => (b.progress > a.progress ? b : a));
    const details = passed.length > 0 ? [] : best.findings;
    const isAboutNames = names.length === branches.length || details.length === 0;
    this.refuseWhole(place, message, !isAboutNames);
    const echoOf = isAboutNames ? pathOf(place) : undefined;
    for (const detail of details) this.findings.push({ echoOf, ...detail });
    if (details.length > 0) this.progress += best.progress;
  }

  private checkAll(place: Site, branches: Schema[]): void {
    const results = branches.map((branch) => this.tryBranch(place, branch));
    const findings = results.flatMap((result) => result.findings);
    for (const result of results) this.progress += result.progress;
    for (const finding of findings) this.findings.push(finding);
    if (findings.some(isError))
      this.refuseWhole(place, 'This must meet all of the definition’s conditions.', true);
  }

  private checkNot(place: Site, branch: Schema): void {
    const result = this.tryBranch(place, branch);
    if (this.isUndecided([result]) || result.findings.length > 0) return;
    const names = requiredOnly(branch);
    const message = names ? `Do not set ${names}.` : 'The definition rules out this value.';
    this.refuseWhole(place, message, false);
  }

  /** Nothing in a branch is excused by the stored object. */
  private tryBranch({ value, parent, key }: Site, schema: Schema): ValueCheck {
    const branch = new ValueCheck(this.gates, this.isDefault);
    branch.check({ value, schema, parent, key });
    return branch;
  }

  private isUndecided(results: ValueCheck[]): boolean {
    const doubt = results.flatMap(({ findings }) => findings).find((f) => f.source !== 'error');
    if (doubt) this.findings.push(doubt);
    return doubt !== undefined;
  }

  private refuse(place: Site, reason: string, message: string, child?: string): Finding {
    const finding = refusal(place, 'dotted', reason, message, child);
    this.findings.push(finding);
    return finding;
  }

  private invalid(place: Site, message: string): void {
    this.refuse(place, 'FieldValueInvalid', message);
  }

  /** For these the server names no field. */
  private refuseWhole(place: Site, message: string, isEcho: boolean): void {
    const finding = this.refuse(place, 'FieldValueInvalid', message);
    finding.field = NO_FIELD;
    if (isEcho) finding.echoOf = finding.path;
  }
}

export function checkValues(root: Site, gates: Gates, isDefault = false): Finding[] {
  const values = new ValueCheck(gates, isDefault);
  values.check(root);
  return values.findings;
}
