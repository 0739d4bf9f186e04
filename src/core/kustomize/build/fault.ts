import { orThrown } from '../../base/errors.ts';
import type { Fix, Source } from '../../base/finding.ts';
import { formatPath } from '../../base/path.ts';
import type { SourceFinding } from '../../render/renderer.ts';
import type { FileRange } from '../../render/tree.ts';
import { Spot } from '../trace/spot.ts';

export interface FaultDetails {
  reason?: string;
  source?: Source;
  onKey?: boolean;
  hint?: boolean;
  fixes?: readonly Fix[];
}

/** Something was looked for among the objects in vain, which says nothing if some are missing. */
export const NO_MATCH = 'KustomizeNoMatch';

export function sourceFinding(
  at: Spot | FileRange,
  message: string,
  { reason = 'KustomizeBuild', source = 'error', onKey, ...rest }: FaultDetails = {},
): SourceFinding {
  const path = at instanceof Spot ? at.path : [];
  const { file, range } = at instanceof Spot ? at.range(onKey) : at;
  return { source, reason, field: formatPath(path), path, message, file, range, ...rest };
}

/** Ends one step of a build. Thrown without a stack, since half-typed files are the usual case. */
export class BuildFault {
  readonly finding: SourceFinding;

  constructor(finding: SourceFinding) {
    this.finding = finding;
  }
}

export function fail(at: Spot | FileRange, message: string, details?: FaultDetails): never {
  throw new BuildFault(sourceFinding(at, message, details));
}

/** For what kustomize would fetch or run. */
export function cannotHave(at: Spot, message: string): never {
  return fail(at, message, { source: 'unchecked', reason: 'KustomizeUnavailable' });
}

export const orFault = <T>(step: () => T) => orThrown(BuildFault, step);
