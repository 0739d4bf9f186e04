const TIMESTAMP =
  /^(\d{4})-(\d\d?)-(\d\d?)(?:([Tt]| +)(\d\d?):(\d\d?):(\d\d?)(?:[.,](\d+))?(Z|[-+](?:[01]\d|2[0-4]):(?:[0-5]\d|60))?)?$/;

const twoDigits = (digits = '') => digits.padStart(2, '0');

/** The time that go-yaml takes an unquoted text for, written out in full. Matches `parseTimestamp`. */
export function timestampOf(text: string): string | undefined {
  const [, year, month, day, separator = '', hour, minute, second, fraction = '', zone] =
    TIMESTAMP.exec(text) ?? [];
  // A zone must follow a T, and may not follow a space.
  if (!year || /t/i.test(separator) !== (zone !== undefined)) return undefined;
  const date = `${year}-${twoDigits(month)}-${twoDigits(day)}`;
  const time = `${date}T${[hour, minute, second].map(twoDigits).join(':')}`;
  if (!new Date(`${time}Z`).toJSON()?.startsWith(time)) return undefined;
  const nanoseconds = `.${fraction.slice(0, 9)}`.replace(/\.?0*$/, '');
  return time + nanoseconds + (!zone || zone.endsWith('00:00') ? 'Z' : zone);
}
