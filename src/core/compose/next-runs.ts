import type { CronFields, CronSchedule } from '../base/cron.ts';

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
/** The controller gives up after five years. */
const DAYS_SEARCHED = 5 * 366;

/** Gives what the zone's clocks show at an instant, as if that were UTC. Throws on an unknown zone. */
function clockIn(timeZone: string): (instant: number) => number {
  const format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  return (instant) => {
    const [, sign, hours = 0, minutes = 0] =
      /GMT([+-])(\d+):(\d+)/.exec(format.format(instant)) ?? [];
    return instant + (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE;
  };
}

function runsOn(day: Date, { month, dayOfMonth, dayOfWeek }: CronFields): boolean {
  const byDate = dayOfMonth.values.includes(day.getUTCDate());
  const byWeekday = dayOfWeek.values.includes(day.getUTCDay());
  const byDay = dayOfMonth.isAny || dayOfWeek.isAny ? byDate && byWeekday : byDate || byWeekday;
  return byDay && month.values.includes(day.getUTCMonth() + 1);
}

/** The times of day at which it runs, in milliseconds. */
const timesOf = ({ hour, minute }: CronFields) =>
  hour.values.flatMap((hours) => minute.values.map((minutes) => (hours * 60 + minutes) * MINUTE));

/** The zone's offsets from UTC around a day: two where its clocks change. */
const offsetsAround = (day: number, clock: (instant: number) => number) =>
  new Set([day - DAY, day + 2 * DAY].map((instant) => clock(instant) - instant));

/**
 * The first time within a year that the clocks skip, and the first that they repeat, among the
 * schedule's. Both are what the clocks show, as if that were UTC. Throws on an unknown zone.
 */
export function runsAtClockChanges(schedule: CronSchedule, timeZone: string, now: number) {
  const clock = clockIn(timeZone);
  const found: { skipped?: number; repeated?: number } = {};
  // What runs in every hour keeps its rhythm.
  if (schedule.type !== 'fields' || schedule.hour.values.length === 24) return found;
  const today = Math.floor(clock(now) / DAY) * DAY;
  for (let day = today; day <= today + 366 * DAY; day += DAY) {
    const offsets = runsOn(new Date(day), schedule) ? [...offsetsAround(day, clock)] : [];
    if (offsets.length < 2) continue;
    for (const shown of timesOf(schedule).map((time) => day + time)) {
      const { length } = offsets.filter((offset) => clock(shown - offset) === shown);
      if (length !== 1 && shown > clock(now))
        found[length === 0 ? 'skipped' : 'repeated'] ??= shown;
    }
  }
  return found;
}

/**
 * The first runs after `now`, in milliseconds. As in the controller, a time that the clocks skip
 * does not run, and one that they repeat runs twice. Throws on an unknown zone.
 */
export function nextRuns(
  schedule: CronSchedule,
  timeZone: string,
  now: number,
  wanted: number,
): number[] {
  const clock = clockIn(timeZone);
  if (schedule.type === 'invalid') return [];
  if (schedule.type === 'interval') {
    return Array.from(
      { length: wanted },
      (_, index) => now + (index + 1) * schedule.seconds * 1000,
    );
  }

  const runs: number[] = [];
  const times = timesOf(schedule);
  const today = Math.floor(clock(now) / DAY) * DAY;
  for (let day = today; runs.length < wanted && day < today + DAYS_SEARCHED * DAY; day += DAY) {
    if (!runsOn(new Date(day), schedule)) continue;
    const offsets = offsetsAround(day, clock);
    for (const offset of offsets) {
      const instants = times.map((time) => day + time - offset).filter((instant) => instant > now);
      runs.push(
        ...instants.filter((instant) => offsets.size === 1 || clock(instant) === instant + offset),
      );
    }
  }
  return runs.sort((a, b) => a - b).slice(0, wanted);
}
