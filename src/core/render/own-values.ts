import type { Target } from './renderer.ts';
import type { FileTree } from './tree.ts';

export const OWN_VALUES = /(?:^|[./])designer-values\.yaml$/;

/** The file beside a chart that edits go to while the target names no values: `web.designer-values.yaml`. */
export function ownValuesFile(chart: string): string {
  const isNamed = !/(?:^|\/)(?:\.\.)?$/.test(chart);
  return `${isNamed ? `${chart.replace(/\.tgz$/, '')}.` : chart && `${chart}/`}designer-values.yaml`;
}

/** The values files that a chart is rendered with, weakest first. */
export function valuesFilesOf(
  { folder, values, definedBy }: Target,
  tree: FileTree,
): readonly string[] {
  if (values?.length || definedBy) return values ?? [];
  return [ownValuesFile(folder)].filter((name) => tree.read(name));
}
