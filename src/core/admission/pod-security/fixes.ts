import type { Fix } from '../../base/finding.ts';
import type { Path } from '../../base/path.ts';
import { childShape, type Shape } from '../../schema/shape.ts';
import type { Violation } from './check.ts';

/** Each finding carries the combined fix, so its cost grows with the square of their number. */
const MOST_COMBINED = 60;

/** All the safe fixes as one, where that saves clicks. */
function combinedFix(all: readonly Fix[], needed: number): Fix | undefined {
  const fixes = all.filter(({ safe }) => safe);
  if (fixes.length < 2 || fixes.length > MOST_COMBINED) return undefined;
  const title = fixes.length === needed ? 'Make it restricted' : 'Add what is missing';
  return { title, safe: true, intents: fixes.flatMap((fix) => fix.intents ?? []) };
}

/** An older kind may lack the field that a fix would write. */
function hasPlace(shape: Shape | undefined, [key, ...rest]: Path): boolean {
  if (key === undefined) return true;
  const child = childShape(shape, key);
  return child ? hasPlace(child, rest) : shape?.type !== 'struct';
}

/** Hardening can stop a pod that runs today. Only one that is refused anyway has nothing to lose. */
export function createFixer(
  violations: readonly Violation[],
  shape: Shape,
  isRefusedAnyway: boolean,
) {
  const fits = ({ intents = [] }: Fix) => intents.every(({ path }) => hasPlace(shape, path));
  const fitting = violations.flatMap(({ fix }) => fix ?? []).filter(fits);
  const fixAll = combinedFix(fitting, violations.length);
  return ({ fix }: Violation): Fix[] | undefined => {
    if (!fix || !fits(fix)) return undefined;
    const offered = fix.safe && fixAll ? [fix, fixAll] : [fix];
    return isRefusedAnyway ? offered : offered.map((one) => ({ ...one, safe: false }));
  };
}
