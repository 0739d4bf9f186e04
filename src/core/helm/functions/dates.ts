import { quoted } from '../../base/wording.ts';
import { HOUR, MILLISECOND, MINUTE, parseGoDuration, SECOND } from '../../base/go/time.ts';
import { fail } from '../go/failure.ts';
import { parseTime } from '../go/parse-time.ts';
import { parseWhole } from '../go/strconv.ts';
import {
  durationOf,
  floorDivide,
  formatDuration,
  inZone,
  MONTHS,
  Time,
  WEEKDAYS,
  ZERO_TIME,
} from '../go/time.ts';
import { int64, Integer, integerOf, typeOf, type Value } from '../go/value.ts';
import type { Execution } from '../template/execution.ts';
import { fn, type Functions } from '../template/signature.ts';
import { chanceOf } from './chance.ts';

const DAY = 24n * HOUR;
const UNITS = Object.entries({
  y: 365n * DAY,
  mo: 30n * DAY,
  d: DAY,
  h: HOUR,
  m: MINUTE,
  s: SECOND,
});

const now = (run: Execution) => new Time(BigInt(chanceOf(run).now()) * MILLISECOND);
const asInt64 = (value: Value) => (typeOf(value) === 'int64' ? integerOf(value) : undefined);

/** Sprig takes anything that is not a time or a whole number to mean now. */
function timeOf(run: Execution, value: Value): Time {
  const seconds = typeof value === 'bigint' ? value : asInt64(value);
  if (seconds !== undefined) return new Time(seconds * SECOND);
  return value instanceof Time ? value : now(run);
}

const formatIn = (run: Execution, layout: string, value: Value, zone = 'Local') =>
  inZone(timeOf(run, value), zone).format(layout);

function roundDuration(run: Execution, value: Value): string {
  const nanos =
    value instanceof Time
      ? now(run).nanos - value.nanos
      : ((typeof value === 'string' ? parseGoDuration(value) : asInt64(value)) ?? 0n);
  const size = nanos < 0n ? -nanos : nanos;
  const [name, unit] = UNITS.find(([, length]) => size > length) ?? [];
  return unit ? `${size / unit}${name}` : '0s';
}

const later = ({ nanos, zone }: Time, by: bigint) => new Time(nanos + by, zone);

const dateInZone = fn('run string any string', formatIn);
const dateModify = fn('string time', (text, time) => later(time, parseGoDuration(text) ?? 0n));
const mustDateModify = fn('string time', (text, time) =>
  later(time, parseGoDuration(text) ?? fail(`${quoted(text)} is not a duration such as 1h30m.`)),
);

export const DATES: Functions = {
  now: fn('run', now),
  date: fn('run string any', formatIn),
  dateInZone,
  date_in_zone: dateInZone,
  htmlDate: fn('run any', (run, value) => formatIn(run, '2006-01-02', value)),
  htmlDateInZone: fn('run any string', (run, value, zone) =>
    formatIn(run, '2006-01-02', value, zone),
  ),
  dateModify,
  date_modify: dateModify,
  mustDateModify,
  must_date_modify: mustDateModify,
  ago: fn('run any', (run, value) => {
    const since = now(run).nanos - timeOf(run, value).nanos;
    return formatDuration(floorDivide(since + SECOND / 2n, SECOND) * SECOND);
  }),
  duration: fn('any', (value) => {
    const seconds = (typeof value === 'string' ? parseWhole(value, 10) : asInt64(value)) ?? 0n;
    return formatDuration(BigInt.asIntN(64, seconds * SECOND));
  }),
  durationRound: fn('run any', roundDuration),
  toDate: fn('string string', (layout, text) => parseTime(layout, text) ?? ZERO_TIME),
  mustToDate: fn(
    'string string',
    (layout, text) =>
      parseTime(layout, text) ??
      fail(`${quoted(text)} is not a time in the layout ${quoted(layout)}.`),
  ),
  unixEpoch: fn('time', ({ seconds }) => String(seconds)),
};

const clockPart = (read: (clock: Date) => number) => fn('time', ({ clock }) => BigInt(read(clock)));
const named = (type: string, names: readonly string[], index: number, first: number) =>
  new Integer(BigInt(index + first), 'int', type, names[index]);

export const TIME_METHODS: Functions = {
  Format: fn('time string', (time, layout) => time.format(layout)),
  String: fn('time', (time) => time.text()),
  UTC: fn('time', ({ nanos }) => new Time(nanos)),
  Local: fn('time', ({ nanos }) => new Time(nanos)),
  Unix: fn('time', ({ seconds }) => int64(seconds)),
  UnixMilli: fn('time', ({ nanos }) => int64(floorDivide(nanos, MILLISECOND))),
  UnixMicro: fn('time', ({ nanos }) => int64(floorDivide(nanos, 1000n))),
  UnixNano: fn('time', ({ nanos }) => int64(nanos)),
  Year: clockPart((clock) => clock.getUTCFullYear()),
  Month: fn('time', ({ clock }) => named('time.Month', MONTHS, clock.getUTCMonth(), 1)),
  Day: clockPart((clock) => clock.getUTCDate()),
  Weekday: fn('time', ({ clock }) => named('time.Weekday', WEEKDAYS, clock.getUTCDay(), 0)),
  YearDay: fn('time', ({ yearDay }) => BigInt(yearDay)),
  Hour: clockPart((clock) => clock.getUTCHours()),
  Minute: clockPart((clock) => clock.getUTCMinutes()),
  Second: clockPart((clock) => clock.getUTCSeconds()),
  Nanosecond: fn('time', ({ nanos, seconds }) => nanos - seconds * SECOND),
  IsZero: fn('time', ({ nanos }) => nanos === ZERO_TIME.nanos),
  Before: fn('time time', (a, b) => a.nanos < b.nanos),
  After: fn('time time', (a, b) => a.nanos > b.nanos),
  Equal: fn('time time', (a, b) => a.nanos === b.nanos),
  Sub: fn('time time', (a, b) => durationOf(a.nanos - b.nanos)),
  Add: fn('time any', (time, by) => later(time, integerOf(by) ?? fail('Add needs a duration.'))),
  AddDate: fn('time int int int', (time, years, months, days) => {
    const { clock } = time;
    const moved = new Date(clock).setUTCFullYear(
      clock.getUTCFullYear() + years,
      clock.getUTCMonth() + months,
      clock.getUTCDate() + days,
    );
    return later(time, BigInt(moved - clock.getTime()) * MILLISECOND);
  }),
};
