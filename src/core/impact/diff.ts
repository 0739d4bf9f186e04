import type { AnalyzeOptions, SourceFile } from '../pipeline/analysis.ts';
import type { Impact } from './impact.ts';

/** What changing some files does to each target, once it is rendered and admitted. */
export async function diff(
  before: readonly SourceFile[],
  after: readonly SourceFile[],
  options?: Omit<AnalyzeOptions, 'baselines'>,
): Promise<Impact> {
  const { compareRevisions } = await import('./compare-revisions.ts');
  return compareRevisions({ files: before, options }, { files: after, options });
}
