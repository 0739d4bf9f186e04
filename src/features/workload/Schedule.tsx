import cronstrue from 'cronstrue';
import { useSyncExternalStore } from 'react';
import { parseCron, splitTimeZone, type CronSchedule } from '../../core/base/cron.ts';
import { timeZoneNames } from '../../core/base/time-zones.ts';
import { count } from '../../core/base/wording.ts';
import { nextRuns } from '../../core/compose/next-runs.ts';
import type { FieldRef } from '../../forms/field-ref.ts';
import { TextField } from '../../forms/fields.tsx';
import { Note, Row } from '../../forms/layout.tsx';
import { usePicked } from '../../forms/use-field.ts';
import { textOf } from '../../forms/values.ts';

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

function upcoming(schedule: CronSchedule, timeZone: string, now: number): string | undefined {
  try {
    const format = new Intl.DateTimeFormat('en-GB', {
      timeZone,
      dateStyle: 'medium',
      timeStyle: 'short',
    });
    const runs = nextRuns(schedule, timeZone, now, RUNS_SHOWN).map((run) => format.format(run));
    return runs.length > 0
      ? `Next runs: ${runs.join(' · ')}`
      : 'That day never comes, so it never runs.';
  } catch {
    // An unknown zone, which has its own finding.
    return undefined;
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
          <br />
          {upcoming(schedule, zone || 'UTC', now)}
        </Note>
      )}
    </>
  );
}
