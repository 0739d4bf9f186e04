import { classify } from '../../core/files/classify.ts';
import { inlinePatchAt } from '../../core/language/inline-patch.ts';
import { placeOf } from '../../core/language/place.ts';
import { documentAt, documentsOf } from '../../core/render/documents.ts';
import { useAnalysis } from '../../state/analysis.ts';
import { roleLabel } from '../../state/objects.ts';
import { useWorkspace } from '../../state/store.ts';
import type { Binding } from './binding.ts';
import type { monaco } from './monaco.ts';

/**
 * The place at a position, and where its document starts. `kustomize` says which file of a
 * kustomization that is. Absent in other files that are neither manifests nor a chart's values.
 */
export function placeAtPosition(binding: Binding, position: monaco.IPosition) {
  const { file } = binding;
  const { workspace } = useWorkspace.getState();
  const { role, folder = '' } = classify(workspace.files).get(file.name) ?? {};
  const isKustomize = role === 'kustomization' || role === 'patch';
  const isValues =
    role === 'values' ||
    useAnalysis.getState().targets.some(({ target }) => target.values?.includes(file.name));
  const settings = role === 'settings' ? { name: file.name, files: workspace.files } : undefined;
  if (!isKustomize && !isValues && !settings && roleLabel(workspace, file.name)) return undefined;
  const offset = binding.offsetAt(position);
  const inline = role === 'kustomization' ? inlinePatchAt(file.text, offset) : undefined;
  const { start = 0, end } = inline ?? documentsOf(file)[documentAt(file, offset)] ?? {};
  const place = placeOf(file.text.slice(start, end), offset - start);
  const isPatch = role === 'patch' || inline !== undefined;
  const kustomize = isKustomize ? { files: workspace.files, folder, isPatch } : undefined;
  return place && { place, start, kustomize, settings, isValues };
}
