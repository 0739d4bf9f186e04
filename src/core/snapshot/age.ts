import { count } from '../base/wording.ts';

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

/** Such as `3 days ago`. */
export function ageOf({ takenAt }: { takenAt: string }, now: number): string {
  const age = now - Date.parse(takenAt);
  const [unit, length] = UNITS.find(([, one]) => age >= one) ?? [];
  return unit ? `${count(Math.floor(age / length), unit)} ago` : 'a moment ago';
}
