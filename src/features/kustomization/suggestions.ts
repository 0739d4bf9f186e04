import { namesInKustomization } from '../../core/language/kustomization-names.ts';
import { declarationOf } from '../../core/render/object.ts';
import { folderOf } from '../../core/render/paths.ts';
import type { AnyField } from '../../forms/binding/field-ref.ts';
import { useForm } from '../../forms/binding/store.ts';
import { useWorkspace } from '../../state/store.ts';

/** That of the kustomization in the form. */
export function selectedFolder(): string {
  const { selection } = useWorkspace.getState();
  return selection ? folderOf(declarationOf(selection.object).file) : '';
}

export const namesFor =
  ({ path }: AnyField) =>
  () => {
    const here = { files: useWorkspace.getState().workspace.files, folder: selectedFolder() };
    return namesInKustomization(here, useForm.getState().written, path);
  };
