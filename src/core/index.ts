export type { Cause, Diagnostic, Fix, Source } from './base/finding.ts';
export type { Json, JsonObject } from './base/json.ts';
export { LimitError } from './base/limits.ts';
export { generate, type Generated } from './generate/generate.ts';
export { type Generator, GENERATORS, type Parameters } from './generate/generators.ts';
export type {
  Analysis,
  AnalyzedDocument,
  AnalyzeOptions,
  SourceFile,
  Verdict,
} from './pipeline/analysis.ts';
export { analyze, type Analyzer, createAnalyzer } from './pipeline/analyzer.ts';
export {
  previewStaticPod,
  type StaticPodOptions,
  type StaticPodPreview,
} from './pipeline/static-pods.ts';
export type { ClusterModel, NodePool } from './scheduling/cluster.ts';
export type { NodeVerdict } from './scheduling/explain.ts';
export { readCluster } from './scheduling/paste.ts';
export { place, type Placement } from './scheduling/place.ts';
export { SAMPLE_CLUSTERS } from './scheduling/samples.ts';
