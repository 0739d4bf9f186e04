import { groupBy } from '../core/base/collections.ts';
import { type Diagnostic, type Finding, type Fix, shiftFixes } from '../core/base/finding.ts';
import {
  deepEqual,
  itemsAt,
  type JsonObject,
  mapOf,
  stringAt,
  stringOf,
  valueAt,
} from '../core/base/json.ts';
import { memoByObject } from '../core/base/memo.ts';
import { shift, type Range } from '../core/base/text.ts';
import type { AnalyzedDocument, AnalyzedTarget } from '../core/pipeline/analysis.ts';
import type { Inspection } from '../core/pipeline/diagnostics.ts';
import { documentAt, documentsOf } from '../core/render/documents.ts';
import type { ObjectId } from '../core/render/object.ts';
import { podTemplatePath } from '../core/schema/pod-template.ts';
import { changesList, diffList, spliceList, type ListSplice } from '../persist/patch.ts';
import { fileNamed, type Workspace } from '../persist/workspace.ts';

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

const SUMMARY_KEYS = [
  'id',
  'target',
  'file',
  'apiVersion',
  'kind',
  'name',
  'namespace',
  'verdict',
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

/** The reports on the objects that each file declares, by its name. */
export type Reports = ReadonlyMap<string, readonly ObjectReport[]>;

export type ReportChanges = Map<string, ListSplice<ObjectReport>>;

export function safeFixOf({ fixes }: Pick<Finding, 'fixes'>): Fix | undefined {
  return fixes?.find(({ safe }) => safe);
}

const searchTermsOf = memoByObject((object: JsonObject) => {
  const path = podTemplatePath(object);
  const pod = path && valueAt(object, path);
  const images = ['containers', 'initContainers']
    .flatMap((key) => itemsAt(pod, ['spec', key]))
    .flatMap((container) => stringAt(container, ['image']) ?? []);
  const labels = [object, pod]
    .flatMap((one) => Object.entries(mapOf(valueAt(one, ['metadata', 'labels']))))
    .map(([key, value]) => `${key}=${stringOf(value)}`);
  return { images: images.join(' '), labels: [...new Set(labels)].join(' ') };
});

const PLAIN_KEYS = ['message', 'source', 'reason', 'field', 'hint', 'file'] as const;

/** An earlier report that still holds is used again, so a keystroke builds and sends only one. */
export function reportOn(
  workspace: Workspace,
  { documents, diagnostics, targets, repeats }: Inspection,
  earlier: readonly ObjectReport[] = [],
) {
  function documentOf({ file: name, range }: Diagnostic) {
    const file = fileNamed(workspace, name);
    const index = file ? documentAt(file, range.start) : 0;
    return { index, start: (file && documentsOf(file)[index]?.start) ?? 0 };
  }

  function toProblem(diagnostic: Diagnostic): ReportedProblem {
    const { also: _also, target: _target, document, range, fixes, ...finding } = diagnostic;
    const { index, start } = documentOf(diagnostic);
    return {
      ...finding,
      document: index,
      range: shift(range, -start),
      fixes: shiftFixes(fixes, -start),
      object: documents[document]?.id,
      isRepeat: repeats.has(diagnostic),
    };
  }

  function isSame(problem: ReportedProblem, diagnostic: Diagnostic | undefined) {
    if (!diagnostic || !PLAIN_KEYS.every((key) => problem[key] === diagnostic[key])) return false;
    const { index, start } = documentOf(diagnostic);
    return (
      problem.document === index &&
      problem.range.start === diagnostic.range.start - start &&
      problem.range.end === diagnostic.range.end - start &&
      problem.isRepeat === repeats.has(diagnostic) &&
      deepEqual(problem.targets, diagnostic.targets) &&
      deepEqual(problem.path, diagnostic.path) &&
      deepEqual(problem.fixes, shiftFixes(diagnostic.fixes, -start))
    );
  }

  const found = groupBy(diagnostics, ({ document, target }) => target ?? document);
  const objects = documents.map((object, index): ObjectReport => {
    const [own = [], last] = [found.get(index), earlier[index]];
    const { images, labels } = searchTermsOf(object.written ?? {});
    const holds =
      last?.problems.length === own.length &&
      last.images === images &&
      last.labels === labels &&
      SUMMARY_KEYS.every((key) => last[key] === object[key]) &&
      last.problems.every((problem, at) => isSame(problem, own[at]));
    if (holds) return last;
    const { id, target, file, apiVersion, kind, name, namespace, verdict } = object;
    const problems = own.map(toProblem);
    return {
      id,
      target,
      file,
      apiVersion,
      kind,
      name,
      namespace,
      verdict,
      problems,
      images,
      labels,
    };
  });
  const withProblems = (one: AnalyzedTarget): TargetReport => ({
    ...one,
    problems: found.get(one.target.id)?.map(toProblem) ?? [],
  });
  return { objects, targets: targets.map(withProblems) };
}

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
