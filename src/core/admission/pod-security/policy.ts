import { own } from '../../base/json.ts';
import type { Labels } from '../../base/selectors.ts';
import { minorOf } from '../../base/versions.ts';
import {
  isPolicyVersion,
  labelFor,
  type Level,
  levelNamed,
  LEVELS,
} from '../../kinds/config/security-labels.ts';

export { labelFor, type Level, LEVELS };

/** A level, as it was defined in one minor version of Kubernetes. */
export interface Standard {
  level: Level;
  minor: number;
}

export interface SecurityPolicy {
  enforce: Standard;
  warn: Standard;
}

/** What a namespace with these labels demands on a server of this version. Matches PolicyToEvaluate. */
export function policyFor(labels: Labels, serverVersion: string): SecurityPolicy {
  const label = (mode: string) => own(labels, labelFor(mode));
  const newest = minorOf(serverVersion);
  const minor = (version = 'latest') =>
    version !== 'latest' && isPolicyVersion(version) ? Math.min(minorOf(version), newest) : newest;

  const enforced = levelNamed(label('enforce') ?? 'privileged');
  // A level that cannot be read is enforced at its strictest.
  const enforce = { level: enforced ?? 'restricted', minor: minor(label('enforce-version')) };
  if (enforced && label('warn') === undefined) {
    const version = label('warn-version') ?? label('enforce-version');
    return { enforce, warn: { level: enforced, minor: minor(version) } };
  }
  const warned = levelNamed(label('warn')) ?? 'privileged';
  return { enforce, warn: { level: warned, minor: minor(label('warn-version')) } };
}
