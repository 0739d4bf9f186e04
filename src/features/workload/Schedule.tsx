import cronstrue from 'cronstrue';
import { Fragment, useSyncExternalStore } from 'react';
import { parseCron, splitTimeZone, type CronSchedule } from '../../core/base/cron.ts';
import { timeZoneNames } from '../../core/base/time-zones.ts';
import { count } from '../../core/base/wording.ts';
import { nextRuns, runsAtClockChanges } from '../../core/compose/next-runs.ts';
import type { FieldRef } from '../../forms/binding/field-ref.ts';
import { TextField } from '../../forms/controls/fields.tsx';
import { Note, Row } from '../../forms/controls/layout.tsx';
import { usePicked } from '../../forms/binding/use-field.ts';
import { textOf } from '../../forms/binding/values.ts';

const MINUTE = 60_000;
const RUNS_SHOWN = 3;

const EXAMPLES = [
  { value: '*/15 * * * *', description: 'Every 15 minutes' },
  { value: '0 * * * *', description: 'Every hour' },
  { value: '0 3 * * *', description: 'Every day at 03:00' },
  { value: '0 9 * * 1-5', description: 'Weekdays at 09:00' },
  { value: '0 0 1 * *', description: 'On the first of each month' },
];

function inWords(text: string, schedule: CronSchedule): string {
  if (schedule.type === 'interval') return `Every ${count(schedule.seconds, 'second')}`;
  try {
    return cronstrue.toString(text, { use24HourTimeFormat: true, logicalAndDayFields: false });
  } catch {
    // The server takes a few spellings that the library does not. The next runs still show.
    return 'On this schedule';
  }
}

const formatIn = (timeZone: string) =>
  new Intl.DateTimeFormat('en-GB', { timeZone, dateStyle: 'medium', timeStyle: 'short' });

/** A line for the next runs, and one for each that a change of the clocks upsets. */
function upcoming(schedule: CronSchedule, timeZone: string, now: number): string[] {
  try {
    const [local, asShown] = [formatIn(timeZone), formatIn('UTC')];
    const runs = nextRuns(schedule, timeZone, now, RUNS_SHOWN).map((run) => local.format(run));
    if (runs.length === 0) return ['That day never comes, so it never runs.'];
    const { skipped, repeated } = runsAtClockChanges(schedule, timeZone, now);
    const lines = [`Next runs: ${runs.join(' · ')}`];
    if (skipped) lines.push(`The clocks skip ${asShown.format(skipped)}, so that run is lost.`);
    if (repeated) lines.push(`The clocks repeat ${asShown.format(repeated)}, so it runs twice.`);
    return lines;
  } catch {
    // An unknown zone, which has its own finding.
    return [];
  }
}

function eachMinute(tick: () => void) {
  const timer = setInterval(tick, MINUTE / 4);
  return () => clearInterval(timer);
}

const thisMinute = () => Math.floor(Date.now() / MINUTE) * MINUTE;

export default function Schedule({ spec }: { spec: FieldRef }) {
  const written = splitTimeZone(usePicked(spec.at('schedule'), textOf));
  const zone = usePicked(spec.at('timeZone'), textOf) || written.timeZone;
  const now = useSyncExternalStore(eachMinute, thisMinute);
  const schedule = parseCron(written.schedule);
  return (
    <>
      <Row>
        <TextField at={spec.at('schedule')} suggestions={EXAMPLES} code />
        <TextField
          at={spec.at('timeZone')}
          placeholder="The cluster’s"
          suggestions={() => [...timeZoneNames()]}
        />
      </Row>
      {schedule.type !== 'invalid' && (!zone || timeZoneNames().has(zone)) && (
        <Note>
          <strong>{inWords(written.schedule, schedule)}</strong>,{' '}
          {zone ? `${zone} time` : 'in the controller’s time zone, taken to be UTC'}.
          {upcoming(schedule, zone || 'UTC', now).map((line) => (
            <Fragment key={line}>
              <br />
              {line}
            </Fragment>
          ))}
        </Note>
      )}
    </>
  );
}
