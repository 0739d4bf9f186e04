import { memoByText } from '../../base/memo.ts';
import { HOUR, MILLISECOND, MINUTE, SECOND } from '../../base/go/time.ts';
import { spend } from './budget.ts';
import { Integer, Struct } from './value.ts';

export interface Zone {
  name: string;
  /** Seconds east of UTC. */
  offset: number;
}

export const UTC: Zone = { name: 'UTC', offset: 0 };

const wordsOf = (text: string) => text.split(' ');
export const MONTHS = wordsOf(
  'January February March April May June July August September October November December',
);
export const WEEKDAYS = wordsOf('Sunday Monday Tuesday Wednesday Thursday Friday Saturday');

/** The parts of Go's reference time, longest first. */
export const LAYOUT_PARTS =
  /January|Jan(?![a-z])|Monday|Mon(?![a-z])|MST|2006|002|__2|_2(?!006)|0[1-6]|15|[1-5]|PM|pm|[-Z]07(?::00:00|0000|:00|00)?|[.,](?:0+|9+)(?!\d)/g;

const padded = (number: number, digits = 2, fill = '0') => String(number).padStart(digits, fill);

export function floorDivide(a: bigint, b: bigint): bigint {
  return a % b < 0n ? a / b - 1n : a / b;
}

function formatOffset(part: string, offset: number): string {
  if (part.startsWith('Z') && offset === 0) return 'Z';
  const size = Math.abs(offset);
  const units = [Math.floor(size / 3600), Math.floor(size / 60) % 60, size % 60];
  const digits = part.slice(1).replace(/\d\d/g, () => padded(units.shift() ?? 0));
  return (offset < 0 ? '-' : '+') + digits;
}

/** Seconds east of UTC, from such as `-0700` or `GMT+05:30`. */
export function offsetIn(text: string): number {
  const [hours = 0, minutes = 0, seconds = 0] = (text.match(/\d\d/g) ?? []).map(Number);
  return (hours * 3600 + minutes * 60 + seconds) * (text.includes('-') ? -1 : 1);
}

export class Time extends Struct {
  /** Since 1970. */
  readonly nanos: bigint;
  readonly zone: Zone;
  /** Its UTC fields show the time in the zone. */
  readonly clock: Date;

  constructor(nanos: bigint, zone = UTC) {
    super('time.Time');
    this.nanos = nanos;
    this.zone = zone;
    this.clock = new Date(Number(floorDivide(nanos, MILLISECOND)) + zone.offset * 1000);
  }

  get seconds(): bigint {
    return floorDivide(this.nanos, SECOND);
  }

  get yearDay(): number {
    const newYear = new Date(this.clock).setUTCMonth(0, 1);
    return (this.clock.getTime() - newYear) / 86_400_000 + 1;
  }

  format(layout: string): string {
    spend(layout.length * 2);
    return layout.replace(LAYOUT_PARTS, (part) => this.formatPart(part));
  }

  override text(): string {
    return this.format('2006-01-02 15:04:05.999999999 -0700 MST');
  }

  override marshalled(): string {
    return this.format('2006-01-02T15:04:05.999999999Z07:00');
  }

  private formatPart(part: string): string {
    const { clock, zone } = this;
    const hour = clock.getUTCHours();
    if (/^[-Z]/.test(part)) return formatOffset(part, zone.offset);
    if (/^[.,]/.test(part)) {
      const digits = padded(Number(this.nanos - this.seconds * SECOND), 9).slice(
        0,
        part.length - 1,
      );
      return part[1] === '0' ? part[0] + digits : (part[0] + digits).replace(/[.,]?0*$/, '');
    }
    const abbreviated = part.length === 3 ? 3 : undefined;
    if (part.startsWith('Jan')) return MONTHS[clock.getUTCMonth()]?.slice(0, abbreviated) ?? '';
    if (part.startsWith('Mon')) return WEEKDAYS[clock.getUTCDay()]?.slice(0, abbreviated) ?? '';
    if (part === 'MST') return zone.name || formatOffset('-0700', zone.offset);
    if (part === 'PM') return hour < 12 ? 'AM' : 'PM';
    if (part === 'pm') return hour < 12 ? 'am' : 'pm';
    const fill = part.startsWith('_') ? ' ' : '0';
    if (part.length === 3) return padded(this.yearDay, 3, fill);
    const numbers: Record<string, number> = {
      1: clock.getUTCMonth() + 1,
      2: clock.getUTCDate(),
      3: hour % 12 || 12,
      4: clock.getUTCMinutes(),
      5: clock.getUTCSeconds(),
      6: clock.getUTCFullYear() % 100,
      15: hour,
      2006: clock.getUTCFullYear(),
    };
    return padded(numbers[part.replace(/^[0_]/, '')] ?? 0, part.length, fill);
  }
}

export const ZERO_TIME = /* @__PURE__ */ new Time(-62_135_596_800n * SECOND);

/** The locales between which the usual abbreviations are known. Null for an unknown zone. */
const zoneFormats = memoByText((timeZone) => {
  const formatIn = (locale: string, timeZoneName: 'short' | 'longOffset') =>
    new Intl.DateTimeFormat(locale, { timeZone, timeZoneName });
  try {
    const locales = ['en-US', 'en-GB', 'en-AU', 'en-IN', 'ja-JP'];
    return [formatIn('en-US', 'longOffset'), ...locales.map((locale) => formatIn(locale, 'short'))];
  } catch {
    return null;
  }
});

/** Go's `Local` is taken to be UTC, so that a chart renders alike everywhere. */
export function inZone({ nanos }: Time, name: string): Time {
  if (name === 'UTC' || name === 'Local') return new Time(nanos);
  spend(5000);
  const instant = Number(nanos / MILLISECOND);
  const [numeric = '', ...names] = (zoneFormats(name) ?? []).map(
    (format) => format.formatToParts(instant).find(({ type }) => type === 'timeZoneName')?.value,
  );
  if (!numeric) return new Time(nanos);
  const offset = offsetIn(numeric);
  const abbreviation = names.find((short) => /^[A-Z]+$/.test(short ?? ''));
  return new Time(nanos, {
    name: abbreviation ?? formatOffset(offset % 3600 ? '-0700' : '-07', offset),
    offset,
  });
}

/** Matches `Duration.String`. */
export function formatDuration(nanos: bigint): string {
  if (nanos < 0n) return `-${formatDuration(-nanos)}`;
  const inUnits = (amount: bigint, unit: bigint) =>
    String(amount / unit) + `.${String(unit + (amount % unit)).slice(1)}`.replace(/\.?0*$/, '');
  if (nanos === 0n) return '0s';
  if (nanos < 1000n) return `${nanos}ns`;
  if (nanos < MILLISECOND) return `${inUnits(nanos, 1000n)}µs`;
  if (nanos < SECOND) return `${inUnits(nanos, MILLISECOND)}ms`;
  const hours = nanos >= HOUR ? `${nanos / HOUR}h` : '';
  const minutes = nanos >= MINUTE ? `${(nanos % HOUR) / MINUTE}m` : '';
  return `${hours}${minutes}${inUnits(nanos % MINUTE, SECOND)}s`;
}

export const durationOf = (nanos: bigint) =>
  new Integer(nanos, 'int64', 'time.Duration', formatDuration(nanos));
