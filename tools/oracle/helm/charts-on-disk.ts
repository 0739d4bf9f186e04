import fs from 'node:fs';
import path from 'node:path';
import { diskTree } from '../../../src/cli/disk-tree.ts';
import { DEFAULT_VERSION } from '../../../src/core/base/versions.ts';
import { createHelmRenderer } from '../../../src/core/helm/renderer.ts';
import type { Rendering } from '../../../src/core/render/renderer.ts';
import type { FileTree, SourceFile } from '../../../src/core/render/tree.ts';

export const CONTEXT = { version: DEFAULT_VERSION };

/** The charts in some folders, but not their subcharts. */
export function chartsUnder(folder: string): string[] {
  if (fs.existsSync(path.join(folder, 'Chart.yaml'))) return [path.resolve(folder)];
  const inner = fs
    .readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory());
  return inner.flatMap(({ name }) => chartsUnder(path.join(folder, name)));
}

/** Renders a chart on disk with a values file that is only in memory. */
export function rendererOf(folder: string): (values: SourceFile) => Rendering {
  const [renderer, disk] = [createHelmRenderer(), diskTree()];
  return (values) => {
    const tree: FileTree = {
      ...disk,
      read: (name) => (name === values.name ? values : disk.read(name)),
    };
    return renderer.render(
      { id: folder, renderer: 'helm', folder, values: [values.name] },
      tree,
      CONTEXT,
    );
  };
}
