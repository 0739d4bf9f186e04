import { groupBy } from '../core/base/collections.ts';
import { type Diagnostic, shiftFixes } from '../core/base/finding.ts';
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
import { shift } from '../core/base/text.ts';
import type { AnalyzedTarget } from '../core/pipeline/analysis.ts';
import type { Inspection } from '../core/pipeline/findings/diagnostics.ts';
import { documentAt, documentsOf } from '../core/render/documents.ts';
import { podTemplatePath } from '../core/schema/pod-template.ts';
import { fileNamed, type Workspace } from '../persist/workspace.ts';
import {
  type ReportedProblem,
  type ObjectReport,
  type TargetReport,
  SUMMARY_KEYS,
} from './report.ts';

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

const PLAIN_KEYS = ['message', 'source', 'reason', 'field', 'hint', 'refusesPods', 'file'] as const;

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
    const { id, target, file, apiVersion, kind, name, namespace, verdict, podsRefused } = object;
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
      uncheckedAs: object.uncheckedAs,
      podsRefused,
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
