import { placeOf } from '../../core/language/place.ts';
import { documentAt, documentsOf } from '../../core/render/documents.ts';
import { roleLabel } from '../../state/objects.ts';
import { useWorkspace } from '../../state/store.ts';
import type { Binding } from './binding.ts';
import type { monaco } from './monaco.ts';

/** The place at a position, and where its document starts. Absent in a file that is no manifest. */
export function placeAtPosition(binding: Binding, position: monaco.IPosition) {
  const { file } = binding;
  if (roleLabel(useWorkspace.getState().workspace, file.name)) return undefined;
  const offset = binding.offsetAt(position);
  const { start = 0, end } = documentsOf(file)[documentAt(file, offset)] ?? {};
  const place = placeOf(file.text.slice(start, end), offset - start);
  return place && { place, start };
}
