import { isManifest } from '../../files/recognise.ts';
import { joinPath } from '../../render/paths.ts';
import type { FileTree } from '../../render/tree.ts';
import { kustomizationsIn } from '../read/loader.ts';

export interface Scan {
  recurses: boolean;
  /** A folder with a kustomization is listed as a whole. */
  buildsFolders: boolean;
  takes(path: string): boolean;
}

/** What Flux or Argo CD applies from a folder that has no kustomization, by paths from there. */
export function manifestsUnder(tree: FileTree, root: string, scan: Scan, folder = ''): string[] {
  const names = tree.list(joinPath(root, folder)) ?? [];
  if (names.includes('Chart.yaml')) return [];
  return names
    .filter((name) => !name.startsWith('.'))
    .flatMap((name) => {
      const path = joinPath(folder, name);
      if (name.endsWith('/')) {
        if (!scan.recurses) return [];
        const isBuilt =
          scan.buildsFolders && kustomizationsIn(tree, joinPath(root, path)).length > 0;
        return isBuilt ? [path] : manifestsUnder(tree, root, scan, path);
      }
      const file = scan.takes(path) ? tree.read(joinPath(root, path)) : undefined;
      return file && isManifest(file) ? [path] : [];
    });
}
