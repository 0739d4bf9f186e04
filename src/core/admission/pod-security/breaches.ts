import type { Gates } from '../../base/gates.ts';
import { deepEqual } from '../../base/json.ts';
import { memoByObject } from '../../base/memo.ts';
import { formatPath, type Path } from '../../base/path.ts';
import type { Level } from '../../kinds/config/security-labels.ts';
import type { PodTemplateSpec } from '../../schema/generated/types.ts';
import { BASELINE } from './baseline.ts';
import { type Check, subjectOf, type Violation } from './check.ts';
import type { SecurityPolicy, Standard } from './policy.ts';
import { RESTRICTED } from './restricted.ts';

export interface Breach extends Violation {
  name: string;
  level: Level;
  isEnforced: boolean;
  isWarned: boolean;
}

const CHECKS: Record<Level, readonly Check[]> = {
  privileged: [],
  baseline: BASELINE,
  restricted: [...BASELINE, ...RESTRICTED],
};

const checksOf = memoByObject(({ level, minor }: Standard) => {
  const current = CHECKS[level].filter(({ since = 0 }) => since <= minor);
  return current.filter((check) => !current.some(({ replaces }) => replaces === check));
});

function violationsOf(standard: Standard, pod: PodTemplateSpec, root: Path, gates: Gates) {
  const subject = subjectOf(pod, root, standard.minor, gates);
  return checksOf(standard).flatMap((check) =>
    Array.from(check.violations(subject), (violation) => ({
      ...violation,
      name: violation.name ?? check.name,
      level: standard.level,
    })),
  );
}

const fieldOf = ({ path }: Violation) => formatPath(path);

/** A field that breaks both of a policy's standards counts once, under the enforced one. */
export function breachesOf(
  { enforce, warn }: SecurityPolicy,
  pod: PodTemplateSpec,
  root: Path,
  gates: Gates,
): Breach[] {
  const enforced = violationsOf(enforce, pod, root, gates);
  const warned = deepEqual(warn, enforce) ? enforced : violationsOf(warn, pod, root, gates);
  const enforcedFields = new Set(enforced.map(fieldOf));
  const warnedFields = new Set(warned.map(fieldOf));
  const onlyWarned = warned.filter((one) => !enforcedFields.has(fieldOf(one)));
  return [
    ...enforced.map((one) => ({
      ...one,
      isEnforced: true,
      isWarned: warnedFields.has(fieldOf(one)),
    })),
    ...onlyWarned.map((one) => ({ ...one, isEnforced: false, isWarned: true })),
  ];
}
