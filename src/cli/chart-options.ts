import { classify } from '../core/files/classify.ts';
import type { Target } from '../core/render/renderer.ts';
import type { SourceFile } from '../core/render/tree.ts';
import { findTargets } from '../core/targets/find.ts';
import { nameOf } from './inputs.ts';

export type ChartOptions = Pick<Target, 'values' | 'release' | 'namespace'>;

/** Each chart among the files, as the options install it. None where they say nothing. */
export function chartTargets(files: readonly SourceFile[], options: ChartOptions): Target[] {
  const [given] = Object.entries(options).find(([, value]) => value !== undefined) ?? [];
  if (!given) return [];
  const charts = findTargets(classify(files)).filter(({ renderer }) => renderer === 'helm');
  if (charts.length === 0)
    throw new Error(`--${given} is for a chart, and there is no Chart.yaml.`);
  const values = options.values?.map(nameOf);
  const missing = values?.find((name) => !files.some((file) => file.name === name));
  if (missing !== undefined) throw new Error(`--values takes a file, and ${missing} is a folder.`);
  return charts.map((chart) => ({ ...chart, ...options, values }));
}
