// Only a workspace with overlays or charts loads this.
import { smallest } from '../core/base/collections.ts';
import { isError } from '../core/base/finding.ts';
import { declarationOf, PLAIN } from '../core/render/object.ts';
import { joinPath, openedFolder } from '../core/render/paths.ts';
import type { Target } from '../core/render/renderer.ts';
import { remoteness } from '../core/targets/first-shown.ts';
import { fileNamed } from '../persist/workspace.ts';
import type { TargetReport } from '../worker/report.ts';
import { refreshAnalysis, reportsByTarget, useAnalysis } from './analysis.ts';
import type { View } from './layout.ts';
import { firstWorkload, objectToShow, project, selectionAt } from './project.ts';
import { reveal } from './reveal.ts';
import { changeSettings, currentTarget, select, selectedDocument, useWorkspace } from './store.ts';

/** A file, folder or target as the user knows it from within the folder that they opened. */
export function shortPath(path: string): string {
  const folder = openedFolder(useWorkspace.getState().workspace.files);
  return path.startsWith(folder) ? path.slice(folder.length) : path;
}

export const nameOfTarget = (id: string) =>
  id === PLAIN.id ? 'Plain files' : id === '.' ? 'Top folder' : shortPath(id);

export const targetNamed = (id: string, { targets } = useAnalysis.getState()) =>
  targets.find(({ target }) => target.id === id);

/** Absent for the plain files. */
export function useCurrentTarget(): TargetReport | undefined {
  const id = useWorkspace(currentTarget);
  return useAnalysis((analysis) => targetNamed(id, analysis));
}

/** Where a person starts on a target: a chart's values, or what stops it from building. */
function startingFile({ target, problems }: TargetReport): string | undefined {
  const values = target.values?.at(-1) ?? joinPath(target.folder, 'values.yaml');
  const hasValues =
    target.renderer === 'helm' && fileNamed(useAnalysis.getState().workspace, values);
  return problems.find(isError)?.file ?? (hasValues ? values : undefined);
}

/** Makes a target the current one. The object and the file stay, where it has them. */
export function showTarget(id: string, from?: View): void {
  const { workspace, selection } = useWorkspace.getState();
  if (!selection) return;
  const report = targetNamed(id);
  const own = [...(report?.reads ?? [])].find((name) => fileNamed(workspace, name));
  const object = objectToShow(id, own ?? selection.file);
  const isDeclaration = selection.file === declarationOf(selection.object).file;
  const isAlike = !isDeclaration || selection.file === declarationOf(object).file;
  if (report?.reads.has(selection.file) && isAlike) return select({ ...selection, object });
  // From a patch, the way leads to this target's own.
  reveal(
    { id: object, file: report && startingFile(report), path: isDeclaration ? undefined : [] },
    from,
  );
}

/** Checks and shows a target that the files do not define by themselves. One replaces its namesake. */
export async function addTarget(target: Target): Promise<void> {
  changeSettings({ targets: [...chosenExcept(target.id), target] });
  await refreshAnalysis();
  if (targetNamed(target.id)) showTarget(target.id);
}

export function removeTarget(id: string): void {
  const others = chosenExcept(id);
  changeSettings({ targets: others.length > 0 ? others : undefined });
}

const chosenExcept = (id: string) =>
  useWorkspace.getState().workspace.settings.targets?.filter((one) => one.id !== id) ?? [];

function remotenessOf({ target, build }: TargetReport): number {
  const { workspace, reports } = useAnalysis.getState();
  const objects = reportsByTarget(reports).get(target.id) ?? [];
  return remoteness(target, workspace.files, objects, build === 'failed');
}

/** Files are selected before it is known which targets they belong to, and targets come and go. */
export function settleTarget(earlier: readonly TargetReport[]): void {
  const { workspace, selection, change } = useWorkspace.getState();
  const { workspace: analyzed, targets } = useAnalysis.getState();
  const file = fileNamed(workspace, selection?.file);
  if (!selection || !file || analyzed !== workspace) return;
  const current = currentTarget();
  const known = new Set(earlier.map(({ target }) => target.id));
  const added = targets.filter(({ target }) => !known.has(target.id));
  if (added.length > 0 || targets.length < earlier.length)
    project.keepOnly(
      workspace.files,
      targets.map(({ target }) => target),
    );

  const isJustOpened = change.origin === 'files' && change.selection === selection;
  const first = isJustOpened && current === PLAIN.id && smallest(added, remotenessOf);
  if (first) {
    const id = firstWorkload(first.target.id) ?? objectToShow(first.target.id, file.name);
    return reveal({ id, file: startingFile(first) });
  }
  const isThere =
    current === PLAIN.id
      ? !targets.some(({ reads }) => reads.has(file.name))
      : targetNamed(current);
  if (isThere) return;
  const next = selectionAt(file, selectedDocument()?.start ?? 0);
  const isLost = declarationOf(next.object).target === current;
  select(isLost ? { file: file.name, object: objectToShow(PLAIN.id, file.name) } : next);
}
