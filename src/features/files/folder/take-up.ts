import { checkLimits } from '../../../persist/limits.ts';
import { type Replacements, withReplaced } from '../../../persist/original.ts';
import { applyPatch, changesList, diffWorkspace } from '../../../persist/patch.ts';
import { withIgnored, type Workspace } from '../../../persist/workspace.ts';
import { type UndoStep, useWorkspace, within } from '../../../state/store.ts';

/** The steps that lead away from `from`, as they would be had `change` always held. */
function rebased(
  steps: readonly UndoStep[],
  from: Workspace,
  change: (workspace: Workspace) => Workspace,
  agreed: Replacements,
): UndoStep[] {
  const kept: UndoStep[] = [];
  let [plain, changed] = [from, change(from)];
  for (const step of steps.toReversed()) {
    const next = applyPatch(plain, step.patch);
    const settings = next.settings === plain.settings ? changed.settings : undefined;
    const { files, settings: own } = change(next);
    const nextChanged = { files, settings: settings ?? own };
    const patch = diffWorkspace(changed, nextChanged);
    const originals =
      step.originals && new Map([...step.originals].filter(([name]) => !agreed.has(name)));
    if (changesList(patch.files) || patch.rest || originals?.size)
      kept.push({ ...step, patch, originals });
    [plain, changed] = [next, nextChanged];
  }
  return kept.reverse();
}

/**
 * Brings in what changed on disk. That is no step, and no earlier step touches those files any more:
 * undo would otherwise bring back older text, and the next save would write it over the newer.
 */
export function takeUp(
  arrived: Replacements,
  agreed: Replacements,
  ignored: readonly string[],
): void {
  const { workspace: before, original, selection, undoSteps, redoSteps } = useWorkspace.getState();
  const change = ({ files, settings }: Workspace): Workspace => ({
    files: withReplaced(files, arrived),
    settings: withIgnored(settings, ignored),
  });
  const workspace = change(before);
  checkLimits(workspace, before);
  useWorkspace.setState({
    workspace,
    original: { ...original, files: withReplaced(original?.files ?? [], agreed) },
    change: { origin: 'files' },
    selection: within(workspace, selection),
    undoSteps: rebased(undoSteps, before, change, agreed),
    redoSteps: rebased(redoSteps, before, change, agreed),
  });
}
