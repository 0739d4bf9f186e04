/** We cannot tell what the server would say. The message completes "It is not checked, because…". */
export class Undecided extends Error {
  override name = 'Undecided';
}

/**
 * Work is counted in about the server's units of cost, rounded up, so that a rule which the server
 * would cut off does not pass here.
 */
const PER_CHECK = 1_000_000;
const PER_OBJECT = 3_000_000;

// Checks run to their end without yielding, so one pair of counters serves them all.
let leftForObject = PER_OBJECT;
let leftForCheck = PER_CHECK;

export function startObject(): void {
  leftForObject = PER_OBJECT;
}

/** Begins one rule or pattern. */
export function startCheck(): void {
  leftForCheck = PER_CHECK;
}

export const isObjectOverBudget = () => leftForObject < 0;

/** Pays for work before it is done. */
export function spend(units: number): void {
  leftForCheck -= units;
  leftForObject -= Math.min(units, PER_CHECK);
  if (leftForCheck < 0 || leftForObject < 0) throw new Undecided('it takes too much work');
}
