import { quoted } from '../../base/wording.ts';
import { spend } from '../go/budget.ts';
import { fail } from '../go/failure.ts';
import { compareVersions, parseRange, parseVersion, Version } from '../go/semver.ts';
import { describe, Integer, type Value } from '../go/value.ts';
import { fn, type Functions } from '../template/signature.ts';

function versionIn(text: string): Version {
  spend(10 + text.length);
  return parseVersion(text) ?? fail(`${quoted(text)} is not a version such as 1.2.3.`);
}

function versionOf(value: Value): Version {
  return value instanceof Version
    ? value
    : fail(`This is ${describe(value)}, not what semver gives.`);
}

export const VERSIONS: Functions = {
  semver: fn('string', versionIn),
  semverCompare: fn('string string', (range, text) => {
    spend(range.length * 2);
    const includes = parseRange(range) ?? fail(`${quoted(range)} is not a range such as >=1.2.`);
    return includes(versionIn(text));
  }),
};

const getter = (read: (version: Version) => Value) => fn('any', (self) => read(versionOf(self)));
const number = (index: number) =>
  getter(({ numbers }) => new Integer(numbers[index] ?? 0n, 'uint64'));
const comparison = (read: (order: number) => Value) =>
  fn('any any', (a, b) => read(compareVersions(versionOf(a), versionOf(b))));

const increment = (index: number) =>
  getter(({ numbers, prerelease }) => {
    // The patch after a prerelease is that release itself.
    const step = index === 2 && prerelease ? 0n : 1n;
    return new Version(
      numbers.map((old, at) => (at < index ? old : at === index ? old + step : 0n)),
    );
  });

export const VERSION_METHODS: Functions = {
  Major: number(0),
  Minor: number(1),
  Patch: number(2),
  Prerelease: getter(({ prerelease }) => prerelease),
  Metadata: getter(({ metadata }) => metadata),
  Original: getter(({ original }) => original),
  String: getter((version) => version.text()),
  IncMajor: increment(0),
  IncMinor: increment(1),
  IncPatch: increment(2),
  Compare: comparison(BigInt),
  Equal: comparison((order) => order === 0),
  LessThan: comparison((order) => order < 0),
  LessThanEqual: comparison((order) => order <= 0),
  GreaterThan: comparison((order) => order > 0),
  GreaterThanEqual: comparison((order) => order >= 0),
};
