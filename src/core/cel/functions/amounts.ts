import { parseQuantity } from '../../base/quantity.ts';
import { compareVersions, sign } from '../compare.ts';
import { type Overload, overload } from '../overload.ts';
import { Box, type Contents, fail, type Semver } from '../value.ts';
import { refuse } from './conversions.ts';

type Amount = Contents['quantity'];

const UNIT = 1_000_000_000n;
const POWERS: Record<string, number> = {
  n: -9,
  u: -6,
  m: -3,
  k: 3,
  M: 6,
  G: 9,
  T: 12,
  P: 15,
  E: 18,
};

/** Whether Go's parser leaves no digits after the point, so `1000m` and `1.5Gi` are no integers. */
function isSmall(text: string): boolean {
  const [, whole = '', fraction = '', suffix = ''] = /^[+-]?0*(\d*)\.?(\d*)(.*)/.exec(text) ?? [];
  if (suffix.endsWith('i')) {
    const step = 'KMGTPE'.indexOf(suffix.charAt(0)) + 1;
    return !fraction && Math.max(whole.length, 1) + 3 * step <= 14;
  }
  const power = POWERS[suffix] ?? Number(suffix.slice(1));
  return whole.length + fraction.length <= 18 && power >= fraction.length;
}

function quantity(text: string): Box<'quantity'> {
  const { nanos } = parseQuantity(text) ?? refuse(text, 'an amount');
  return new Box('quantity', { nanos, isSmall: isSmall(text) });
}

const whole = (value: bigint): Amount => ({ nanos: value * UNIT, isSmall: true });

const sum = (a: Amount, b: Amount, factor: bigint) =>
  new Box('quantity', { nanos: a.nanos + factor * b.nanos, isSmall: a.isSmall && b.isSmall });

const isInteger = ({ nanos, isSmall: small }: Amount) =>
  small && BigInt.asIntN(64, nanos / UNIT) === nanos / UNIT;

const NUMBER = '(0|[1-9]\\d{0,18})';
const PARTS = '[\\da-zA-Z-]+(?:\\.[\\da-zA-Z-]+)*';
const SEMVER = new RegExp(`^${NUMBER}\\.${NUMBER}\\.${NUMBER}(?:-(${PARTS}))?(?:\\+${PARTS})?$`);

/** Drops a `v` and leading zeros, and fills in a missing minor or patch number. */
function normalize(text: string): string {
  const [major = '', minor = '0', ...rest] = text.replace(/^v/, '').split('.');
  const parts = [major, minor, rest.length > 0 ? rest.join('.') : '0'];
  return parts.map((part) => part.replace(/^0+(?=\d)/, '')).join('.');
}

function parseSemver(text: string, normalizes = false): Semver | undefined {
  const [, major, minor, patch, suffix] = SEMVER.exec(normalizes ? normalize(text) : text) ?? [];
  const prerelease = suffix?.split('.') ?? [];
  if (!major || !minor || !patch || prerelease.some((part) => /^0\d+$/.test(part)))
    return undefined;
  return { numbers: [BigInt(major), BigInt(minor), BigInt(patch)], prerelease };
}

const isSemver = (text: string, normalizes = false) => Boolean(parseSemver(text, normalizes));

const semver = (text: string, normalizes = false) =>
  new Box('semver', parseSemver(text, normalizes) ?? refuse(text, 'a semantic version'));

const ORDERINGS: Record<string, (order: number) => boolean | bigint> = {
  '.isGreaterThan': (order) => order > 0,
  '.isLessThan': (order) => order < 0,
  '.compareTo': BigInt,
};

export const AMOUNTS: Overload[] = [
  overload('isQuantity', ['string'], (text) => Boolean(parseQuantity(text))),
  overload('quantity', ['string'], quantity),
  overload('sign', ['quantity'], ({ nanos }) => BigInt(sign(nanos, 0n))),
  overload('.isInteger', ['quantity'], isInteger),
  overload('.asInteger', ['quantity'], (amount) =>
    isInteger(amount) ? amount.nanos / UNIT : fail('an amount is not a whole number'),
  ),
  overload('.asApproximateFloat', ['quantity'], ({ nanos }) => Number(`${nanos}e-9`)),
  overload('.add', ['quantity', 'quantity'], (a, b) => sum(a, b, 1n)),
  overload('.add', ['quantity', 'int'], (a, b) => sum(a, whole(b), 1n)),
  overload('.sub', ['quantity', 'quantity'], (a, b) => sum(a, b, -1n)),
  overload('.sub', ['quantity', 'int'], (a, b) => sum(a, whole(b), -1n)),

  overload('isSemver', ['string'], isSemver),
  overload('isSemver', ['string', 'bool'], isSemver),
  overload('semver', ['string'], semver),
  overload('semver', ['string', 'bool'], semver),
  overload('.major', ['semver'], ({ numbers }) => numbers[0]),
  overload('.minor', ['semver'], ({ numbers }) => numbers[1]),
  overload('.patch', ['semver'], ({ numbers }) => numbers[2]),

  ...Object.entries(ORDERINGS).flatMap(([name, result]) => [
    overload(name, ['quantity', 'quantity'], (a, b) => result(sign(a.nanos, b.nanos))),
    overload(name, ['semver', 'semver'], (a, b) => result(compareVersions(a, b))),
  ]),
];
