import { classify } from '../core/files/classify.ts';
import { baseNameOf } from '../core/render/paths.ts';
import { pairingsOf } from '../core/targets/pairings.ts';
import type { TargetReport } from '../worker/report.ts';
import { useAnalysis } from './analysis.ts';
import { currentTarget, useWorkspace } from './store.ts';

/** The chart that a values file is for, and the target that reads it, or else one of that chart. */
export function chartForValues(
  name: string,
): { folder: string; report?: TargetReport } | undefined {
  const classes = classify(useWorkspace.getState().workspace.files);
  const { role, folder } = classes.get(name) ?? {};
  const charts = useAnalysis
    .getState()
    .targets.filter(({ target }) => target.renderer === 'helm')
    .sort(
      (a, b) => Number(b.target.id === currentTarget()) - Number(a.target.id === currentTarget()),
    );
  const given = charts.find(({ target }) => target.values?.includes(name));
  if (given) return { folder: given.target.folder, report: given };
  if (role !== 'values') return undefined;
  const report =
    charts.find(
      ({ target, reads }) => reads.has(name) && (folder === undefined || target.folder === folder),
    ) ??
    charts.find(({ target }) => pairingsOf(target.folder, classes).includes(name)) ??
    charts.find(({ reads }) => reads.has(name)) ??
    (folder === undefined ? charts[0] : undefined);
  const isDefaults = folder !== undefined && baseNameOf(name) === 'values.yaml';
  const chart = isDefaults ? folder : (report?.target.folder ?? folder);
  return chart === undefined ? undefined : { folder: chart, report };
}
