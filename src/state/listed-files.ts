import { listResource, moveFiles } from '../core/kustomize/compose/listing.ts';
import { kustomizationsOf } from '../core/kustomize/compose/settings-file.ts';
import { declarationOf, objectId, wholeFileId } from '../core/render/object.ts';
import { joinPath } from '../core/render/paths.ts';
import type { SourceFile } from '../core/render/tree.ts';
import { freeFileName } from '../persist/file-names.ts';
import { type Selection, selectionOf, withFileRenamed } from '../persist/workspace.ts';
import { commit, currentTarget, useWorkspace } from './store.ts';
import { targetNamed } from './targets.ts';

function currentOverlay(files: readonly SourceFile[]) {
  const target = targetNamed(currentTarget())?.target;
  const file = target?.renderer === 'kustomize' && kustomizationsOf(files).get(target.folder);
  return file ? { ...target, file: file.name } : undefined;
}

/** Adds an empty file to the current overlay's `resources`. False if no overlay is being looked at. */
export function addListedFile(wanted: string): boolean {
  const { workspace } = useWorkspace.getState();
  const overlay = currentOverlay(workspace.files);
  if (!overlay) return false;
  const taken = new Set(workspace.files.map(({ name }) => name));
  const name = freeFileName(joinPath(overlay.folder, wanted), taken);
  const files = listResource([...workspace.files, { name, text: '' }], name);
  const selection = selectionOf(objectId(overlay.id, { file: name, document: 0, item: 0 }));
  commit({ ...workspace, files }, { origin: 'files', selection });
  return true;
}

/** Renames or deletes a file. The overlay stays in view, even if the selected object goes. */
export function moveListedFile(from: string, to: string | undefined, renamed?: Selection): boolean {
  const { workspace, selection: before } = useWorkspace.getState();
  const files = moveFiles(workspace.files, new Map([[from, to]]));
  const overlay = currentOverlay(files);
  const isLost = before && declarationOf(before.object).file === from;
  const selection =
    renamed ?? (isLost && overlay ? selectionOf(wholeFileId(overlay.id, overlay.file)) : undefined);
  const settings = withFileRenamed(workspace.settings, from, to);
  return commit({ files, settings }, { origin: 'files', selection });
}
