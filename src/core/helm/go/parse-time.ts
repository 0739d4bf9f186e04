import { MILLISECOND } from '../../base/go/time.ts';
import { spend } from './budget.ts';
import { LAYOUT_PARTS, MONTHS, offsetIn, Time, UTC, WEEKDAYS } from './time.ts';

function patternOf(part: string, next: string): string {
  if (/^(?:Jan|Mon)/.test(part)) {
    const names = part.startsWith('Jan') ? MONTHS : WEEKDAYS;
    return names.map((name) => (part.length === 3 ? name.slice(0, 3) : name)).join('|');
  }
  if (/^[-Z]/.test(part)) {
    return `${part[0] === 'Z' ? 'Z|' : ''}[-+]${part.slice(1).replace(/\d/g, '\\d')}`;
  }
  if (/^[.,]/.test(part)) return part[1] === '0' ? `[.,]\\d{${part.length - 1}}` : '(?:[.,]\\d+)?';
  if (part === 'MST') return '[A-Z]{3,5}';
  if (/^pm$/i.test(part)) return '[AP]M';
  const digits = /^(?:0|2006)/.test(part)
    ? `\\d{${part.length}}`
    : ` ?(?:\\d{${Math.max(part.length, 2)}}|\\d{1,2}(?!\\d))`;
  // Seconds may have a fraction that the layout does not show.
  return /^0?5$/.test(part) && !/^[.,][09]/.test(next) ? `${digits}(?:[.,]\\d+)?` : digits;
}

const literally = (text: string) => text.replace(/[^\w ]/g, '\\$&').replace(/ +/g, ' +');
const MOST_PARTS = 20;

/** Matches `time.Parse`. */
export function parseTime(layout: string, text: string): Time | undefined {
  spend(200 + layout.length * 20);
  const parts = [...layout.matchAll(LAYOUT_PARTS)];
  if (parts.length > MOST_PARTS) return undefined;
  let [source, copied] = ['^', 0];
  for (const { 0: part, index } of parts) {
    const next = layout.slice(index + part.length);
    source += `${literally(layout.slice(copied, index))}(${patternOf(part, next)})`;
    copied = index + part.length;
  }
  const found = new RegExp(`${source}${literally(layout.slice(copied))}$`, 'i').exec(text);
  if (!found) return undefined;

  const written = (part: RegExp) => {
    const index = parts.findLastIndex(([name]) => part.test(name));
    return index < 0 ? undefined : found[index + 1];
  };
  const number = (part: RegExp, absent: number) => parseInt(written(part) ?? String(absent));
  const shortYear = number(/^06$/, NaN);
  const year = number(
    /^2006$/,
    Number.isNaN(shortYear) ? 0 : shortYear + (shortYear < 69 ? 2000 : 1900),
  );
  const monthName = written(/^Jan/)?.toLowerCase() ?? 'jan';
  const month = number(
    /^0?1$/,
    MONTHS.findIndex((name) => name.toLowerCase().startsWith(monthName)) + 1,
  );
  const day = number(/^[0_]?2$/, 1);
  const half = written(/^pm$/i)?.toUpperCase();
  const clockHour = number(/^(?:15|0?3)$/, 0);
  const hour = half && clockHour <= 12 ? (clockHour % 12) + (half === 'PM' ? 12 : 0) : clockHour;
  const [minute, second] = [number(/^0?4$/, 0), number(/^0?5$/, 0)];

  const clock = new Date(0);
  clock.setUTCFullYear(year, month - 1, day);
  if (clock.getUTCMonth() !== month - 1 || hour > 23 || minute > 59 || second > 59)
    return undefined;
  clock.setUTCDate(number(/^(?:002|__2)$/, day));

  const offset = offsetIn(written(/^[-Z]/) ?? '');
  const name = written(/^MST$/) ?? (offset === 0 ? UTC.name : '');
  const fraction = (written(/^[.,]/) ?? written(/^0?5$/))?.split(/[.,]/)[1] ?? '';
  const nanos = BigInt(fraction.slice(0, 9).padEnd(9, '0'));
  return new Time(BigInt(clock.setUTCHours(hour, minute, second - offset)) * MILLISECOND + nanos, {
    name,
    offset,
  });
}
