import { baseNameOf } from './paths.ts';
import type { Target } from './renderer.ts';
import type { FileTree } from './tree.ts';

/** What a chart in this folder or archive is most likely called: `web` for `charts/web-1.2.0.tgz`. */
export const chartNameOf = (chart: string) =>
  baseNameOf(chart).replace(/(-v?\d+\.\d.*)?\.tgz$/, '');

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
