import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseCron } from './cron.ts';

test('ranges, steps and names give their values', () => {
  expect(parseCron('5/20 1-3,2,22 */10 JAN,dec mon-fri/2')).toEqual({
    type: 'fields',
    minute: { values: [5, 25, 45], isAny: false },
    hour: { values: [1, 2, 3, 22], isAny: false },
    dayOfMonth: { values: [1, 11, 21, 31], isAny: false },
    month: { values: [1, 12], isAny: false },
    dayOfWeek: { values: [1, 3, 5], isAny: false },
  });
});

test.each(['*', '?', '*/1', '3,*'])('%s stands for any day', (day) => {
  expect(parseCron(`0 0 * * ${day}`).dayOfWeek).toEqual({
    values: [0, 1, 2, 3, 4, 5, 6],
    isAny: true,
  });
});

test('a shorthand and a time zone leave the same fields', () => {
  expect(parseCron('CRON_TZ=UTC @weekly')).toEqual(parseCron('0 0 * * 0'));
});

test.each([
  ['1h30m', 5400],
  ['1.5m', 90],
  ['2500ms', 2],
  ['1ms', 1],
])('@every %s is %i seconds', (interval, seconds) => {
  expect(parseCron(`@every ${interval}`)).toEqual({ type: 'interval', seconds });
});

test('any text gives a fault or values within their bounds', () => {
  const field = fc.string({
    unit: fc.constantFrom('*', '/', '-', ',', '1', '7', '60'),
    minLength: 1,
    maxLength: 3,
  });
  const inBounds = (text) => {
    const parsed = parseCron(`${text} * * * *`);
    if (parsed.type === 'invalid') return parsed.message.endsWith('.');
    return parsed.minute.values.every((value, i, all) => value > (all[i - 1] ?? -1) && value < 60);
  };
  fc.assert(fc.property(field, inBounds), { seed: 1, numRuns: 500 });
});
