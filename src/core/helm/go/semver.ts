// Masterminds/semver, which takes `v1.2` for a version and reads prereleases otherwise than npm.
import { memoByText } from '../../base/memo.ts';
import { Struct, type Value } from './value.ts';

const LABELS = String.raw`[\da-zA-Z-]+(?:\.[\da-zA-Z-]+)*`;
const SUFFIX = String.raw`(?:-(${LABELS}))?(?:\+(${LABELS}))?`;
const VERSION = new RegExp(String.raw`^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?${SUFFIX}$`);
const PATTERN = String.raw`v?([\dxX*]+)(?:\.([\dxX*]+))?(?:\.([\dxX*]+))?${SUFFIX}`;
const CONDITION = new RegExp(
  String.raw`(!=|[<>]=|=[<>]|~>|[=<>~^]|)\s*${PATTERN}(?:\s*$|\s*,\s*(?=\S)|\s+)`,
  'gy',
);
const LONGEST = 512;

export class Version extends Struct {
  readonly numbers: readonly bigint[];
  readonly prerelease: string;
  readonly metadata: string;
  readonly original: string;

  constructor(numbers: readonly bigint[], prerelease = '', metadata = '', original = '') {
    super('*semver.Version');
    this.numbers = numbers;
    this.prerelease = prerelease;
    this.metadata = metadata;
    this.original = original || this.text();
  }

  override text(): string {
    const { numbers, prerelease, metadata } = this;
    return numbers.join('.') + (prerelease && `-${prerelease}`) + (metadata && `+${metadata}`);
  }

  override marshalled(): Value {
    return this.text();
  }
}

export function parseVersion(text: string): Version | undefined {
  const [, major, minor = 0, patch = 0, prerelease = '', metadata] =
    (text.length <= LONGEST && VERSION.exec(text)) || [];
  if (major === undefined || /(?:^|\.)0\d+(?:\.|$)/.test(prerelease)) return undefined;
  const numbers = [major, minor, patch].map(BigInt);
  if (numbers.some((number) => number >= 2n ** 64n)) return undefined;
  return new Version(numbers, prerelease, metadata, text);
}

const order = <T>(a: T, b: T) => (a < b ? -1 : a > b ? 1 : 0);

function comparePrereleases(a: string, b: string): number {
  if (a === '' || b === '') return order(b.length, a.length);
  const [left, right] = [a.split('.'), b.split('.')];
  for (const [index, label] of left.entries()) {
    const other = right[index];
    if (other === undefined) return 1;
    const [isNumber, otherIsNumber] = [/^\d+$/.test(label), /^\d+$/.test(other)];
    const result =
      isNumber && otherIsNumber
        ? order(BigInt(label), BigInt(other))
        : order(otherIsNumber, isNumber) || order(label, other);
    if (result) return result;
  }
  return order(left.length, right.length);
}

/** By the first `parts` numbers, or with none given, by all that counts. */
export function compareVersions(a: Version, b: Version, parts?: number): number {
  for (let index = 0; index < (parts ?? 3); index++) {
    const result = order(a.numbers[index], b.numbers[index]);
    if (result) return result;
  }
  return parts === undefined ? comparePrereleases(a.prerelease, b.prerelease) : 0;
}

interface Condition {
  operator: string;
  bound: Version;
  /** How many numbers are written before the first wildcard. */
  given: number;
}

function holds({ operator, bound, given }: Condition, version: Version): boolean {
  const whole = compareVersions(version, bound);
  const upTo = (parts: number) => compareVersions(version, bound, parts);
  const [major, minor] = bound.numbers;
  const isZero = bound.numbers.every((number) => number === 0n);
  const isNear = whole >= 0 && ((isZero && given % 3 === 0) || upTo(given === 1 ? 1 : 2) === 0);
  switch (operator) {
    case '>':
      return given % 3 === 0 ? whole > 0 : upTo(given) > 0;
    case '<':
      return whole < 0;
    case '>=':
    case '=>':
      return whole >= 0;
    case '<=':
    case '=<':
      return given === 3 ? whole <= 0 : upTo(given === 1 ? 1 : 2) <= 0;
    case '!=':
      if (given % 3 === 0) return whole !== 0;
      return upTo(given) !== 0 || (given === 2 && version.prerelease !== bound.prerelease);
    case '^':
      return whole >= 0 && upTo(major || given === 1 ? 1 : minor || given === 2 ? 2 : 3) === 0;
    case '~':
    case '~>':
      return isNear;
    default:
      return given === 3 ? whole === 0 : isNear;
  }
}

function parseConditions(text: string): Condition[] | undefined {
  const conditions: Condition[] = [];
  const written = text.replace(/([^\s,]+)\s+-\s+([^\s,]+)/g, '>=$1 <=$2').trimStart();
  let read = 0;
  for (const [all, operator = '', major, minor, patch, prerelease] of written.matchAll(CONDITION)) {
    const numbers = [major, minor, patch, undefined];
    const given = numbers.findIndex((number) => !number || /^[xX*]$/.test(number));
    const filled = [...numbers.slice(0, given), 0, 0, 0].slice(0, 3).join('.');
    const bound = parseVersion(prerelease ? `${filled}-${prerelease}` : filled);
    if (!bound) return undefined;
    conditions.push({ operator, bound, given });
    read += all.length;
  }
  return read > 0 && read === written.length ? conditions : undefined;
}

/** Null if the text is not a range. */
export const parseRange = memoByText((text) => {
  if (text.length > LONGEST) return null;
  const choices = text.split('||').map(parseConditions);
  if (!choices.every((conditions) => conditions !== undefined)) return null;
  return (version: Version) =>
    choices.some(
      (conditions) =>
        (!version.prerelease || conditions.some(({ bound }) => bound.prerelease)) &&
        conditions.every((condition) => holds(condition, version)),
    );
});

export function isInRange(range: string, text: string): boolean {
  const version = parseVersion(text);
  return version !== undefined && parseRange(range)?.(version) === true;
}
