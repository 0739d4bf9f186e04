import { countWhile } from '../../core/base/collections.ts';
import type { Source } from '../../core/base/finding.ts';
import { memoByObject } from '../../core/base/memo.ts';
import { shift, type Range } from '../../core/base/text.ts';
import type { SourceFile } from '../../core/pipeline/analysis.ts';
import { documentsOf } from '../../persist/documents.ts';
import { fileNamed, type ObjectRef } from '../../persist/workspace.ts';
import { useAnalysis } from '../../state/analysis.ts';
import { TONE_LABELS } from '../../ui/SourceIcon.tsx';
import type { Problem, Reports } from '../../worker/report.ts';
import type { Binding } from './binding.ts';
import { monaco } from './monaco.ts';

/** In a file with more, those around the lines in view are marked. */
export const MOST_MARKERS = 400;

export interface PlacedProblem {
  ref: ObjectRef;
  problem: Problem;
  /** Counts from the start of the file. */
  range: Range;
}

let latest: { file: SourceFile; reports: Reports; placed: PlacedProblem[] } | undefined;

function place(file: SourceFile, reports: Reports): PlacedProblem[] {
  const documents = documentsOf(file);
  const placed: PlacedProblem[] = [];
  for (const { ref, problems } of reports.get(file.name) ?? []) {
    const start = documents[ref.document]?.start ?? 0;
    for (const problem of problems)
      placed.push({ ref, problem, range: shift(problem.range, start) });
  }
  return placed.sort((a, b) => a.range.start - b.range.start);
}

/** In the order of the text. Absent while the findings are about an earlier text. */
export function problemsIn(file: SourceFile): readonly PlacedProblem[] | undefined {
  const { workspace, reports } = useAnalysis.getState();
  if (fileNamed(workspace, file.name) !== file) return undefined;
  // Markers ask at each step of scrolling, and quick fixes at each move of the cursor.
  if (latest?.file !== file || latest.reports !== reports)
    latest = { file, reports, placed: place(file, reports) };
  return latest.placed;
}

/** Hovers are Markdown, in which a user's text must stay text. */
export function escapeMarkdown(text: string): string {
  return text.replaceAll(/[!-/:-@[-`{-~]/g, '\\$&').replaceAll(/\s+/g, ' ');
}

const RULER_COLORS: Partial<Record<Source, string>> = {
  error: 'editorError.foreground',
  warning: 'editorWarning.foreground',
  advice: 'editorInfo.foreground',
};

const FIX_KEY = navigator.userAgent.includes('Mac') ? '⌘.' : 'Ctrl+.';

const decorate = memoByObject(({ source, message, field, reason, hint, fixes }: Problem) => {
  const cause = field ? `${field}: ${reason}` : reason;
  const cure = fixes?.length ? ` · ${FIX_KEY} to fix` : '';
  const value = `**${TONE_LABELS[source]}** ${escapeMarkdown(message)}\n\n*${escapeMarkdown(cause + cure)}*`;
  const color = hint ? undefined : RULER_COLORS[source];
  return {
    className: `finding finding-${hint ? 'hint' : source}`,
    glyphMarginClassName: hint ? undefined : `finding-glyph finding-glyph-${source}`,
    hoverMessage: { value },
    glyphMarginHoverMessage: { value },
    overviewRuler: color
      ? { color: { id: color }, position: monaco.editor.OverviewRulerLane.Right }
      : undefined,
    showIfCollapsed: true,
    stickiness: monaco.editor.TrackedRangeStickiness.NeverGrowsWhenTypingAtEdges,
  } satisfies monaco.editor.IModelDecorationOptions;
});

export function markersFor(problems: readonly PlacedProblem[], binding: Binding, topLine: number) {
  const top = binding.offsetAt({ lineNumber: topLine, column: 1 });
  const above = countWhile(problems, ({ range }) => range.start < top);
  const first = Math.max(0, Math.min(above - MOST_MARKERS / 4, problems.length - MOST_MARKERS));
  return problems
    .slice(first, first + MOST_MARKERS)
    .map(({ problem, range }) => ({ range: binding.rangeOf(range), options: decorate(problem) }));
}
