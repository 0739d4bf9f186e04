import { countWhile } from '../../core/base/collections.ts';
import type { Source } from '../../core/base/finding.ts';
import { memoByObject } from '../../core/base/memo.ts';
import { shift, type Range } from '../../core/base/text.ts';
import { someOf } from '../../core/base/wording.ts';
import type { SourceFile } from '../../core/pipeline/analysis.ts';
import { documentsOf } from '../../core/render/documents.ts';
import { fileNamed } from '../../persist/workspace.ts';
import { allProblems, useAnalysis, useAnswer } from '../../state/analysis.ts';
import { nameOfTarget } from '../../state/targets.ts';
import { TONE_LABELS } from '../../ui/feedback/SourceIcon.tsx';
import type { ReportedProblem } from '../../worker/report.ts';
import type { Binding } from './binding.ts';
import { monaco } from './monaco.ts';

/** In a file with more, those around the lines in view are marked. */
const MOST_MARKERS = 400;

interface MarkedProblem {
  problem: ReportedProblem;
  /** Counts from the start of the file. */
  range: Range;
}

// Markers ask at each step of scrolling, and quick fixes at each move of the cursor.
const placing = memoByObject((problems: readonly ReportedProblem[]) =>
  memoByObject((file: SourceFile): MarkedProblem[] =>
    problems
      .filter((problem) => problem.file === file.name)
      .map((problem) => {
        const start = documentsOf(file)[problem.document]?.start ?? 0;
        return { problem, range: shift(problem.range, start) };
      })
      .sort((a, b) => a.range.start - b.range.start),
  ),
);

/** In the order of the text. Absent while the findings are about an earlier text. */
export function problemsIn(
  file: SourceFile,
  analysis = useAnalysis.getState(),
): readonly MarkedProblem[] | undefined {
  if (fileNamed(analysis.workspace, file.name) !== file) return undefined;
  return placing(allProblems(analysis))(file);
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
const HAS_KEYS = !matchMedia('(pointer: coarse)').matches;

const decorate = memoByObject(
  ({ source, message, field, reason, hint, refusesPods, fixes, targets }: ReportedProblem) => {
    const cause =
      (field ? `${field}: ${reason}` : reason) +
      (targets ? ` · in ${someOf(targets.map(nameOfTarget))}` : '');
    const cure = fixes?.length && HAS_KEYS ? ` · ${FIX_KEY} to fix` : '';
    const value = `**${TONE_LABELS[source]}** ${escapeMarkdown(message)}\n\n*${escapeMarkdown(cause + cure)}*`;
    const tone = refusesPods ? 'error' : source;
    const color = hint ? undefined : RULER_COLORS[tone];
    return {
      className: `finding finding-${hint ? 'hint' : tone}`,
      glyphMarginClassName: hint ? undefined : `finding-glyph finding-glyph-${tone}`,
      hoverMessage: { value },
      glyphMarginHoverMessage: { value },
      overviewRuler: color
        ? { color: { id: color }, position: monaco.editor.OverviewRulerLane.Right }
        : undefined,
      showIfCollapsed: true,
      stickiness: monaco.editor.TrackedRangeStickiness.NeverGrowsWhenTypingAtEdges,
    } satisfies monaco.editor.IModelDecorationOptions;
  },
);

function markersFor(problems: readonly MarkedProblem[], binding: Binding) {
  return problems.map(({ problem, range }) => ({
    range: binding.rangeOf(range),
    options: decorate(problem),
  }));
}

/** Keeps the findings marked in an editor. Until fresh ones arrive, Monaco moves them along with the edits. */
export class Markers {
  readonly #editor: monaco.editor.ICodeEditor;
  readonly #bindingOf: () => Binding | undefined;
  readonly #marks: monaco.editor.IEditorDecorationsCollection;
  #areAllMarked = true;

  constructor(editor: monaco.editor.ICodeEditor, bindingOf: () => Binding | undefined) {
    this.#editor = editor;
    this.#bindingOf = bindingOf;
    this.#marks = editor.createDecorationsCollection();
    editor.onDidScrollChange(({ scrollTopChanged }) => {
      if (scrollTopChanged && !this.#areAllMarked) queueMicrotask(() => this.showFindings());
    });
  }

  showFindings(): void {
    const binding = this.#bindingOf();
    const problems = binding && problemsIn(binding.file, useAnswer.getState());
    if (!problems) return;
    const marked = this.#nearView(problems, binding);
    this.#areAllMarked = marked.length === problems.length;
    this.#marks.set(markersFor(marked, binding));
  }

  #nearView(problems: readonly MarkedProblem[], binding: Binding): MarkedProblem[] {
    const lineNumber = this.#editor.getVisibleRanges()[0]?.startLineNumber ?? 1;
    const top = binding.offsetAt({ lineNumber, column: 1 });
    const above = countWhile(problems, ({ range }) => range.start < top);
    const first = Math.max(0, Math.min(above - MOST_MARKERS / 4, problems.length - MOST_MARKERS));
    return problems.slice(first, first + MOST_MARKERS);
  }
}
