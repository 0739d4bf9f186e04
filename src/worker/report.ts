import type { Diagnostic, Finding } from '../core/base/finding.ts';
import { deepEqual } from '../core/base/json.ts';
import type { Range } from '../core/base/text.ts';
import type { AnalyzedDocument, AnalyzedTarget } from '../core/pipeline/analysis.ts';
import type { ObjectId } from '../core/render/object.ts';
import type { RepositorySettings } from '../core/settings/read.ts';
import { changesList, diffList, spliceList, type ListSplice } from '../persist/patch.ts';

/** A stretch of a file that counts from the start of its document, and so outlasts edits to the others. */
export interface DocumentRange {
  file: string;
  document: number;
  range: Range;
}

/** Its splices count as its range does. */
export interface ReportedProblem
  extends Omit<Finding, 'range'>, DocumentRange, Pick<Diagnostic, 'targets'> {
  /** Absent for one about a target as a whole. */
  object?: ObjectId;
  /** An earlier target has it too, and it is listed there. */
  isRepeat?: boolean;
}

export const SUMMARY_KEYS = [
  'id',
  'target',
  'file',
  'apiVersion',
  'kind',
  'name',
  'namespace',
  'verdict',
  'uncheckedAs',
  'podsRefused',
] as const;

/** What the page lists about one object. An edit to another document leaves it as it was. */
export interface ObjectReport extends Pick<AnalyzedDocument, (typeof SUMMARY_KEYS)[number]> {
  problems: readonly ReportedProblem[];
  /** Those of its containers, to search by. Empty for an object that runs none. */
  images: string;
  /** Its own and its pods', as `key=value`, to search by. */
  labels: string;
}

export interface TargetReport extends AnalyzedTarget {
  problems: readonly ReportedProblem[];
}

/** What the page shows of the repository's settings file. */
export interface SettingsReport extends Pick<
  RepositorySettings,
  'file' | 'cluster' | 'silence' | 'snapshot'
> {
  problems: readonly ReportedProblem[];
}

/** The reports on the objects that each file declares, by its name. */
export type Reports = ReadonlyMap<string, readonly ObjectReport[]>;

export type ReportChanges = Map<string, ListSplice<ObjectReport>>;

export function diffTargets(before: readonly TargetReport[], after: readonly TargetReport[]) {
  return diffList(before, after, (a, b) => a?.reads === b?.reads && deepEqual(a, b));
}

export function diffReports(before: Reports, after: Reports): ReportChanges {
  const changes: ReportChanges = new Map();
  for (const name of new Set([...before.keys(), ...after.keys()])) {
    const splice = diffList(before.get(name) ?? [], after.get(name) ?? [], deepEqual);
    if (changesList(splice)) changes.set(name, splice);
  }
  return changes;
}

export function applyReportChanges(before: Reports, changes: ReportChanges): Reports {
  if (changes.size === 0) return before;
  const after = new Map(before);
  for (const [name, splice] of changes) {
    const reports = spliceList(before.get(name) ?? [], splice);
    if (reports.length > 0) after.set(name, reports);
    else after.delete(name);
  }
  return after;
}
