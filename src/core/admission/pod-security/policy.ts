import { minorOf } from '../../base/versions.ts';
import { own } from '../../base/json.ts';
import type { Labels } from '../../base/selectors.ts';

/** From the most lenient to the strictest. */
export const LEVELS = ['privileged', 'baseline', 'restricted'] as const;
export type Level = (typeof LEVELS)[number];

/** A level, as it was defined in one minor version of Kubernetes. */
export interface Standard {
  level: Level;
  minor: number;
}

export interface Policy {
  enforce: Standard;
  warn: Standard;
}

export const labelFor = (mode: string) => `pod-security.kubernetes.io/${mode}`;

const levelNamed = (name: string | undefined) => LEVELS.find((level) => level === name);

/** The minor version that a version label names; `Infinity` for `latest`. */
function minorNamed(label: string): number | undefined {
  if (label === 'latest') return Infinity;
  return /^v1\.(0|[1-9]\d*)$/.test(label) ? minorOf(label) : undefined;
}

/** What a namespace with these labels demands on a server of this version. Matches PolicyToEvaluate. */
export function policyFor(labels: Labels, serverVersion: string): Policy {
  const label = (mode: string) => own(labels, labelFor(mode));
  const minor = (versionLabel = 'latest') =>
    Math.min(minorNamed(versionLabel) ?? Infinity, minorOf(serverVersion));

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
