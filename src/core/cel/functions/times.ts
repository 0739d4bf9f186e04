import { memoByText } from '../../base/memo.ts';
import { spend } from '../../base/go/budget.ts';
import {
  HOUR,
  MILLISECOND,
  MINUTE,
  parseGoDuration,
  parseTimestamp,
  SECOND,
  type Time,
} from '../../base/go/time.ts';
import { type Overload, overload } from '../overload.ts';
import { duration, timestamp } from '../value.ts';
import { refuse } from './conversions.ts';

const DAY_IN_MILLISECONDS = 86_400_000;
const ZONE_LOOKUP_COST = 100;

const remainder = (nanos: bigint, unit: bigint) => ((nanos % unit) + unit) % unit;
const floor = (nanos: bigint, unit: bigint) => (nanos - remainder(nanos, unit)) / unit;
const dateOf = (nanos: bigint) => new Date(Number(floor(nanos, MILLISECOND)));

const zoneFormat = memoByText((timeZone) => {
  try {
    return new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  } catch {
    return refuse(timeZone, 'a time zone');
  }
});

/** The time whose UTC clock shows what the zone's clock shows. A zone is a name or `+02:00`. */
function inZone(nanos: bigint, zone: string): bigint {
  spend(ZONE_LOOKUP_COST);
  const text = zone.includes(':') ? zone : zoneFormat(zone || 'UTC').format(dateOf(nanos));
  const [, sign, hours = 0, minutes = 0] = /(?:^|GMT)([+-]?)(\d+):(\d+)/.exec(text) ?? [];
  const offset = BigInt(hours) * HOUR + BigInt(minutes) * MINUTE;
  return sign === '-' ? nanos - offset : nanos + offset;
}

function dayOfYear(date: Date): number {
  const newYear = new Date(date).setUTCMonth(0, 1);
  return (date.getTime() - newYear) / DAY_IN_MILLISECONDS;
}

const CLOCK: Record<string, (date: Date) => number> = {
  '.getFullYear': (date) => date.getUTCFullYear(),
  '.getMonth': (date) => date.getUTCMonth(),
  '.getDate': (date) => date.getUTCDate(),
  '.getDayOfMonth': (date) => date.getUTCDate() - 1,
  '.getDayOfWeek': (date) => date.getUTCDay(),
  '.getDayOfYear': dayOfYear,
  '.getHours': (date) => date.getUTCHours(),
  '.getMinutes': (date) => date.getUTCMinutes(),
  '.getSeconds': (date) => date.getUTCSeconds(),
  '.getMilliseconds': (date) => date.getUTCMilliseconds(),
};

function formatTimestamp({ nanos, zone }: Time): string {
  const fraction = `.${String(remainder(nanos, SECOND)).padStart(9, '0')}`.replace(/\.?0*$/, '');
  const clock = dateOf(zone === 'Z' ? nanos : inZone(nanos, zone));
  return clock.toISOString().slice(0, 19) + fraction + zone;
}

export const TIMES: Overload[] = [
  overload('timestamp', ['string'], (text) =>
    timestamp(parseTimestamp(text) ?? refuse(text, 'a time')),
  ),
  overload('timestamp', ['int'], (seconds) => timestamp({ nanos: seconds * SECOND, zone: 'Z' })),
  overload('duration', ['string'], (text) =>
    duration(parseGoDuration(text) ?? refuse(text, 'a duration')),
  ),
  overload('timestamp', ['timestamp'], timestamp),
  overload('duration', ['duration'], duration),
  overload('int', ['timestamp'], ({ nanos }) => floor(nanos, SECOND)),
  overload('int', ['duration'], (nanos) => nanos),
  overload('string', ['timestamp'], formatTimestamp),
  overload('string', ['duration'], (nanos) => `${Number(nanos) / Number(SECOND)}s`),
  overload('.getHours', ['duration'], (nanos) => nanos / HOUR),
  overload('.getMinutes', ['duration'], (nanos) => nanos / MINUTE),
  overload('.getSeconds', ['duration'], (nanos) => nanos / SECOND),
  overload('.getMilliseconds', ['duration'], (nanos) => nanos / MILLISECOND),
  ...Object.entries(CLOCK).flatMap(([name, read]) => [
    overload(name, ['timestamp'], ({ nanos }) => BigInt(read(dateOf(nanos)))),
    overload(name, ['timestamp', 'string'], ({ nanos }, zone) =>
      BigInt(read(dateOf(inZone(nanos, zone)))),
    ),
  ]),
];
