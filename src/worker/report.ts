import { groupBy } from '../core/base/collections.ts';
import { type Diagnostic, type Finding, type Fix, shiftFixes } from '../core/base/finding.ts';
import { deepEqual } from '../core/base/json.ts';
import { shift, type Range } from '../core/base/text.ts';
import type { Analysis, AnalyzedDocument } from '../core/pipeline/analysis.ts';
import { documentAt } from '../persist/documents.ts';
import { changesList, diffList, spliceList, type ListSplice } from '../persist/patch.ts';
import { sameRef, type ObjectRef, type Workspace } from '../persist/workspace.ts';

/** A finding whose range and splices count from the start of its document. */
export interface Problem extends Finding {
  range: Range;
}

const SUMMARY_KEYS = ['apiVersion', 'kind', 'name', 'namespace', 'verdict'] as const;

/**
 * What the page lists about one object. Nothing in it depends on where its document starts, so an
 * edit leaves the reports of the other documents as they were.
 */
export interface ObjectReport extends Pick<AnalyzedDocument, (typeof SUMMARY_KEYS)[number]> {
  ref: ObjectRef;
  problems: readonly Problem[];
}

/** Each file's reports, by its name. */
export type Reports = ReadonlyMap<string, readonly ObjectReport[]>;

export type ReportChanges = Map<string, ListSplice<ObjectReport>>;

/** Unlike advice, these seldom depend on other objects. */
export const isFromServer = ({ source }: Finding) => source !== 'advice';

export function safeFixOf({ fixes }: Finding): Fix | undefined {
  return fixes?.find(({ safe }) => safe);
}

function toProblem(diagnostic: Diagnostic, start: number): Problem {
  const { file: _file, document: _document, also: _also, range, ...finding } = diagnostic;
  return { ...finding, range: shift(range, -start), fixes: shiftFixes(diagnostic.fixes, -start) };
}

function isSameProblem(problem: Problem, diagnostic: Diagnostic | undefined, start: number) {
  return (
    problem.message === diagnostic?.message &&
    problem.source === diagnostic.source &&
    problem.reason === diagnostic.reason &&
    problem.field === diagnostic.field &&
    problem.hint === diagnostic.hint &&
    problem.range.start === diagnostic.range.start - start &&
    problem.range.end === diagnostic.range.end - start &&
    deepEqual(problem.path, diagnostic.path) &&
    deepEqual(problem.fixes, shiftFixes(diagnostic.fixes, -start))
  );
}

function describes(report: ObjectReport, object: AnalyzedDocument, found: readonly Diagnostic[]) {
  return (
    SUMMARY_KEYS.every((key) => report[key] === object[key]) &&
    report.problems.length === found.length &&
    report.problems.every((one, index) => isSameProblem(one, found[index], object.range.start))
  );
}

/**
 * One report for each of the analysis's documents, in its order. An earlier one that still holds is
 * used again, so a keystroke builds and sends only one.
 */
export function reportOn(
  { files }: Workspace,
  analysis: Analysis,
  earlier: readonly ObjectReport[] = [],
): ObjectReport[] {
  const byName = new Map(files.map((file) => [file.name, file]));
  const found = groupBy(analysis.diagnostics, ({ document }) => document);

  return analysis.documents.map((object, index) => {
    const { file, range, item, apiVersion, kind, name, namespace, verdict } = object;
    const source = byName.get(file);
    const ref = { file, document: source ? documentAt(source, range.start) : 0, item };
    const diagnostics = found.get(index) ?? [];
    const last = earlier[index];
    if (last && sameRef(last.ref, ref) && describes(last, object, diagnostics)) return last;
    const problems = diagnostics.map((diagnostic) => toProblem(diagnostic, range.start));
    return { ref, apiVersion, kind, name, namespace, verdict, problems };
  });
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
