import { parseGoDuration, SECOND } from './go/time.ts';
import { own } from './json.ts';
import { count, listOf, quoted } from './wording.ts';

export interface CronField {
  /** In ascending order. Months count from 1, and days of the week from Sunday as 0. */
  values: readonly number[];
  /** Written as `*` or `?`. Unless one of the two day fields is, a day needs to match only one. */
  isAny: boolean;
}

export interface CronFields {
  minute: CronField;
  hour: CronField;
  dayOfMonth: CronField;
  month: CronField;
  dayOfWeek: CronField;
}

export type CronSchedule =
  | ({ type: 'fields' } & CronFields)
  | { type: 'interval'; seconds: number }
  /** The message says what is wrong and what to do. */
  | { type: 'invalid'; message: string };

interface Unit {
  name: string;
  min: number;
  max: number;
  /** Names for the values, from `min` on. */
  words?: readonly string[];
}

const MINUTE: Unit = { name: 'minute', min: 0, max: 59 };
const HOUR: Unit = { name: 'hour', min: 0, max: 23 };
const DAY_OF_MONTH: Unit = { name: 'day of the month', min: 1, max: 31 };
const MONTH: Unit = {
  name: 'month',
  min: 1,
  max: 12,
  words: ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'],
};
const DAY_OF_WEEK: Unit = {
  name: 'day of the week',
  min: 0,
  max: 6,
  words: ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'],
};

const SHORTHANDS: Record<string, string> = {
  '@yearly': '0 0 1 1 *',
  '@annually': '0 0 1 1 *',
  '@monthly': '0 0 1 * *',
  '@weekly': '0 0 * * 0',
  '@daily': '0 0 * * *',
  '@midnight': '0 0 * * *',
  '@hourly': '0 * * * *',
};

const EVERY = '@every ';

class CronFault extends Error {}

function wholeNumber(text: string): number | undefined {
  return /^(?:\+?\d+|-0+)$/.test(text) && Number(text) < 2 ** 63
    ? Math.abs(Number(text))
    : undefined;
}

function parseValue(text: string, { name, min, max, words }: Unit): number {
  const named = words?.indexOf(text.toLowerCase()) ?? -1;
  const value = named < 0 ? wholeNumber(text) : min + named;
  if (value !== undefined && value >= min && value <= max) return value;
  const orWord = words ? `, or ${words[0]} to ${words.at(-1)}` : '';
  const subject = text ? `${quoted(text)} is no ${name}` : `A ${name} is missing`;
  throw new CronFault(`${subject}. Use ${min} to ${max}${orWord}.`);
}

/** One of `*`, `5`, `1-5`, each with an optional `/step`. */
function parseRange(text: string, unit: Unit): CronField {
  const [range = '', stepText, ...moreSteps] = text.split('/');
  const [from = '', to, ...moreEnds] = range.split('-');
  const isStar = from === '*' || from === '?';
  if (moreSteps.length > 0 || (moreEnds.length > 0 && !isStar)) {
    throw new CronFault(`${quoted(text)} is not a range. Write it as in 1-5 or 1-5/2.`);
  }
  const step = stepText === undefined ? 1 : wholeNumber(stepText);
  if (!step) throw new CronFault(`The step in ${quoted(text)} must be a number from 1 up.`);

  const first = isStar ? unit.min : parseValue(from, unit);
  const isOpenEnded = isStar || (to === undefined && stepText !== undefined);
  const last = isOpenEnded ? unit.max : parseValue(to ?? from, unit);
  if (first > last) {
    throw new CronFault(`${quoted(text)} runs backwards. Split it into two ranges with a comma.`);
  }
  const values: number[] = [];
  for (let value = first; value <= last; value += step) values.push(value);
  return { values, isAny: isStar && step === 1 };
}

function parseField(text: string, unit: Unit): CronField {
  const ranges = text
    .split(',')
    .filter(Boolean)
    .map((range) => parseRange(range, unit));
  return {
    values: [...new Set(ranges.flatMap((range) => range.values))].sort((a, b) => a - b),
    isAny: ranges.some((range) => range.isAny),
  };
}

function parseFields(text: string): CronSchedule {
  const fields = text.split(/\p{White_Space}+/u).filter(Boolean);
  if (fields.length !== 5) {
    throw new CronFault(
      `This schedule has ${count(fields.length, 'field')}. Write five: minute, hour, day of the month, month and day of the week.`,
    );
  }
  const [minute = '', hour = '', dayOfMonth = '', month = '', dayOfWeek = ''] = fields;
  return {
    type: 'fields',
    minute: parseField(minute, MINUTE),
    hour: parseField(hour, HOUR),
    dayOfMonth: parseField(dayOfMonth, DAY_OF_MONTH),
    month: parseField(month, MONTH),
    dayOfWeek: parseField(dayOfWeek, DAY_OF_WEEK),
  };
}

// An interval is cut to whole seconds, and is at least one.
function parseInterval(text: string): CronSchedule {
  const nanos = parseGoDuration(text);
  if (nanos === undefined)
    throw new CronFault('Give the interval in h, m and s, as in “@every 1h30m”.');
  return { type: 'interval', seconds: Math.max(Number(nanos / SECOND), 1) };
}

/** Takes a leading `TZ=` or `CRON_TZ=` off a schedule. */
export function splitTimeZone(text: string): { timeZone?: string; schedule: string } {
  const match = /^(?:CRON_)?TZ=([^ ]*) /.exec(text);
  if (!match) return { schedule: text };
  return { timeZone: match[1], schedule: text.slice(match[0].length).trim() };
}

/** Reads a CronJob's schedule as the server does, apart from its time zone. Matches ParseStandard. */
export function parseCron(text: string): CronSchedule {
  const { schedule } = splitTimeZone(text);
  try {
    if (!schedule.startsWith('@')) return parseFields(schedule);
    if (schedule.startsWith(EVERY)) return parseInterval(schedule.slice(EVERY.length));
    const expanded = own(SHORTHANDS, schedule);
    if (expanded) return parseFields(expanded);
    const known = listOf([...Object.keys(SHORTHANDS), '@every with an interval']);
    return { type: 'invalid', message: `${quoted(schedule)} is not a schedule. Use ${known}.` };
  } catch (error) {
    if (error instanceof CronFault) return { type: 'invalid', message: error.message };
    throw error;
  }
}
