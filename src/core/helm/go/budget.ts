import { mebibytes } from '../../base/bytes.ts';
import { grouped } from '../../base/wording.ts';

/** For one release. */
export const RENDER_LIMITS = {
  /** An action, a turn of a loop, an item handled, or `CHARACTERS_PER_STEP` characters. */
  steps: 4_000_000,
  /** Templates inside templates. */
  depth: 200,
  /** Any one text, and so a template's output. */
  characters: 16 * 1024 * 1024,
} as const;

const CHARACTERS_PER_STEP = 16;
/** For the memory that one takes. */
export const STEPS_PER_MAP = 10;

/** Helm might still finish, so this makes a release unchecked, not wrong. */
export class Overrun extends Error {}

let spent = 0;
let granted = 0;
const paidFor = new Set<string>();

export const stepsSpent = () => spent;

export function resetBudget(): void {
  spent = granted = 0;
  paidFor.clear();
}

export function spend(steps: number): void {
  spent += steps;
  if (spent > RENDER_LIMITS.steps) {
    throw new Overrun(`takes more than ${grouped(RENDER_LIMITS.steps)} steps`);
  }
}

/** For work whose result is kept, such as compiling a pattern. */
export function spendOnce(work: string, steps: number): void {
  if (!paidFor.has(work)) spend(steps);
  paidFor.add(work);
}

/** A chart that goes through large files of its own may take a step more for each character, up to twice the limit. */
export function allowForFile(name: string, characters: number): void {
  if (paidFor.has(name)) return;
  const steps = Math.min(characters, RENDER_LIMITS.steps - granted);
  granted += steps;
  spendOnce(name, -steps);
}

export function checkLength(characters: number): void {
  if (characters <= RENDER_LIMITS.characters) return;
  throw new Overrun(`makes a text of more than ${mebibytes(RENDER_LIMITS.characters)}`);
}

/** Pays for a text, before it is made where it could be far larger than its parts. */
export function spendOnText(characters: number): void {
  checkLength(characters);
  spend(characters / CHARACTERS_PER_STEP);
}
