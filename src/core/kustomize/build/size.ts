import { isCollection, type Json } from '../../base/json.ts';
import { LimitError, LIMITS } from '../../base/limits.ts';
import type { Session } from './session.ts';

const CHARACTERS_PER_STEP = 16;

export function checkNesting(depth: number): void {
  if (depth > LIMITS.nesting)
    throw new LimitError(`Lists and maps can be nested at most ${LIMITS.nesting} levels deep.`);
}

/** Pays for a copy of a value at some depth. Copies share their memory, but not their output. */
export function payForCopy(session: Session, value: Json | undefined, depth: number): void {
  checkNesting(depth);
  session.spend(typeof value === 'string' ? 1 + value.length / CHARACTERS_PER_STEP : 1);
  if (!isCollection(value)) return;
  for (const part of Object.values(value)) payForCopy(session, part, depth + 1);
}
