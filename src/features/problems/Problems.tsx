import { CircleCheck, CircleHelp, WandSparkles } from 'lucide-react';
import { memo } from 'react';
import { safeFixOf } from '../../core/base/finding.ts';
import { countWhile } from '../../core/base/collections.ts';
import { formatPath, type Path } from '../../core/base/path.ts';
import { count, grouped } from '../../core/base/wording.ts';
import { EMPTY_WORKSPACE } from '../../persist/workspace.ts';
import { reportFor, useAnalysis, useHasTargets, useIsBehind } from '../../state/analysis.ts';
import { applySafeFixes } from '../../state/fix-all.ts';
import { notifyError } from '../../state/notices.ts';
import { inTarget } from '../../state/project.ts';
import { revealAuthor, revealProblem, targetOf } from '../../state/reveal.ts';
import { useWorkspace } from '../../state/store.ts';
import { Badge } from '../../ui/feedback/Badge.tsx';
import { Button } from '../../ui/controls/Button.tsx';
import { useCursor } from '../../ui/lists/cursor.ts';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';
import { lazy } from '../../ui/lazy.tsx';
import { RowList } from '../../ui/lists/RowList.tsx';
import { SourceIcon } from '../../ui/feedback/SourceIcon.tsx';
import styles from './Problems.module.css';
import { foldedRows, type ProblemRow, problemRows, useListedProblems } from './rows.ts';
import { SilencedMenu, SilenceMenu } from './Silence.tsx';

// It brings the code that edits YAML, which the first verdict does not need.
const FixButtons = lazy(() => import('./FixButtons.tsx'));
const Whereabouts = lazy(() => import('./Whereabouts.tsx'));
const Scope = lazy(() => import('./Scope.tsx'));

/** The end of a path tells the most, and the row's tooltip has all of it. */
const SHOWN_KEYS = 3;

function endOf(path: Path): string {
  let from = Math.max(0, path.length - SHOWN_KEYS);
  if (typeof path[from] === 'number') from--;
  return (from > 0 ? '…' : '') + formatPath(path.slice(from));
}

export function Problems() {
  const rows = foldedRows(useListedProblems());
  const [current, moveTo] = useCursor(rows.length);
  return (
    <section aria-label="Problems" className={styles.problems}>
      {rows.length === 0 ? (
        <NoProblems />
      ) : (
        <RowList rows={rows} current={current} onMove={(_row, index) => moveTo(index)}>
          {(row, index) => <Row {...row} isCurrent={index === current} />}
        </RowList>
      )}
    </section>
  );
}

function NoProblems() {
  const isChecked = useAnalysis((state) => !state.failure && state.workspace !== EMPTY_WORKSPACE);
  const hasOthers = useAnalysis((state) => problemRows(state).length > 0);
  const isBehind = useIsBehind();
  if (!isChecked || isBehind) return <EmptyState icon={CircleHelp} title="Not checked yet" />;
  return (
    <EmptyState icon={CircleCheck} title={hasOthers ? 'No problems in this target' : 'No problems'}>
      Whatever the API server would reject or warn about shows here as you type.
    </EmptyState>
  );
}

const Row = memo(function Row(props: ProblemRow & { isCurrent: boolean }) {
  const { problem, others, isCurrent } = props;
  const { source, message, path, field, reason, fixes, hint, by, file, targets } = problem;
  const id = useWorkspace(
    (state) => problem.object && inTarget(targetOf(problem, state), problem.object),
  );
  const report = useAnalysis(
    ({ reports }) => reportFor(reports, id) ?? reportFor(reports, problem.object),
  );
  const hasTargets = useHasTargets();
  const object = `${report?.kind ?? ''} ${report?.name ?? ''}`.trim() || file;
  const own = path.length > 0 ? `${object} › ${endOf(path)}` : object;
  const where = others > 0 ? `${object} and ${count(others, 'other')}` : own;
  return (
    <div className={styles.row} data-hint={hint}>
      <button
        type="button"
        data-row
        tabIndex={isCurrent ? 0 : -1}
        title={field ? `${field}: ${reason}` : reason}
        className={styles.finding}
        onClick={() => revealProblem(problem, 'problems')}
      >
        <SourceIcon source={source} refusesPods={problem.refusesPods} />
        <span>
          {message}
          {(report || !hasTargets) && <small>{where}</small>}
          {hasTargets && <Whereabouts file={file} targets={targets} />}
        </span>
      </button>
      {by?.place && (
        <div className={styles.fixes}>
          <Button size="small" onClick={() => revealAuthor(by, 'problems')}>
            <span className="truncate">Go to {by.type === 'policy' ? 'the rule' : by.label}</span>
          </Button>
        </div>
      )}
      {fixes && fixes.length > 0 && <FixButtons problem={problem} fixes={fixes} />}
      {source === 'advice' && (
        <div className={styles.silence}>
          <SilenceMenu report={report} reason={reason} />
        </div>
      )}
    </div>
  );
});

/** A tab's label, with the number of problems in the tone of the gravest. Hints do not count. */
export function ProblemsLabel({ title = 'Problems' }) {
  const total = useAnalysis((state) =>
    countWhile(foldedRows(problemRows(state)), ({ problem }) => !problem.hint),
  );
  const tone = useAnalysis((state) => {
    const [gravest] = problemRows(state);
    return gravest?.refusesPods ? 'error' : gravest?.source;
  });
  return (
    <>
      {title}
      {total > 0 && <Badge tone={tone}>{grouped(total)}</Badge>}
    </>
  );
}

export function ProblemsTools() {
  const hasTargets = useHasTargets();
  return (
    <>
      {hasTargets && <Scope />}
      <SilencedMenu />
      <FixAllButton />
    </>
  );
}

function FixAllButton() {
  const fixable = useAnalysis((state) => problemRows(state).filter(safeFixOf).length);
  if (fixable === 0) return null;
  return (
    <Button
      variant="ghost"
      size="small"
      icon={WandSparkles}
      onClick={() => void applySafeFixes().catch(notifyError)}
    >
      Fix all safe ({grouped(fixable)})
    </Button>
  );
}
