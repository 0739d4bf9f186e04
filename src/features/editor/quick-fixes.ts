import { safeFixOf, type Fix } from '../../core/base/finding.ts';
import { grouped } from '../../core/base/wording.ts';
import { allProblems, refreshAnalysis, useAnalysis } from '../../state/analysis.ts';
import { applyFix } from '../../state/edit.ts';
import { applySafeFixes } from '../../state/fix-all.ts';
import { notifyError } from '../../state/notices.ts';
import type { ReportedProblem } from '../../worker/report.ts';
import type { Binding } from './binding.ts';
import { problemsIn } from './markers.ts';
import { monaco } from './monaco.ts';

const [APPLY_FIX, FIX_ALL] = ['manifest.applyFix', 'manifest.fixAll'];
/** A selection can cover thousands of findings. */
const MOST_FIXES = 30;

export const fixAll = () => applySafeFixes().catch(notifyError);

/** Fixes go through the workspace, as in Problems, so they share its undo and its care for aliases. */
export function registerFixCommands(): monaco.IDisposable[] {
  return [
    monaco.editor.registerCommand(APPLY_FIX, (_, problem: ReportedProblem, fix: Fix) => {
      applyFix(problem, fix);
    }),
    monaco.editor.registerCommand(FIX_ALL, () => void fixAll()),
  ];
}

function action(title: string, id: string, ...inputs: unknown[]): monaco.languages.CodeAction {
  return { title, kind: 'quickfix', command: { id, title, arguments: inputs } };
}

/** The fixes for the findings on the selected lines. */
export function quickFixesFor(binding: Binding): monaco.languages.CodeActionProvider {
  return {
    async provideCodeActions(model, { startLineNumber, endLineNumber }) {
      if (model !== binding.model) return undefined;
      const start = binding.offsetAt({ lineNumber: startLineNumber, column: 1 });
      const end = binding.offsetAt({ lineNumber: endLineNumber, column: Number.MAX_SAFE_INTEGER });
      if (!problemsIn(binding.file)) await refreshAnalysis();
      const actions = (problemsIn(binding.file) ?? [])
        .filter(({ range }) => range.start <= end && range.end >= start)
        .flatMap(({ problem }) => problem.fixes?.map((fix) => ({ problem, fix })) ?? [])
        .slice(0, MOST_FIXES)
        .map(({ problem, fix }) => ({
          ...action(fix.title, APPLY_FIX, problem, fix),
          isPreferred: fix.safe,
        }));
      const safe =
        actions.length > 0 ? allProblems(useAnalysis.getState()).filter(safeFixOf).length : 0;
      const all = safe > 1 ? [action(`Fix all safe (${grouped(safe)})`, FIX_ALL)] : [];
      return { actions: [...actions, ...all], dispose() {} };
    },
  };
}
