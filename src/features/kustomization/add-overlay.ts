import { messageOf } from '../../core/base/errors.ts';
import { isError } from '../../core/base/finding.ts';
import { dnsLabel } from '../../core/base/formats.ts';
import { quoted } from '../../core/base/wording.ts';
import { classify } from '../../core/files/classify.ts';
import {
  type BaseChoice,
  basesOf,
  newOverlay,
  type NewOverlay,
} from '../../core/kustomize/compose/new-overlay.ts';
import { treeOf } from '../../core/render/memory-tree.ts';
import { wholeFileId } from '../../core/render/object.ts';
import { folderOf } from '../../core/render/paths.ts';
import type { SourceFile } from '../../core/render/tree.ts';
import { findTargets } from '../../core/targets/find.ts';
import { renderFolder } from '../../core/targets/render-folder.ts';
import { fileNameFault } from '../../persist/file-names.ts';
import { selectionOf, type Workspace } from '../../persist/workspace.ts';
import { notify } from '../../state/notices.ts';
import { commit, undoIfLatest, useWorkspace } from '../../state/store.ts';

export interface OverlayRequest {
  on: BaseChoice;
  name: string;
  namespace: string;
}

export const nameFault = (name: string) =>
  /^(\w[\w.-]*)?$/.test(name) ? undefined : 'Use letters, digits, dots and hyphens, as in “prod”.';

export const namespaceFault = (namespace: string) => (namespace ? dnsLabel(namespace) : undefined);

/** What adding it would do, or why it cannot be done. */
export function planOverlay(
  files: readonly SourceFile[],
  request: OverlayRequest,
): NewOverlay | string {
  try {
    const plan = newOverlay(files, request.on, request.name, request.namespace || undefined);
    const [tree, folder] = [treeOf(files), folderOf(plan.file)];
    if (tree.list(folder)) return `There is already a folder named ${quoted(folder)}.`;
    const names = plan.files.map(({ name }) => name);
    const faults = names.flatMap((name, index) =>
      tree.read(name) && names.indexOf(name) === index
        ? []
        : (fileNameFault(name, names.toSpliced(index, 1)) ?? []),
    );
    return faults[0] ?? plan;
  } catch (error) {
    return messageOf(error);
  }
}

/** Adds it as one undo step, and shows its form. Gives the reason if it would not build. */
export async function addOverlay(workspace: Workspace, { files, file, base }: NewOverlay) {
  const folder = folderOf(file);
  const error = (await renderFolder(treeOf(files), folder)).faults.find(isError);
  if (error) return `kustomize would not build it, because of ${error.file}. ${error.message}`;
  if (useWorkspace.getState().workspace !== workspace) return undefined;
  const selection = selectionOf(wholeFileId(folder, file));
  // An environment that another is built on is no longer a target by itself, and must stay checked.
  const covered = findTargets(classify(workspace.files)).filter(
    (one) =>
      one.folder === base &&
      basesOf(files, base).length > 0 &&
      basesOf(files, folder).includes(base),
  );
  const { targets = [] } = workspace.settings;
  const settings =
    covered.length > 0
      ? { ...workspace.settings, targets: [...targets, ...covered] }
      : workspace.settings;
  if (commit({ files, settings }, { origin: 'files', selection }))
    notify({
      tone: 'success',
      message: `Added ${folder}.`,
      action: { label: 'Undo', run: undoIfLatest() },
    });
  return undefined;
}
