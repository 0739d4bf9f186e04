import { memoByObject } from '../base/memo.ts';
import { CHART_NAME, KUSTOMIZATION_NAME } from '../files/classify.ts';
import type { SourceFile } from '../render/tree.ts';

const namesCharts = memoByObject(({ text }: SourceFile) =>
  /^(?:helmChart|kind: HelmChartInflation)/m.test(text),
);

/** Whether a kustomization may render a chart that is here. */
export const kustomizesCharts = memoByObject(
  (files: readonly SourceFile[]) =>
    [CHART_NAME, KUSTOMIZATION_NAME].every((main) => files.some(({ name }) => main.test(name))) &&
    files.some(namesCharts),
);

/** Each loads only for a workspace that needs it. */
export const RENDERERS = {
  async kustomize(withCharts = false) {
    const { createKustomizeRenderer } = await import('../kustomize/renderer.ts');
    const helm = withCharts ? await import('../kustomize/generate/helm.ts') : undefined;
    return createKustomizeRenderer(helm?.createChartRenderer());
  },
  helm: async () => (await import('../helm/renderer.ts')).createHelmRenderer(),
};
