import { countWhile } from '../../core/base/collections.ts';
import type { Source } from '../../core/base/finding.ts';
import { memoByObject } from '../../core/base/memo.ts';
import { shift, type Range } from '../../core/base/text.ts';
import type { SourceFile } from '../../core/pipeline/analysis.ts';
import { documentsOf } from '../../persist/documents.ts';
import { fileNamed, sameRef, type ObjectRef } from '../../persist/workspace.ts';
import { useAnalysis } from '../../state/analysis.ts';
import { TONE_LABELS } from '../../ui/SourceIcon.tsx';
import { isFromServer, type Problem, type Reports } from '../../worker/report.ts';
import type { Binding } from './binding.ts';
import { monaco } from './monaco.ts';

/** In a file with more, those around the lines in view are marked. */
const MOST_MARKERS = 400;

interface PlacedProblem {
  ref: ObjectRef;
  problem: Problem;
  /** Counts from the start of the file. */
  range: Range;
}

let latest: { file: SourceFile; reports: Reports; placed: PlacedProblem[] } | undefined;

function placeIn(file: SourceFile, ref: ObjectRef, problems: readonly Problem[]): PlacedProblem[] {
  const start = documentsOf(file)[ref.document]?.start ?? 0;
  return problems.map((problem) => ({ ref, problem, range: shift(problem.range, start) }));
}

function place(file: SourceFile, reports: Reports): PlacedProblem[] {
  return (reports.get(file.name) ?? [])
    .flatMap(({ ref, problems }) => placeIn(file, ref, problems))
    .sort((a, b) => a.range.start - b.range.start);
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
const HAS_KEYS = !matchMedia('(pointer: coarse)').matches;

const decorate = memoByObject(({ source, message, field, reason, hint, fixes }: Problem) => {
  const cause = field ? `${field}: ${reason}` : reason;
  const cure = fixes?.length && HAS_KEYS ? ` · ${FIX_KEY} to fix` : '';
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

function markersFor(problems: readonly PlacedProblem[], binding: Binding) {
  return problems.map(({ problem, range }) => ({
    range: binding.rangeOf(range),
    options: decorate(problem),
  }));
}

/** Keeps the findings marked in an editor. Until fresh ones arrive, Monaco moves them along with the edits. */
export class Markers {
  readonly #editor: monaco.editor.ICodeEditor;
  readonly #bindingOf: () => Binding | undefined;
  /** The server's findings in the selected document, which a first look replaces. */
  readonly #selected: monaco.editor.IEditorDecorationsCollection;
  readonly #others: monaco.editor.IEditorDecorationsCollection;
  #selection: ObjectRef | undefined;
  #areAllMarked = true;

  constructor(editor: monaco.editor.ICodeEditor, bindingOf: () => Binding | undefined) {
    this.#editor = editor;
    this.#bindingOf = bindingOf;
    this.#selected = editor.createDecorationsCollection();
    this.#others = editor.createDecorationsCollection();
    editor.onDidScrollChange(({ scrollTopChanged }) => {
      if (scrollTopChanged && !this.#areAllMarked) queueMicrotask(() => this.showFindings());
    });
  }

  showFindings(): void {
    const binding = this.#bindingOf();
    const problems = binding && problemsIn(binding.file);
    if (!problems) return;
    const marked = this.#nearView(problems, binding);
    this.#areAllMarked = marked.length === problems.length;
    this.#selection = useAnalysis.getState().selected?.ref;
    const isSelected = ({ ref, problem }: PlacedProblem) =>
      ref.document === this.#selection?.document && isFromServer(problem);
    this.#selected.set(markersFor(marked.filter(isSelected), binding));
    const others = marked.filter((one) => !isSelected(one));
    this.#others.set(markersFor(others, binding));
  }

  showFirstLook(ref: ObjectRef, problems: readonly Problem[]): void {
    const binding = this.#bindingOf();
    if (!binding || !sameRef(ref, this.#selection)) return;
    this.#selected.set(markersFor(placeIn(binding.file, ref, problems), binding));
  }

  #nearView(problems: readonly PlacedProblem[], binding: Binding): PlacedProblem[] {
    const lineNumber = this.#editor.getVisibleRanges()[0]?.startLineNumber ?? 1;
    const top = binding.offsetAt({ lineNumber, column: 1 });
    const above = countWhile(problems, ({ range }) => range.start < top);
    const first = Math.max(0, Math.min(above - MOST_MARKERS / 4, problems.length - MOST_MARKERS));
    return problems.slice(first, first + MOST_MARKERS);
  }
}
