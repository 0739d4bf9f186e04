// The package's public API. docs/api.md shows its use.

export type { Cause, Diagnostic, Fix, Source } from './base/finding.ts';
export type { Json, JsonObject } from './base/json.ts';
export { LimitError } from './base/limits.ts';
export type {
  Analysis,
  AnalyzedDocument,
  AnalyzeOptions,
  SourceFile,
  Verdict,
} from './pipeline/analysis.ts';
export { analyze, type Analyzer, createAnalyzer } from './pipeline/analyzer.ts';
export { applyFix } from './pipeline/findings/apply-fix.ts';

export { readSnapshot } from './snapshot/read.ts';
export type { ClusterSnapshot } from './snapshot/snapshot.ts';

export type { RenderOptions, RenderResult } from './targets/render-folder.ts';
export { render } from './targets/render.ts';

export { generate } from './generate/generate.ts';
export { GENERATORS, type Parameters } from './generate/generators.ts';

export type { ClusterModel } from './scheduling/cluster.ts';
export { readCluster } from './scheduling/paste.ts';
export { place, type Placement } from './scheduling/place.ts';

export {
  previewStaticPod,
  type StaticPodOptions,
  type StaticPodPreview,
} from './pipeline/static-pods.ts';

export { diff } from './impact/diff.ts';
export type { Impact, ObjectImpact, TargetImpact } from './impact/impact.ts';
