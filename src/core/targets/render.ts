import { treeOf } from '../render/memory-tree.ts';
import type { SourceFile } from '../render/tree.ts';
import type { RenderOptions, RenderResult } from './render-folder.ts';

/** What the kustomization or chart in one folder of some files makes. The code loads on first use. */
export async function render(
  files: readonly SourceFile[],
  folder: string,
  options?: RenderOptions,
): Promise<RenderResult> {
  const { renderFolder } = await import('./render-folder.ts');
  // Caches go by identity, and a caller may change its files in place.
  return renderFolder(treeOf(files.map((file) => ({ ...file }))), folder, options);
}
