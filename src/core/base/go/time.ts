// Times and durations are counted in nanoseconds, as Go counts them.
export const MILLISECOND = 1_000_000n;
export const SECOND = 1000n * MILLISECOND;
export const MINUTE = 60n * SECOND;
export const HOUR = 60n * MINUTE;

const GO_UNITS = new Map([
  ['ns', 1n],
  ['us', 1000n],
  ['µs', 1000n],
  ['μs', 1000n],
  ['ms', MILLISECOND],
  ['s', SECOND],
  ['m', MINUTE],
  ['h', HOUR],
]);

const WORDY_UNITS: [RegExp, bigint][] = [
  [/^(ns$|nano)/i, 1n],
  [/^([uµ]s$|micro)/i, 1000n],
  [/^(ms$|milli)/i, MILLISECOND],
  [/^(s$|sec)/i, SECOND],
  [/^(m$|min)/i, MINUTE],
  [/^(hr?$|hour)/i, HOUR],
  [/^(d$|day)/i, 24n * HOUR],
  [/^(wk?$|week)/i, 7n * 24n * HOUR],
];

const MAX_DIGITS = 30;

/** `1h30m`, `-1.5s`. Matches time.ParseDuration. */
export function parseGoDuration(text: string): bigint | undefined {
  const unsigned = text.replace(/^[+-]/, '');
  if (unsigned === '0') return 0n;
  let [total, read] = [0n, 0];
  for (const [all, whole = '', fraction = '', name = ''] of unsigned.matchAll(
    /(\d*)(?:\.(\d*))?([^\d.]+)/gy,
  )) {
    const unit = GO_UNITS.get(name);
    if (!unit || !(whole + fraction) || whole.length > MAX_DIGITS) return undefined;
    const decimals = fraction.slice(0, MAX_DIGITS);
    total += (BigInt(whole + decimals) * unit) / 10n ** BigInt(decimals.length);
    read += all.length;
  }
  if (text.startsWith('-')) total = -total;
  const isWhole = read > 0 && read === unsigned.length;
  return isWhole && BigInt.asIntN(64, total) === total ? total : undefined;
}

/** A field of format `duration` also takes `3 days`, and skips what it does not understand. */
export function parseDuration(text: string): bigint | undefined {
  const exact = parseGoDuration(text);
  if (exact !== undefined) return exact;
  let total: bigint | undefined;
  for (const [, amount = '', name = ''] of text.matchAll(/(\d+)\s*([A-Za-zµ]*)/g)) {
    const unit = WORDY_UNITS.find(([spelling]) => spelling.test(name))?.[1];
    if (name && amount.length > 18) return undefined;
    if (unit) total = (total ?? 0n) + BigInt(amount) * unit;
  }
  return total;
}

export function isDate(text: string): boolean {
  // Date would roll 30 February over into March.
  return /^\d{4}-\d\d-\d\d$/.test(text) && (new Date(text).toJSON()?.startsWith(text) ?? false);
}

const RFC_3339 = /^(.{10})(T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d)(?:[.,](\d+))?(Z|[+-]\d\d:\d\d)$/;

export interface Time {
  /** Since 1970. */
  nanos: bigint;
  /** As written: `Z` or `+02:00`. */
  zone: string;
}

export function parseTimestamp(text: string): Time | undefined {
  const [, day = '', time = '', fraction = '', zone = ''] = RFC_3339.exec(text) ?? [];
  const milliseconds = Date.parse(day + time + zone);
  if (!isDate(day) || Number.isNaN(milliseconds)) return undefined;
  const nanos = BigInt(milliseconds) * MILLISECOND + BigInt(fraction.slice(0, 9).padEnd(9, '0'));
  return { nanos, zone: zone.endsWith('00:00') ? 'Z' : zone };
}
