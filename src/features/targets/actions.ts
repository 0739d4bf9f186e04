import { count } from '../../core/base/wording.ts';
import { classify } from '../../core/files/classify.ts';
import { PLAIN } from '../../core/render/object.ts';
import { possibleTargets } from '../../core/targets/find.ts';
import { reportsByTarget, useAnalysis } from '../../state/analysis.ts';
import { openDialog } from '../../state/dialogs.ts';
import { currentTarget, useWorkspace } from '../../state/store.ts';
import {
  addTarget,
  nameOfTarget,
  removeTarget,
  showTarget,
  targetNamed,
} from '../../state/targets.ts';
import type { Action } from '../../ui/controls/action.ts';
import { toneOfTarget } from '../../ui/feedback/tones.ts';
import type { TargetReport } from '../../worker/report.ts';

const BUILD_NOTES = { whole: undefined, partial: 'not rendered whole', failed: 'would not build' };

function describe(report: TargetReport | undefined, objects: number): string {
  const { renderer, definedBy } = report?.target ?? PLAIN;
  const kind = definedBy?.kind ?? (renderer === 'helm' && 'chart');
  return [kind, count(objects, 'object'), report && BUILD_NOTES[report.build]]
    .filter(Boolean)
    .join(' · ');
}

/** Each target, and the plain files beside them. */
export function targetChoices(): Action[] {
  const { reports, targets } = useAnalysis.getState();
  const byTarget = reportsByTarget(reports);
  const plain = targets.length > 0 && byTarget.has(PLAIN.id) ? [undefined] : [];
  const sorted = targets.toSorted((a, b) => a.target.id.localeCompare(b.target.id));
  return [...sorted, ...plain].map((report) => {
    const { id } = report?.target ?? PLAIN;
    const objects = byTarget.get(id);
    return {
      label: nameOfTarget(id),
      description: describe(report, objects?.length ?? 0),
      tone: toneOfTarget(report, objects),
      run: () => showTarget(id),
    };
  });
}

/** The bases and components, which are checked only within what includes them. */
const included = () =>
  possibleTargets(classify(useWorkspace.getState().workspace.files)).flatMap(({ target, isRoot }) =>
    isRoot ? [] : target,
  );

export function otherKustomizations(): Action[] {
  return included()
    .filter(({ id }) => !targetNamed(id))
    .map((target) => ({ label: nameOfTarget(target.id), run: () => addTarget(target) }));
}

const COMPARE_TARGETS: Action = {
  label: 'Compare targets…',
  description: 'Object by object',
  run: () => openDialog('compareTargets'),
};

export function targetCommands(): Action[] {
  const id = currentTarget();
  const isChosen = useWorkspace.getState().workspace.settings.targets?.some((one) => one.id === id);
  const drop = {
    label: 'Remove this target',
    description: `${id}; its files stay`,
    run: () => removeTarget(id),
  };
  return [
    ...(useAnalysis.getState().targets.length > 1 ? [COMPARE_TARGETS] : []),
    ...(isChosen ? [drop] : []),
  ];
}
