import { hash } from 'node:crypto';
import { type Json, type JsonObject, stringAt } from '../../src/core/base/json.ts';
import type { Path } from '../../src/core/base/path.ts';
import type { AnalyzedDocument } from '../../src/core/index.ts';
import { LAST_APPLIED } from '../../src/core/update/last-applied.ts';
import { printPath } from './manifests.ts';

/** An object's scalars by path. */
export type Leaves = Record<string, Json>;

/** One side's answer, reduced to what can be compared. */
export interface Verdict {
  /** `field Reason`, each once, in order. */
  errors: string[];
  /** A refusal that names no fields, as for an undecodable object. Refusing at all matches it. */
  refusal?: string;
  /** The field of each warning; empty where the server names none. */
  warnings: string[];
  stored: Leaves;
  /** For people to read; never compared. */
  messages?: string[];
}

export interface Disagreement {
  type: 'false alarm' | 'missed' | 'errors' | 'warnings' | 'stored' | 'crash';
  detail: string;
}

const ASSIGNED_METADATA = /^(uid|creationTimestamp|managedFields|resourceVersion|namespace)$/;

/** What a cluster assigns, and no manifest can predict. */
function isAssigned(root: JsonObject, parent: Path, key: string, value: unknown): boolean {
  if (parent.length === 0) return key === 'status';
  const inMetadata = parent.length === 1 && parent[0] === 'metadata';
  if (inMetadata && ASSIGNED_METADATA.test(key)) return true;
  if (/(^|\/)controller-uid$/.test(key)) return true;
  const followsName =
    (inMetadata && key === 'name') || /(^|\/)(job-name|metadata\.name)$/.test(key);
  if (followsName && stringAt(root, ['metadata', 'generateName'])) return true;
  // A LimitRange with no name is given a UUID.
  if (followsName && root.kind === 'LimitRange')
    return /^\w{8}(-\w{4}){3}-\w{12}$/.test(String(value));
  if (root.kind !== 'Service') return false;
  if (key === 'clusterIP' || key === 'clusterIPs') return String(value) !== 'None';
  return key === 'nodePort' || key === 'healthCheckNodePort';
}

/** Nulls and empty lists and maps are noise of the encoder, and leave no entry. */
export function leavesOf(root: JsonObject = {}): Leaves {
  const leaves: Leaves = {};
  function visit(value: Json | undefined, path: Path): void {
    if (Array.isArray(value)) {
      value.forEach((item, index) => visit(item, [...path, index]));
    } else if (typeof value === 'object') {
      for (const [key, child] of Object.entries(value ?? {})) {
        if (!isAssigned(root, path, key, child)) visit(child, [...path, key]);
      }
    } else if (typeof value === 'string' && path.at(-1) === LAST_APPLIED) {
      // A second copy of the manifest would bury the rest of a recorded answer.
      leaves[printPath(path)] = `sha1 ${hash('sha1', value).slice(0, 12)}`;
    } else if (value !== undefined) {
      leaves[printPath(path)] = typeof value === 'bigint' ? Number(value) : value;
    }
  }
  visit(root, []);
  return leaves;
}

export function errorKeys(causes: readonly { field?: string; reason?: string }[]): string[] {
  const keys = causes.map(({ field, reason }) => `${field} ${reason?.replace('FieldValue', '')}`);
  return [...new Set(keys)].sort();
}

export function ourVerdict({ errors, warnings, stored }: AnalyzedDocument): Verdict {
  return {
    errors: errorKeys(errors),
    warnings: warnings.map(({ field }) => field),
    stored: errors.length > 0 ? {} : leavesOf(stored),
  };
}

export const isAccepted = ({ errors, refusal }: Verdict) => errors.length === 0 && !refusal;

const without = (all: string[], others: string[]) => all.filter((item) => !others.includes(item));

function setDifference(theirs: string[], ours: string[]): string {
  const label = (word: string) => (item: string) => `${word} ${item || '(no field)'}`;
  return [
    ...without(theirs, ours).map(label('missing')),
    ...without(ours, theirs).map(label('extra')),
  ].join('; ');
}

function warningDifference(theirs: string[], ours: string[]): string {
  if (theirs.length === ours.length && without(theirs, [...ours, '']).length === 0) return '';
  return setDifference(theirs, ours) || `${ours.length} for ${theirs.length} on ${theirs[0]}`;
}

function storedDifference(theirs: Leaves, ours: Leaves): string {
  const path = Object.keys({ ...theirs, ...ours }).find((key) => theirs[key] !== ours[key]);
  if (path === undefined) return '';
  return `${path} is ${JSON.stringify(theirs[path])}, ours ${JSON.stringify(ours[path])}`;
}

export function compare(theirs: Verdict, ours: Verdict): Disagreement | undefined {
  const found = (type: Disagreement['type'], detail: string) =>
    detail ? { type, detail } : undefined;
  if (!isAccepted(theirs)) {
    if (isAccepted(ours)) return found('missed', theirs.refusal ?? theirs.errors.join('; '));
    return theirs.refusal ? undefined : found('errors', setDifference(theirs.errors, ours.errors));
  }
  return (
    found('false alarm', ours.errors.join('; ')) ??
    found('warnings', warningDifference(theirs.warnings, ours.warnings)) ??
    found('stored', storedDifference(theirs.stored, ours.stored))
  );
}
